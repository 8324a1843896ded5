#include "server/games/contest.h"

#include "common/rng.h"

#include <stdio.h>

enum { WHITE = 231, RED = 196, GREY = 244, LAST_SECONDS = 15 };

static int compare(const ContestStanding *a, const ContestStanding *b)
{
    for (int i = 0; i < CONTEST_MERITS; i++)
        if (a->merits[i] != b->merits[i])
            return a->merits[i] > b->merits[i] ? 1 : -1;
    return 0;
}

ContestVerdict contest_judge(const ContestStanding standings[], int seats, uint64_t lot)
{
    int best[GAME_MAX_SEATS] = {0};
    int count = 1;
    for (int seat = 1; seat < seats; seat++) {
        int lead = compare(&standings[seat], &standings[best[0]]);
        if (lead > 0)
            count = 0;
        if (lead >= 0)
            best[count++] = seat;
    }
    return (ContestVerdict){best[rng_below(&(Rng){lot}, count)], .by_lot = count > 1};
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
