/* Who a run belongs to, and the names that it goes by. */
#pragma once

#include "server/base/secret.h"
#include "server/history/replay.h"

enum { RUN_ID_SIZE = 17, DAY_SIZE = 11 };

/* Names as a leaderboard shows them, and whose they are. */
typedef struct {
    char names[MAX_RUN_NAMES][NAME_SIZE];
    Digest users[MAX_RUN_NAMES];
    int count;
} Credits;
