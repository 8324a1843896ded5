/* An outsider's record of who was where and saw what, against which ranks and rights are held. */
#pragma once

#include "server/hub/hub.h"

/* A zeroed Ranks is ready. */
typedef struct {
    Map sights;                  /* by user and seed: the histories that they were shown */
    Map presence;                /* by user and seed: they were in a live room on it */
    Map judged;                  /* the ids of the endings that have been checked */
    int endings, sights_checked; /* of ranked games */
} Ranks;

/* Call it after every task. All that the player of a ranked ending was shown must be part of it. */
void ranks_watch(Ranks *ranks, const Hub *hub);
/* A crash takes back up to a second of play, which its players did see. */
void ranks_forget_sights(Ranks *ranks);
/* Nothing ranks twice, every ending that doesn't says why, and nobody owns or pays for a run that
 * they only looked at. */
void ranks_require_on_disk(const Ranks *ranks, Hub *hub);
void ranks_free(Ranks *ranks);
