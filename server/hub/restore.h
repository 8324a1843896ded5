/* A room to the journal's pages and back. */
#pragma once

#include "server/rooms/room.h"

/* Fills in the page's description and people. */
void restore_describe(const Room *room, JournalUpdate *update);
/* For store_load. Brings back the names, bans and daily attempts, and every room in the journal,
 * which is frozen and waits for its players and owner. */
void restore_hub(void *hub, Database *database);
