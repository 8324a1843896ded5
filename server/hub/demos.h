/* The rooms that the autopilot plays, so that there is always something to watch. */
#pragma once

#include "server/hub/hub.h"

/* One per game that has an autopilot. They cost nothing while nobody is in them. */
void demos_open(Hub *hub);

/* A demo begins a new run after a short rest, if someone is there to see it. */
void demos_note_ending(Room *room);
void demos_note_change(Room *room);
