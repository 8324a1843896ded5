/* A race that is restored or continued knows only its ghost's id. This brings the ghost back. */
#pragma once

#include "server/rooms/room.h"

void ghosts_note_change(Room *room);
/* For a room that closes. */
void ghosts_cancel(Room *room);
