/* Who has tried which daily challenge. Only the latest day is kept. */
#pragma once

#include "server/store/store.h"

void attempts_add(Store *store, const char *day, const char *game, const Digest *person);
void attempts_load(Database *database, const char *day,
                   void (*note)(void *context, const char *game, const Digest *person),
                   void *context);
