/* Who has tried which daily challenge. */
#pragma once

#include "server/store/store.h"

/* A job that adds one, and forgets those of `forgotten_day`, which may be "". */
Job *attempts_add(const char *day, const char *game, const Digest *user, const char *forgotten_day);
void attempts_load(Database *database,
                   void (*note)(void *context, const char *day, const char *game,
                                const Digest *user),
                   void *context);
