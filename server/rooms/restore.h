/* A room to the journal's pages and back. */
#pragma once

#include "server/rooms/room.h"

/* Fills in the page's description and people. */
void restore_describe(const Room *room, Page *page);
/* Brings back every room in the journal, frozen, and waits for its players and owner. */
void restore_rooms(Hub *hub, Database *database);
