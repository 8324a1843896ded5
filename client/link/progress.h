/* What the server knows beside the room: how a player stands at its game, and where others took a
 * replay over. A server that can't say leaves these empty. */
#pragma once

#include "client/link/link.h"
#include "common/buffer.h"
#include "proto/frame.h"

enum { PROGRESS_SUBJECT_SIZE = 4 * NAME_SIZE };

/* A zeroed Progress is ready, once it has `changed`. */
typedef struct Progress {
    void (*changed)(struct Progress *progress);
    char subject[PROGRESS_SUBJECT_SIZE]; /* stands for what was last asked */
    const char *board;                   /* that the run is heading for, or NULL */
    cJSON *record;                       /* the reply to `progress` */
    cJSON *rows;                         /* each person's best on that board; or a replay's forks */
} Progress;

/* Asks again if the room has moved on to another run or board. */
void progress_follow(Progress *progress, Link *link, const cJSON *room, const FrameInfo *info,
                     bool playing);
void progress_forget(Progress *progress, Link *link);
cJSON *progress_request(const cJSON *game);
cJSON *progress_forks_request(const char *run, int offset);

/* The player's best on that board, with its `score`; or NULL. */
const cJSON *progress_best(const Progress *progress);
/* The row that is the least way ahead of both that best and `score`; or NULL. */
const cJSON *progress_next_to_beat(const Progress *progress, int score, bool low_wins);
/* Of a replay's forks, the one that began nearest that tick; or NULL. */
const cJSON *progress_nearest_fork(const cJSON *forks, int tick);
/* When the next daily challenge begins, in the user's time zone: "01:00". */
void progress_add_next_day(Buffer *out, const cJSON *record);
