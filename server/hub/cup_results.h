/* A cup's round reaches the disk before anyone is shown its points. */
#pragma once

#include "server/rooms/room.h"

/* Stores the round's best tries and the standings, and tells the cup once that is done. */
void cup_results_store(Room *room);
