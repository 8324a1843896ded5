/* The top row of a room: how much has been recorded, and which moment of it is shown. */
#pragma once

#include "client/terminal/surface.h"
#include "proto/frame.h"

/* Returns where the track is. */
Area history_bar_draw(const FrameInfo *info, const char *title, Area row);
/* The tick at a column of the screen, which may lie beside the track: never one in the future. */
int history_bar_tick_at(const FrameInfo *info, Area track, int x);

/* How many ticks the whole track stands for. It doubles whenever the run outgrows it. */
int history_bar_span(const FrameInfo *info);
