/* What contests have in common: a clock on the board, and always a winner. */
#pragma once

#include "server/games/game.h"

enum { CONTEST_MERITS = 4 };

/* What a seat has to show. The first merit that differs decides, and more is better. */
typedef struct {
    int merits[CONTEST_MERITS];
} ContestStanding;

typedef struct {
    int winner;
    int merit;   /* the one that parted the winner from the runner-up */
    bool by_lot; /* others had just as much to show */
} ContestVerdict;

/* `lot` is any random number from the state. It chooses among seats that are equal in everything.
 */
ContestVerdict contest_judge(const ContestStanding standings[], int seats, uint64_t lot);

static inline void contest_declare(GameOutcome *outcome, ContestVerdict verdict)
{
    outcome->status = GAME_WON;
    outcome->winner = verdict.winner;
    outcome->by_lot = verdict.by_lot;
}

/* These write in the middle of row `y`. A contest shows its clock until it is over, and from then
 * on its verdict, which says nothing unless it was by lot. Neither shows in a cup's final. */

/* " LABEL 1:05 ", which turns red for the last seconds. */
void contest_draw_clock(Canvas *canvas, int y, const char *label, int ticks_left, int hz);
void contest_draw_verdict(Canvas *canvas, int y, ContestVerdict verdict);
