/* A run as a file that can be passed around; README.md has the format. */
#pragma once

#include "server/history/label.h"
#include "server/history/timeline.h"

#include <stdio.h>

enum { REPLAY_FORMAT = 1 };

typedef struct {
    Timeline timeline;
    RunLabel label;
} Replay;

/* Writes a file piece by piece. It plays the log through as it goes, so the timeline need not have
 * caught up with its log. */
typedef struct {
    const Timeline *timeline;
    Playhead head;
    uint64_t sum;
    bool finished;
} ReplayWriter;

/* Adds the header. The timeline must last until replay_writer_free. */
void replay_writer_begin(ReplayWriter *writer, const Timeline *timeline, const RunLabel *label,
                         Buffer *out);
/* Adds the lines of up to that many ticks, and after the last the result. False at an input that
 * makes no sense. */
bool replay_writer_add(ReplayWriter *writer, int ticks, Buffer *out);
void replay_writer_free(ReplayWriter *writer);

/* Called now and then while reading. */
typedef void ReplayProgress(void *context, size_t bytes_read);

/* Reads a file by playing it, and accepts it only if it does what it claims. The problem names the
 * line. On success the timeline is the caller's to free. `progress` may be NULL. */
bool replay_read(FILE *file, Replay *replay, ReplayProgress *progress, void *context,
                 Problem *problem);

/* For the two above. Each line carries a checksum of itself and all before it, taken over the
 * parsed JSON so that spacing doesn't matter. This takes `line`, less its sum, into `running`. */
enum { REPLAY_SUM_SIZE = 9 };
void replay_sum(uint64_t *running, const cJSON *line, char sum[REPLAY_SUM_SIZE]);
