/* Which room a big screen should show: a person's game if there is one, or else a demo. It stays
 * where it is for as long as there is something to see. */
#pragma once

#include "server/hub/hub.h"

/* `rooms` are the public ones, the most watched first. The choice is the same for everyone, but for
 * a `viewer` whom it doesn't suit. That and the result may be NULL. */
Room *featured_choose(Hub *hub, Room *const rooms[], int count, const Member *viewer);
/* Whether they may go there, and it would cost them nothing. */
bool featured_suits(Room *room, const Member *viewer);
