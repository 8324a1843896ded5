/* Who a run belongs to, and the names that it goes by. */
#pragma once

#include "server/base/secret.h"
#include "server/history/replay.h"

enum { RUN_ID_SIZE = 17, PERSON_ID_SIZE = 13 };

/* Names as a leaderboard shows them, and whose they are. */
typedef struct {
    char names[MAX_RUN_NAMES][NAME_SIZE];
    char people[MAX_RUN_NAMES][PERSON_ID_SIZE]; /* "" in a replay */
    Digest users[MAX_RUN_NAMES];
    int count;
} Credits;
