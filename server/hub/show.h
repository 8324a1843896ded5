/* Keeps a room's tiles up to date, for as long as anyone there has a view with them. */
#pragma once

#include "server/hub/hub.h"

/* Does what is due, and sets the task of the room's tiles for the next time. */
void show_update(Room *room);
