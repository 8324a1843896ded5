/* Spreads out frames that arrive together, so that they show at the game's pace. It has no clock:
 * times are milliseconds from the caller. A zeroed Pacer is empty and ready. */
#pragma once

#include "common/json.h"

/* Twice what a server puts in one write. More than this is a backlog, and is skipped. */
enum { PACER_MAX_FRAMES = 16 };

typedef struct {
    cJSON *waiting[PACER_MAX_FRAMES + 1]; /* oldest first */
    int count;
    int hurried; /* how many of them are due whatever the time */
    int hz;
    uint64_t due;        /* when the next may show */
    uint64_t skip_until; /* until then, frames belong to a backlog */
} Pacer;

/* Copies a `frame` message. With an `hz` of 0, it and all before it are due at once. Take what is
 * due before adding another. */
void pacer_add(Pacer *pacer, const cJSON *frame, int hz, uint64_t now);
/* Makes all that waits due. */
void pacer_hurry(Pacer *pacer);
/* The oldest frame if it is due, for the caller to delete; or NULL. */
cJSON *pacer_take(Pacer *pacer, uint64_t now);
void pacer_clear(Pacer *pacer);
