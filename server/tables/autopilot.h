/* A game's autopilot, at the skill that its table has chosen. */
#pragma once

#include "server/tables/table.h"

/* Chooses that seat's input for the tick after `head`. False while it is still thinking. */
bool autopilot_choose(Table *table, const Playhead *head, int seat, SeatInput *input);
