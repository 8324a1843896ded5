/* Stops a room whose history outgrows its creator's share of the memory. */
#pragma once

#include "server/hub/hub.h"

/* Freezes the room soon, if it has grown past what is allowed. */
void growth_note_change(Room *room);
/* Whether the room may play on. */
bool growth_is_allowed(Room *room, Problem *refusal);
