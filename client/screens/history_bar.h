/* The top row of a room: how much has been recorded, and which moment of it is shown. */
#pragma once

#include "client/terminal/surface.h"
#include "proto/frame.h"

void history_bar_draw(const FrameInfo *info, const char *title, Area row);

/* How many ticks the whole track stands for. It doubles whenever the run outgrows it. */
int history_bar_span(const FrameInfo *info);
