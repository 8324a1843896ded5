/* How much there is to see at a table, in any game. */
#pragma once

#include "server/tables/table.h"

/* The later in this list, the better, whatever their worth. */
typedef enum {
    INTEREST_NOTHING,
    INTEREST_IDLE,
    INTEREST_DEMO,
    INTEREST_RESTING, /* people are at it, but it is yet to begin, paused or over */
    INTEREST_LIVE,
    INTEREST_CUP,
} Interest;

typedef struct {
    Interest interest;
    Time still;       /* since it last moved */
    int worth;        /* it parts those that are of equal interest */
    const char *why;  /* the weightiest reason for that, in words; or NULL */
    bool is_gripping; /* it is no moment to look away */
} Appeal;

/* What a table is up against, beyond its own seats. A zeroed Race is none. */
typedef struct {
    bool has_rival; /* in a cup: the leader, or for the leader whoever is next */
    bool leads;
    int rival;  /* their score; or where the lowest wins, minus their distance */
    int record; /* the best score on its leaderboard; or 0 */
} Race;

/* Its interest is `live` or `resting`. */
Appeal appeal_of(const Table *table, const Race *race);
