/* The head of a player's own page for a game: their bests, their streak and their recent scores. */
#pragma once

#include "client/terminal/surface.h"
#include "common/json.h"

/* In two rows. `record` is the reply to `progress`, and `runs` are theirs, the newest first. */
void record_view_draw(const cJSON *record, const cJSON *runs, bool low_wins, Area area);
