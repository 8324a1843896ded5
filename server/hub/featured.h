/* The director's view of the rooms: which one a big screen should show, and which go on its wall.
 */
#pragma once

#include "server/hub/hub.h"

/* The choice is the same for everyone, but for a `viewer` whom it doesn't suit. That and the result
 * may be NULL. */
Room *featured_choose(Hub *hub, const Member *viewer);
/* The same for everyone in that room, and perhaps a fraction of a second old. */
const Room *featured_from(const Room *room);
/* Whether they may go there, and it would cost them nothing. */
bool featured_suits(Room *room, const Member *viewer);
/* Whether that holds for anyone at all, so that its board can be on a wall. */
bool featured_is_open_to_all(const Room *room);
/* The room after theirs that is worth a look, or with a `step` of -1 the one before; or NULL. */
Room *featured_neighbour(Hub *hub, const Member *viewer, int step);
