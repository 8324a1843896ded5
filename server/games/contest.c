#include "server/games/contest.h"

#include "common/rng.h"

#include <stdio.h>

enum { WHITE = 231, RED = 196, GREY = 244, LAST_SECONDS = 15 };

/* CONTEST_MERITS if they are equal. */
static int first_difference(const ContestStanding *a, const ContestStanding *b)
{
    int merit = 0;
    while (merit < CONTEST_MERITS && a->merits[merit] == b->merits[merit])
        merit++;
    return merit;
}

ContestVerdict contest_judge(const ContestStanding standings[], int seats, uint64_t lot)
{
    int best[GAME_MAX_SEATS] = {0};
    int count = 1;
    for (int seat = 1; seat < seats; seat++) {
        int merit = first_difference(&standings[seat], &standings[best[0]]);
        if (merit == CONTEST_MERITS) {
            best[count++] = seat;
        } else if (standings[seat].merits[merit] > standings[best[0]].merits[merit]) {
            best[0] = seat;
            count = 1;
        }
    }
    ContestVerdict verdict = {best[rng_below(&(Rng){lot}, count)], .by_lot = count > 1};
    for (int seat = 0; seat < seats; seat++)
        if (seat != verdict.winner)
            verdict.merit = max_int(verdict.merit,
                                    first_difference(&standings[seat], &standings[verdict.winner]));
    return verdict;
}

void contest_draw_clock(Canvas *canvas, int y, const char *label, int ticks_left, int hz)
{
    if (canvas->is_a_final)
        return;
    int seconds = (max_int(0, ticks_left) + hz - 1) / hz;
    char text[GAME_TEXT_SIZE];
    snprintf(text, sizeof text, " %s %d:%02d ", label, seconds / 60, seconds % 60);
    Style style = seconds > LAST_SECONDS ? style_fg(GREY) : style_on(WHITE, RED);
    if (!canvas_text_centred(canvas, y, style, text))
        canvas_text_centred(canvas, y, style, text + 1 + strlen(label));
}

void contest_draw_verdict(Canvas *canvas, int y, ContestVerdict verdict)
{
    if (verdict.by_lot && !canvas->is_a_final)
        canvas_text_centred(canvas, y, style_fg(GREY), " a tie, decided by lot ");
}
