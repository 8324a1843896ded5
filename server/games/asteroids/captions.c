/* The words in the picture of Asteroids. */
#include "server/games/asteroids/draw.h"

#include <ctype.h>
#include <stdio.h>

enum { BORDER = 60, PRIZE = 229 };
enum { SCORE_COLUMNS = 17, MOST_LIFE_ICONS = 3, LONGEST_TAG = 9, TAG_DISTANCE = 11 };
enum { WORD_SIZE = 32 };
/* What a score's line needs beside its name, if the score has five digits: " " and " + 12345 ▲▲▲ ".
 */
enum { BESIDE_NAME = 13, SIX_DIGITS = 100000 };

const Skin asteroids_skins[ASTEROIDS_SEATS] = {{'+', 51}, {'x', 46}, {'o', 220}, {'=', 213}};

static Style style_of(int seat)
{
    return style_fg(asteroids_skins[seat].colour);
}

static int seconds_in(int ticks)
{
    return (ticks + ASTEROIDS_HZ - 1) / ASTEROIDS_HZ;
}

/* Each seat has as many columns for its score, and for its powers under that. */
static int columns_for_a_seat(const AsteroidsState *game)
{
    return ASTEROIDS_SEATS * SCORE_COLUMNS / game->seats;
}

static void draw_lives(Canvas *canvas, int x, Style style, int lives)
{
    if (lives > MOST_LIFE_ICONS)
        canvas_printf(canvas, x, 0, style, "▲%d ", lives);
    else if (lives > 0)
        canvas_printf(canvas, x, 0, style, "%.*s ", lives * ((int)sizeof "▲" - 1), "▲▲▲");
}

static void draw_score(Canvas *canvas, const AsteroidsState *game, int seat)
{
    const Ship *ship = &game->ships[seat];
    Style own = ship->lives > 0 ? style_of(seat) : style_fg(GREY);
    int columns = columns_for_a_seat(game);
    int x = canvas_text(canvas, 1 + seat * columns, 0, own, " ");
    if (game->seats == 1) {
        x = canvas_printf(canvas, x, 0, style_fg(COLOUR_DEFAULT), "Score %d ", ship->score);
    } else {
        int beside =
            game->versus ? (int)sizeof " + 123 " : BESIDE_NAME + (ship->score >= SIX_DIGITS);
        x = canvas_printf(canvas, x, 0, own, "%c ", asteroids_skins[seat].mark);
        x = canvas_seat_name(canvas, x, 0, own, seat, columns - beside);
        x = canvas_printf(canvas, x, 0, own, " %d ", ship->score);
    }
    if (!game->versus)
        draw_lives(canvas, x, own, ship->lives);
}

static void draw_verdict(Canvas *canvas, const AsteroidsState *game)
{
    ContestVerdict verdict = asteroids_verdict(game);
    int best = 0;
    for (int seat = 0; seat < game->seats; seat++)
        best += game->ships[seat].score == game->ships[verdict.winner].score;
    if (best > 1 && !verdict.by_lot)
        canvas_text_centred(canvas, ROWS - 1, style_fg(GREY),
                            " a tie, won by the first to that score ");
    contest_draw_verdict(canvas, ROWS - 1, verdict);
}

void asteroids_draw_border(const AsteroidsState *game, Canvas *canvas)
{
    canvas_box(canvas, 0, 0, COLUMNS, ROWS, style_fg(BORDER), "┌┐└┘╌╎");
    for (int seat = 0; seat < game->seats; seat++)
        draw_score(canvas, game, seat);
    char level[WORD_SIZE];
    int columns =
        snprintf(level, sizeof level, game->versus ? " Versus " : " Level %d ", game->level);
    canvas_text(canvas, COLUMNS - 1 - columns, 0, style_fg(COLOUR_DEFAULT), level);
    if (asteroids_time_is_up(game))
        draw_verdict(canvas, game);
    else if (game->versus)
        contest_draw_clock(canvas, ROWS - 1, "Shoot a rival: 1 point. Crash: 1 to each rival. Time",
                           VERSUS_TICKS - game->tick, ASTEROIDS_HZ);
}

/* Where that many columns start, if they are centred on a dot but kept inside the border. */
static Point place_for(const BraillePen *pen, Point dot, int columns)
{
    Point cell = braille_cell(pen, dot);
    return (Point){clamp_int(cell.x - columns / 2, 1, COLUMNS - 1 - columns), cell.y};
}

