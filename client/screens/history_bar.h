/* The top row of a room: how much has been recorded, and which moment of it is shown. */
#pragma once

#include "client/link/client_state.h"
#include "client/terminal/surface.h"
#include "proto/frame.h"

/* A moment that the bar points out. */
typedef struct {
    int tick;
    enum { MARK_OF_LEVEL, MARK_OF_DEATH, MARK_OF_FORK } kind;
} Mark;

enum { MAX_MARKS = 2 * MAX_MOMENTS + 1 + PAGE_ROWS };

/* Returns how many there are. */
int history_bar_marks(const ClientState *client, Mark marks[MAX_MARKS]);

/* Returns where the track is. */
Area history_bar_draw(const ClientState *client, const char *title, Area row);
/* The tick at a column of the screen, which may lie beside the track: never one in the future. */
int history_bar_tick_at(const FrameInfo *info, Area track, int x);

/* How many ticks the whole track stands for. It doubles whenever the run outgrows it. */
int history_bar_span(const FrameInfo *info);
