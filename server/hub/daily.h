/* The daily challenge: one seed per game and UTC day, and one attempt that counts per person. */
#pragma once

#include "server/base/table.h"
#include "server/store/runs.h"

typedef struct Hub Hub;

typedef struct {
    char day[DAY_SIZE];
    Table attempts; /* on that day, by game and person */
} Daily;

/* As YYYY-MM-DD. */
void daily_today(const Hub *hub, char day[DAY_SIZE]);
/* It is the same on every server. */
void daily_seed(Setup *setup, const char *day);
/* Counts an attempt. False if it isn't that person's first. */
bool daily_attempt(Hub *hub, const char *day, const Game *game, const Digest *person);
/* Counts playing today's seed by other ways, such as a fork, so that no rehearsal is free. */
void daily_note_practice(Hub *hub, const Setup *setup, const Digest *person);
void daily_load(Hub *hub, Database *database);
