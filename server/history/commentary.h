/* A remark, put into words. */
#pragma once

#include "server/history/story.h"

/* `names` has one for each seat. A line that is too long ends at a whole character. */
void commentary_write(char line[COMMENTARY_SIZE], const Game *game, const Remark *remark,
                      const char *const names[]);
