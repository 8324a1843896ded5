/* The top row of a room: how much has been recorded, and which moment of it is shown. */
#pragma once

#include "client/link/client_state.h"
#include "client/terminal/surface.h"
#include "proto/frame.h"

/* A moment that the bar points out. */
typedef struct {
    int tick;
    enum { MILESTONE_HIGHLIGHT, MILESTONE_LEVEL, MILESTONE_DEATH, MILESTONE_FORK } kind;
} Milestone;

enum { MAX_MILESTONES_SHOWN = 3 * MAX_LATEST_TICKS + 1 + PAGE_ROWS };

/* Returns how many there are. */
int history_bar_milestones(const ClientState *client, Milestone milestones[MAX_MILESTONES_SHOWN]);

/* Returns where the track is. */
Area history_bar_draw(const ClientState *client, const char *title, Area row);
/* The tick at a column of the screen, which may lie beside the track: never one in the future. */
int history_bar_tick_at(const FrameInfo *info, Area track, int x);

/* How many ticks the whole track stands for. It doubles whenever the run outgrows it. */
int history_bar_span(const FrameInfo *info);
