/* Whether a run ranks, and if not as its player would expect, why. Nothing else decides that. */
#pragma once

#include "server/tables/run.h"
#include "server/tables/settings.h"

typedef struct {
    int board;       /* a Board, or NO_BOARD */
    const char *why; /* it is not on the solo, daily or team board; or NULL */
} Ranking;

/* Where it would go, were it to end now. */
Ranking ranking_of(const Run *run, const Settings *settings);
/* Whether that is a board which a rewind would take it off. */
bool ranking_is_at_stake(const Run *run, const Settings *settings);
/* Whether a new game here, played by one person, would be for the solo board. */
bool ranking_is_for_one(const Run *run, const Settings *settings);
