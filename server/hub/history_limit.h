/* Stops a room whose history outgrows its creator's share of the memory. */
#pragma once

#include "server/hub/hub.h"

/* Freezes the room soon, if it has grown past what is allowed. */
void history_limit_note_change(Room *room);
/* Whether the room may play on. */
bool history_limit_allows(Room *room, Problem *refusal);