/* The seat's name, so many dots below its ship or its beacon. */
static void draw_tag(const BraillePen *pen, const Ship *ship, int seat, int below)
{
    Canvas nowhere = {.names = pen->canvas->names};
    int columns = canvas_seat_name(&nowhere, 0, 0, style_of(seat), seat, LONGEST_TAG);
    Point at = place_for(pen, fixed_add(dot_of(ship->body.at), (Point){0, below}), columns);
    canvas_seat_name(pen->canvas, at.x, at.y, style_of(seat), seat, LONGEST_TAG);
}

/* Returns the column after it. */
static int draw_power_name(Canvas *canvas, int x, int y, Style style, int power)
{
    for (const char *letter = asteroids_novelties[power].name; *letter; letter++)
        canvas_put(canvas, x++, y, toupper(*letter), style);
    return x;
}

static void draw_powers(Canvas *canvas, const AsteroidsState *game, int seat)
{
    const Ship *ship = &game->ships[seat];
    Style own = style_of(seat);
    int left = 2 + seat * columns_for_a_seat(game);
    int y = 1;
    for (int power = 0; power < POWERS; power++) {
        if (ship->powers[power] == 0)
            continue;
        int x = draw_power_name(canvas, left, y, own, power);
        canvas_printf(canvas, x, y++, own, " %ds", seconds_in(ship->powers[power]));
    }
    if (ship->reload > RELOAD_TICKS)
        canvas_printf(canvas, left, y, own, "GUN OFF %ds", seconds_in(ship->reload));
}

/* In versus the bottom border has the clock. */
static void draw_news(Canvas *canvas, const AsteroidsState *game)
{
    const char *news =
        game->schedule.news_ticks > 0 ? asteroids_novelties[game->schedule.newest].news : NULL;
    for (int seat = 0; seat < game->seats && !news; seat++)
        if (asteroids_has_beacon(game, &game->ships[seat]))
            news = "Fly to an SOS to bring that friend back sooner";
    if (!news || asteroids_time_is_up(game))
        return;
    char line[COLUMNS];
    snprintf(line, sizeof line, " %s ", news);
    canvas_text_centred(canvas, game->versus ? ROWS - 2 : ROWS - 1, style_fg(PRIZE), line);
}

void asteroids_draw_backdrop(const AsteroidsState *game, const BraillePen *pen)
{
    draw_news(pen->canvas, game);
    if (game->lull > 0)
        canvas_printf(pen->canvas, (COLUMNS - (int)sizeof "LEVEL 1 CLEARED") / 2, ROWS / 4,
                      style_fg(COLOUR_DEFAULT), "LEVEL %d CLEARED", game->level);
    for (int seat = 0; seat < game->seats; seat++) {
        draw_powers(pen->canvas, game, seat);
        const Ship *ship = &game->ships[seat];
        bool points_down = fixed_sin(ship->angle) > FIXED_ONE / 2;
        if (game->versus && ship->phase == SHIP_FLYING)
            draw_tag(pen, ship, seat, points_down ? -TAG_DISTANCE : TAG_DISTANCE);
    }
}

static void draw_pickup(const BraillePen *pen, const Pickup *pickup, int power)
{
    Style style = style_fg(PRIZE);
    Point at =
        place_for(pen, dot_of(pickup->body.at), 2 + (int)strlen(asteroids_novelties[power].name));
    int x = canvas_text(pen->canvas, at.x, at.y, style, "[");
    x = draw_power_name(pen->canvas, x, at.y, style, power);
    canvas_text(pen->canvas, x, at.y, style, "]");
}

static void draw_beacon(const BraillePen *pen, const Ship *ship, int seat)
{
    char call[WORD_SIZE];
    int columns = snprintf(call, sizeof call, "(SOS %2ds)", seconds_in(BEACON_TICKS - ship->age));
    Point at = place_for(pen, dot_of(ship->body.at), columns);
    canvas_text(pen->canvas, at.x, at.y, style_of(seat), call);
    draw_tag(pen, ship, seat, BRAILLE_DOWN);
}

void asteroids_draw_prizes(const AsteroidsState *game, const BraillePen *pen)
{
    for (int power = 0; power < POWERS; power++)
        if (asteroids_shows(game->pickups[power].ticks))
            draw_pickup(pen, &game->pickups[power], power);
    for (int seat = 0; seat < game->seats; seat++)
        if (asteroids_has_beacon(game, &game->ships[seat]))
            draw_beacon(pen, &game->ships[seat], seat);
}
