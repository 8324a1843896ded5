/* A game's picture, made smaller. It goes by the shapes in the cells, so it serves any game. */
#pragma once

#include "client/terminal/surface.h"

/* Each cell of the area stands for `scale` columns and rows of the canvas. */
void thumbnail_draw(const Canvas *canvas, int scale, Area area);
