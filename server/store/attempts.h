/* Who has tried which daily challenge. */
#pragma once

#include "server/history/credits.h"
#include "server/store/store.h"

typedef struct {
    char day[DAY_SIZE];
    char game[ROOM_NAME_SIZE];
    Payer who;
} AttemptRow;

/* A job that adds one, and forgets `surplus` and those of `forgotten_day`. Both may be empty. */
Job *attempts_add(const AttemptRow *row, const AttemptRow *surplus, const char *forgotten_day);
void attempts_load(Database *database, void (*note)(void *context, const AttemptRow *row),
                   void *context);
