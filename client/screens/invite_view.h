/* Draws the way into a room: its QR code, and beside that its name and address. */
#pragma once

#include "client/screens/screen.h"

/* Returns what is left of the area, under the words. */
Area invite_view_draw(const Screen *screen, Area area);
