/* A few seconds of a history, shown again slowly. Which picture is due follows from the time alone,
 * so nothing is kept between two, and every screen has the same. */
#pragma once

#include "server/base/agenda.h"
#include "server/stage/scene.h"

#define MOMENT_LENGTH (6 * SECOND) /* as it is shown */
#define MOMENT_BEAT (SECOND / 15)

enum { MOMENT_TEXT_SIZE = 2 * NAME_SIZE };

typedef struct {
    const Timeline *timeline; /* NULL for none */
    int tick;                 /* at which it happened */
    Time elapsed;             /* of its showing */
    const char *run;          /* its id, if it is stored; or "" */
    const char *names[MAX_SEATS];
    char label[MOMENT_TEXT_SIZE], caption[MOMENT_TEXT_SIZE];
} Moment;

/* Paints a zeroed frame, as the replay's tile. */
void moment_paint(const Moment *moment, Frame *frame);
