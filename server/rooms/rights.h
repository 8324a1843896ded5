/* What each member may do, as protocol.h's RIGHT bits. Nothing else decides that. A right depends
 * on who is where, and on a cup's stage, but never on the phase, so it seldom has to be told again.
 */
#pragma once

#include "server/rooms/room.h"

/* For a member of a room. */
unsigned rights_of(const Member *member);
/* Whether their `resume` is for the room, and not just the end of a review. */
bool rights_resumes_room(const Member *member);
/* What every player has. */
unsigned rights_of_players(const Room *room);
/* The one player who may start the game, if there is only one; or NULL. */
const Member *rights_sole_starter(const Room *room);
