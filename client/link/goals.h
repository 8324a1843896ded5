/* What the server knows beside the room: how a player stands at its game, and where others took a
 * replay over. */
#pragma once

#include "client/link/link.h"
#include "common/buffer.h"
#include "proto/frame.h"

enum { GOALS_SUBJECT_SIZE = 4 * NAME_SIZE };

/* A zeroed Goals is ready, once it has `changed`. */
typedef struct Goals {
    void (*changed)(struct Goals *goals);
    char subject[GOALS_SUBJECT_SIZE]; /* stands for what was last asked */
    const char *board;                /* that the run is heading for, or NULL */
    cJSON *record;                    /* the reply to `progress` */
    cJSON *rows;                      /* each person's best on that board; or a replay's forks */
} Goals;

/* Asks again if the room has moved on to another run or board. */
void goals_follow(Goals *goals, Link *link, const cJSON *room, const FrameInfo *info, bool playing);
void goals_forget(Goals *goals, Link *link);
cJSON *goals_progress_request(const cJSON *game);
cJSON *goals_forks_request(const char *run, int offset);

/* The player's best on that board, with its `score`; or NULL. */
const cJSON *goals_best(const Goals *goals);
/* The row that is the least way ahead of both that best and `score`; or NULL. */
const cJSON *goals_next_to_beat(const Goals *goals, int score, bool low_wins);
/* Of a replay's forks, the one that began nearest that tick; or NULL. */
const cJSON *goals_nearest_fork(const cJSON *forks, int tick);
