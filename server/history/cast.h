/* A run as asciicast v2: a header, then a line of terminal output for each change. */
#pragma once

#include "server/history/replay.h"

/* The part of a run to show, in milliseconds. */
typedef struct {
    int from, to;
} CastRange;

#define WHOLE_RUN ((CastRange){0, INT32_MAX})

/* Writes one piece by piece. As for a ReplayWriter, the timeline need not have caught up. */
typedef struct {
    const Timeline *timeline;
    Playhead head;
    const RunLabel *label;
    int first, last; /* ticks */
    Canvas shown;
    bool finished;
} CastWriter;

/* Adds the header, or refuses a range that has nothing in it. The label must last too. */
bool cast_writer_begin(CastWriter *writer, const Timeline *timeline, const RunLabel *label,
                       CastRange range, Buffer *out, Problem *problem);
/* Adds the lines of up to that many ticks. False at an input that makes no sense. */
bool cast_writer_add(CastWriter *writer, int ticks, Buffer *out);
/* It takes a zeroed one. */
void cast_writer_free(CastWriter *writer);
