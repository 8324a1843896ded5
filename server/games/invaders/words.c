/* The words in Invaders' picture: scores, clocks, and what each new thing does. */
#include "server/games/invaders/draw.h"

#include <stdio.h>
#include <string.h>

enum { BANNER_ROW = 8, BANNER_COLUMN = 30, HINT_ROW = BUNKER_ROW - 1, NEWS_ROW = HINT_ROW - 1 };
enum { LEVEL_COLUMN = 36, SECOND_SCORE_COLUMN = 59, NAME_COLUMNS = 12 };
/* With more than two seats, each has a panel of this width, and its lives are a number. */
enum { PANEL_COLUMNS = 17, HINT_TICKS = 3 * INVADERS_HZ, LINE_SIZE = INVADERS_WIDTH + 1 };

static int seconds(int ticks)
{
    return (ticks + INVADERS_HZ - 1) / INVADERS_HZ;
}

/* As nearly centred on that column as the edges allow. */
static void draw_centred(Canvas *canvas, int x, int y, Style style, const char *text)
{
    int width = (int)strlen(text);
    canvas_text(canvas, clamp_int(x - width / 2, 0, INVADERS_WIDTH - width), y, style, text);
}

static int panel_column(const InvadersState *game, int seat, const Canvas *canvas)
{
    static const int columns[INVADERS_SEATS] = {0, 18, 45, 63};
    if (game->seats > 2)
        return columns[seat];
    return 1 + seat * (SECOND_SCORE_COLUMN - (canvas->names ? NAME_COLUMNS - 2 : 0));
}

static void draw_wide_score(const InvadersState *game, int seat, int x, Canvas *canvas)
{
    const Ship *ship = &game->ships[seat];
    Style own = style_fg(livery_of(seat).colour);
    if (game->seats == 1)
        x = canvas_text(canvas, x, 0, own, "Score");
    else
        x = canvas_seat_name(canvas, x, 0, own, seat, NAME_COLUMNS);
    x = canvas_printf(canvas, x, 0, style_fg(COLOUR_DEFAULT), " %05d  ", ship->score);
    for (int life = 0; life < ship->lives; life++)
        canvas_put(canvas, x + 2 * life, 0, livery_of(seat).emblem, own);
}

/* The name has what room the score leaves. */
static void draw_narrow_score(const Ship *ship, int seat, int x, Canvas *canvas)
{
    enum { LIVES_COLUMNS = 2 };
    Style own = style_fg(livery_of(seat).colour);
    char score[LINE_SIZE];
    int width = snprintf(score, sizeof score, " %05d ", ship->score);
    x = canvas_seat_name(canvas, x, 0, own, seat, PANEL_COLUMNS - width - LIVES_COLUMNS);
    x = canvas_text(canvas, x, 0, style_fg(COLOUR_DEFAULT), score);
    canvas_put(canvas, x, 0, livery_of(seat).emblem, own);
    canvas_put(canvas, x + 1, 0, '0' + ship->lives, own);
}

static void draw_clock(const InvadersState *game, int seat, int x, Canvas *canvas)
{
    const Ship *ship = &game->ships[seat];
    Style own = style_fg(livery_of(seat).colour);
    if (ships_back_in(game, ship) > 0)
        canvas_printf(canvas, x, SAUCER_ROW, own, "back in %ds", seconds(ship->back_ticks));
    if (ship->power_ticks == 0 || ships_have_lost(game))
        return;
    for (PickupKind kind = PICKUP_TRIPLE; kind <= PICKUP_RAPID; kind++)
        if (ship_has(ship, kind))
            x = canvas_text(canvas, x, SAUCER_ROW, own, pickups_name(kind)) + 1;
    canvas_printf(canvas, x, SAUCER_ROW, own, "%ds", seconds(ship->power_ticks));
}

void words_draw_scores(const InvadersState *game, Canvas *canvas)
{
    canvas_printf(canvas, LEVEL_COLUMN, 0, style_fg(COLOUR_DEFAULT), "Level %d", game->level);
    for (int seat = 0; seat < game->seats; seat++) {
        int x = panel_column(game, seat, canvas);
        if (game->seats > 2)
            draw_narrow_score(&game->ships[seat], seat, x, canvas);
        else
            draw_wide_score(game, seat, x, canvas);
        draw_clock(game, seat, x, canvas);
    }
}

static void draw_banner(const InvadersState *game, Canvas *canvas)
{
    Style plain = style_fg(COLOUR_DEFAULT);
    canvas_text(canvas, BANNER_COLUMN, BANNER_ROW, style_fg(GREEN), "* * WAVE CLEARED! * *");
    canvas_printf(canvas, BANNER_COLUMN, BANNER_ROW + 2, plain, "Get ready for level %d",
                  game->level);
}

/* A wave's rarest feature, or NULL if it has none. */
static const char *hint_for(const InvadersState *game)
{
    const WavePlan *wave = &game->wave;
    if (wave->mothership > 0)
        return "MOTHERSHIP: shoot it until its bar is empty";
    if (!wave->bunkers)
        return "NO BUNKERS this time";
    if (wave->armour > 0 && game->level != DIVERS_FROM)
        return "ARMOUR: an alien with [===] takes two shots";
    if (wave->divers > 0)
        return "DIVERS: shoot them, or keep off the !!!!!";
    return game->varied && game->level > 1 ? "PICKUPS: catch the words that fall" : NULL;
}

/* Over the ship: what it has just gained, in a row of its own, or when it will be back. */
static void draw_ship_news(const InvadersState *game, int seat, Canvas *canvas)
{
    static const char *const news[] = {[PICKUP_SHIELD] = " SHIELD stops one hit ",
                                       [PICKUP_TRIPLE] = " TRIPLE shots ",
                                       [PICKUP_RAPID] = " RAPID fire ",
                                       [NEWS_REPAIR] = " SHIPS RESTORED "};
    const Ship *ship = &game->ships[seat];
    Style own = style_fg(livery_of(seat).colour);
    char text[LINE_SIZE];
    if (ship->news_ticks > 0) {
        draw_centred(canvas, ship->news_x, NEWS_ROW - seat, own, news[ship->news]);
    } else if (ships_back_in(game, ship) > 0) {
        snprintf(text, sizeof text, " back in %d ", seconds(ship->back_ticks));
        draw_centred(canvas, ship->x, GUN_ROW, own, text);
    }
}

void words_draw_news(const InvadersState *game, Canvas *canvas)
{
    if (game->rest_ticks > 0)
        draw_banner(game, canvas);
    /* The READY screen has its table of points in the hint's row. */
    bool is_new =
        game->rest_ticks > 0 || (game->tick > 0 && game->tick - game->wave_at < HINT_TICKS);
    const char *hint = is_new ? hint_for(game) : NULL;
    if (hint)
        draw_centred(canvas, INVADERS_WIDTH / 2, HINT_ROW, style_fg(ORANGE), hint);
    for (int seat = 0; seat < game->seats; seat++)
        draw_ship_news(game, seat, canvas);
}
