/* What stands round the arena: the scores in the top border, the clock and the news in the bottom
 * one, and the time bar under that. */
#include "server/games/slasher/view.h"

#include "common/utf8.h"

#include <stdio.h>

enum { SCORE_COLUMNS = 17, LEVEL_COLUMNS = 7, CLOCK_COLUMNS = 12 };
enum { USUAL_DIGITS = 5, TRIMMING_COLUMNS = 8 }; /* the rest of a seat's columns are its name's */

typedef struct {
    const char *full, *brief;
} Wording;

static void draw_score(const View *view, int seat, int x, int columns)
{
    const SlasherState *game = view->game;
    const Hero *hero = &game->heroes[seat];
    Canvas *canvas = view->canvas;
    Style own = style_fg(hero->lives > 0 ? slasher_skins[seat].colour : GREY);
    Style plain = style_fg(COLOUR_DEFAULT);
    if (game->seats > 1) {
        int digits = max_int(USUAL_DIGITS, snprintf(NULL, 0, "%d", hero->score));
        x = canvas_text(canvas, x, 0, plain, " ");
        x = canvas_seat_name(canvas, x, 0, own, seat, columns - digits - TRIMMING_COLUMNS);
        canvas_put(canvas, x++, 0, slasher_skins[seat].mark, own);
    } else {
        x = canvas_text(canvas, x, 0, plain, " Score");
    }
    x = canvas_printf(canvas, x, 0, plain, " %d ", hero->score);
    if (game->classic)
        return;
    if (is_coming_back(game, hero)) {
        canvas_printf(canvas, x, 0, own, "%2ds ", seconds_of(view, hero->back_in));
        return;
    }
    for (int life = 0; life < SLASHER_LIVES; life++)
        canvas_put(canvas, x++, 0, life < hero->lives ? U'●' : U'·', own);
    canvas_put(canvas, x, 0, ' ', plain);
}

static void draw_score_line(const View *view)
{
    const SlasherState *game = view->game;
    int room = view->canvas->width - 2 - LEVEL_COLUMNS;
    for (int seat = 0; seat < game->seats; seat++)
        draw_score(view, seat, 1 + seat * (room / game->seats), room / game->seats);
    if (!game->classic)
        canvas_printf(view->canvas, 1 + room, 0, style_fg(COLOUR_DEFAULT), " Lv %-2d ",
                      slasher_level(game));
}

/* It shrinks by half columns, and beside it stands what a catch is worth now. */
static void draw_time_bar(const View *view)
{
    const SlasherState *game = view->game;
    int y = view->canvas->height - 1;
    int length = view->columns * game->width - PRIZE_COLUMNS;
    int halves = 2 * length * game->snitch_ticks / slasher_snitch_stay(game);
    for (int i = 0; 2 * i < halves; i++)
        canvas_put(view->canvas, view->origin.x + i, y, halves - 2 * i > 1 ? U'█' : U'▌',
                   style_fg(GOLD));
    canvas_printf(view->canvas, view->origin.x + length, y, style_fg(GOLD), "%*d", PRIZE_COLUMNS,
                  slasher_prize(game));
}

/* Scores that don't fit in the border get a line above it. "Score" is longer than "P1". */
int slasher_scores_width(const SlasherState *game)
{
    return max_int(game->seats * SCORE_COLUMNS, SCORE_COLUMNS + 2) + LEVEL_COLUMNS + 2;
}

/* In the middle of the bottom border, or left of a clock, in as many words as fit. */
static void draw_notice(const View *view, Wording wording, Style style, int ticks)
{
    Canvas *canvas = view->canvas;
    bool timed = slasher_is_timed(view->game);
    int room = timed ? (canvas->width - CLOCK_COLUMNS) / 2 : canvas->width;
    char seconds[GAME_TEXT_SIZE] = "";
    if (ticks > 0)
        snprintf(seconds, sizeof seconds, "%ds ", seconds_of(view, ticks));
    room -= (int)strlen(seconds) + 2;
    const char *words = utf8_columns(wording.full) < room ? wording.full : wording.brief;
    canvas_printf(canvas, (room - utf8_columns(words) + 1) / 2, canvas->height - 2, style, " %s %s",
                  words, seconds);
}

/* Only the most pressing. */
static void draw_news(const View *view)
{
    static const Wording armed = {"◆ slash the pursuers!", "◆ slash!"};
    static const Wording offered = {"◆◆ take the blade", "◆◆ blade"};
    static const Wording news[NEWS_KINDS] = {
        [NEWS_CRUMBLE] = {"the oldest mirrors crumble", "mirrors wear"},
        [NEWS_LIFE_BACK] = {"points have won a life back", "a life back"},
        [NEWS_FLIGHT] = {"a flying snitch pays double", "flying: x2"},
    };
    const SlasherState *game = view->game;
    int holder = 0;
    for (int seat = 1; seat < game->seats; seat++)
        holder = game->heroes[seat].blade > game->heroes[holder].blade ? seat : holder;
    int colour = game->seats > 1 ? slasher_skins[holder].colour : STEEL;
    if (game->heroes[holder].blade > 0)
        draw_notice(view, armed, style_on(INK, colour), game->heroes[holder].blade);
    else if (game->blade_ticks > 0)
        draw_notice(view, offered, style_fg(STEEL), game->blade_ticks);
    else if (game->news_ticks > 0)
        draw_notice(view, news[game->news], style_fg(COLOUR_DEFAULT), 0);
}

void slasher_draw_status(const View *view)
{
    const SlasherState *game = view->game;
    int y = view->canvas->height - 2;
    draw_score_line(view);
    draw_time_bar(view);
    if (slasher_is_timed(game) && slasher_ticks_left(game) == 0) {
        contest_draw_verdict(view->canvas, y, slasher_judge(game));
        return;
    }
    if (slasher_is_timed(game))
        contest_draw_clock(view->canvas, y, "time", slasher_ticks_left(game), game->speed);
    draw_news(view);
}
