/* Choosing among the rooms that a server lists. */
#pragma once

#include "common/json.h"

/* Whether nobody is connected to it. */
bool listings_is_deserted(const cJSON *room);
/* Adds its status, or "waiting" for such a room. */
void listings_add_status(Buffer *out, const cJSON *room);
/* Where a big screen should be: a person's game if there is one, or else a demo. It stays in the
 * `current` room, which may be "", for as long as there is something to see. `finished` says that
 * the run there has ended. NULL if there is no room to go to. */
const cJSON *listings_choose(const cJSON *rooms, const char *current, bool finished);
