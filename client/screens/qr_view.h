/* Draws a QR code so that a camera can read it off the screen. */
#pragma once

#include "client/terminal/surface.h"
#include "common/json.h"

/* `rows` are strings of 0 and 1. It goes at the area's left, as large as fits. Returns the columns
 * that it took: 0 if it doesn't fit. */
int qr_view_draw(const cJSON *rows, Area area);
