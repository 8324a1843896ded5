/* A game's autopilot, at the skill that its room has chosen. */
#pragma once

#include "server/rooms/room.h"

/* Chooses that seat's input for the tick after `head`. False while it is still thinking. */
bool autopilot_choose(Room *room, const Playhead *head, int seat, SeatInput *input);
