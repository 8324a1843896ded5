/* A watcher's line of commentary, in the footer of a room's screen. */
#pragma once

#include "client/screens/screen.h"

/* Without a line, a directed screen says why it shows this. Returns what is left of the row. */
Area commentary_view_draw(const Screen *screen, bool is_directed, Area row);
/* Wakes the screen when a finished game's last line is due to go. */
void commentary_view_await_end(Screen *screen);
