/* The top of each game's solo board, for big screens to show and for the director to know when a
 * record is in reach. It is read from the disk now and then, for as long as somebody asks, so it
 * may be a few seconds old. */
#pragma once

#include "server/games/game.h"
#include "server/store/boards.h"
#include "server/store/store.h"

enum { GAMES_WITH_RECORDS = 16, RECORDS_PER_GAME = 5 };

typedef struct {
    int count;
    bool is_earlier; /* the newest rules have no runs, so these are of the latest that do */
    PersonalBest rows[RECORDS_PER_GAME];
} TopScores;

/* A zeroed one is ready. */
typedef struct {
    TopScores games[GAMES_WITH_RECORDS]; /* in the order of their list */
    Time read_again_at;
} Records;

/* It is empty for any but a game's newest rules. `store` may be NULL. */
const TopScores *records_of(Records *records, Store *store, Agenda *agenda, const Game *game);
