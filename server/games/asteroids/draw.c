/* The picture of Asteroids: outlines in braille, among the words that captions.c writes.
 *
 * An outline that shifts by one dot is sent again whole. So rocks don't spin, and they
 * shift along both axes at once. */
#include "server/games/asteroids/draw.h"

#include <stdlib.h>

enum { ROCK = 247, FLAME = 202, SPARK = 137, HOSTILE = 197 };
enum { SHIELD_DOTS = 20, SHOCK_DOTS = 48, STREAK = 2, PIERCING_STREAK = 5 };
enum { MAX_CORNERS = 11, SIGHT_DISTANCE = 11, RING_DOTS = 8, BLAST_SPARKS = 6 };
enum { FRAME_TICKS = 3 }; /* of explosions, rings and the flame */
/* Rocks' radii times their speeds, summed, beyond which they shift by one more dot at a time. */
enum { TRAFFIC_PER_STRIDE = 2300 * DOT, TRAFFIC_PER_FRIEND = 900 * DOT, MAX_STRIDE = 4 };

/* In dots, heading right. */
static const Point hull[] = {{5, 0}, {-4, 3}, {-2, 0}, {-4, -3}};

/* The dot to draw a body at. It changes only when the body has gone `stride` dots along its faster
 * axis: the other axis is taken where the body's line crosses the middle of that stretch. */
static Point steady_dot(const Body *body, int stride)
{
    bool steep = abs(body->velocity.y) > abs(body->velocity.x);
    Point at = steep ? (Point){body->at.y, body->at.x} : body->at;
    Point speed = steep ? (Point){body->velocity.y, body->velocity.x} : body->velocity;
    int stretch = stride * DOT;
    int along = at.x - at.x % stretch + stretch / 2;
    int aside = speed.x ? (at.y * speed.x + (along - at.x) * speed.y) / speed.x : at.y;
    return dot_of(steep ? (Point){aside, along} : (Point){along, aside});
}

/* Centred on that dot's cell, and wrapping as outlines do. */
static void draw_word(const BraillePen *pen, Point dot, const char *word)
{
    int length = (int)strlen(word);
    for (int i = 0; i < length; i++) {
        Point cell = braille_cell(pen, (Point){dot.x + (i - length / 2) * BRAILLE_ACROSS, dot.y});
        canvas_put(pen->canvas, cell.x, cell.y, word[i], style_fg(pen->colour));
    }
}

static void draw_circle(const BraillePen *pen, Point centre, int radius, int dots)
{
    for (int i = 0; i < dots; i++)
        braille_dot(pen, fixed_add(centre, fixed_polar(radius, i * FIXED_TURN / dots)));
}

static void draw_rock(BraillePen pen, const Rock *rock, int stride)
{
    static const int corner_counts[] = {
        [ROCK_LARGE] = MAX_CORNERS, 8, 5, [ROCK_TNT] = 8, [ROCK_HUNTER] = 8};
    static const int sixteenths[] = {17, 16, 11, 17, 18, 15, 17, 10, 16, 18, 14, 17, 13};
    Point corners[MAX_CORNERS];
    int count = corner_counts[rock->kind];
    for (int i = 0; i < count; i++) {
        int reach = rock->body.radius * sixteenths[(rock->shape + i) % COUNT_OF(sixteenths)] / 16;
        corners[i] = fixed_polar((reach + DOT / 2) / DOT, rock->shape + i * FIXED_TURN / count);
    }
    Point centre = steady_dot(&rock->body, stride);
    pen.colour = rock->kind == ROCK_TNT ? FLAME : rock->kind == ROCK_HUNTER ? HOSTILE : ROCK;
    braille_polygon(&pen, centre, corners, count);
    if (pen.colour != ROCK)
        draw_word(&pen, centre, rock->kind == ROCK_TNT ? "TNT" : "@@");
}

static void draw_rocks(BraillePen pen, const AsteroidsState *game)
{
    int traffic = (game->seats - 1) * TRAFFIC_PER_FRIEND;
    for (const Rock *rock = game->rocks; rock < game->rocks + game->rock_count; rock++)
        traffic +=
            rock->body.radius * max_int(abs(rock->body.velocity.x), abs(rock->body.velocity.y));
    for (int i = 0; i < game->rock_count; i++)
        draw_rock(pen, &game->rocks[i], min_int(1 + traffic / TRAFFIC_PER_STRIDE, MAX_STRIDE));
}

/* It spreads as far as the blast reached. */
static void draw_shock(BraillePen pen, const Blast *blast)
{
    int frames = (BLAST_TICKS - blast->ticks) / FRAME_TICKS + 1;
    pen.colour = FLAME;
    draw_circle(&pen, dot_of(blast->at), TNT_REACH / DOT * frames * FRAME_TICKS / BLAST_TICKS,
                SHOCK_DOTS);
    draw_word(&pen, dot_of(blast->at), "BOOM");
}

static void draw_blast(BraillePen pen, const Blast *blast)
{
    int frame = (BLAST_TICKS - blast->ticks) / FRAME_TICKS;
    int radius = asteroids_foes[blast->kind].radius / DOT / 2 + 2 * frame;
    bool is_saucer = blast->kind == SAUCER_LARGE || blast->kind == SAUCER_SMALL;
    pen.colour = is_saucer ? HOSTILE : SPARK;
    for (int i = 0; i < BLAST_SPARKS; i++) {
        Point spark =
            fixed_polar(radius + i % 2 * frame, blast->at.x + i * FIXED_TURN / BLAST_SPARKS);
        braille_dot(&pen, fixed_add(dot_of(blast->at), spark));
    }
    if (blast->kind == ROCK_TNT)
        draw_shock(pen, blast);
    if (is_saucer) {
        Point cell = braille_cell(&pen, dot_of(blast->at));
        canvas_printf(pen.canvas, clamp_int(cell.x - 1, 1, COLUMNS - (int)sizeof "1000"), cell.y,
                      style_fg(HOSTILE), "%d", asteroids_foes[blast->kind].points);
    }
}

/* Each is a streak, since one dot is easy to lose. */
static void draw_shots(const BraillePen *pen, const Shot shots[], int count, int streak)
{
    for (const Shot *shot = shots; shot < shots + count; shot++) {
        if (shot->ticks == 0)
            continue;
        Point head = dot_of(shot->body.at);
        int angle = fixed_angle(shot->body.velocity);
        for (int i = 0; i < streak; i++)
            braille_dot(pen, fixed_add(head, fixed_polar(-i, angle)));
    }
}

static void draw_saucer(BraillePen pen, const Saucer *saucer)
{
    static const Point large[] = {{-6, 1}, {-3, 3},  {3, 3},   {6, 1},  {3, -1},
                                  {1, -4}, {-1, -4}, {-3, -1}, {-6, 1}, {6, 1}};
    static const Point small[] = {{-4, 0}, {-2, 2},  {2, 2},  {4, 0}, {1, 0},
                                  {1, -2}, {-1, -2}, {-1, 0}, {4, 0}};
    pen.colour = HOSTILE;
    draw_shots(&pen, saucer->shots, SAUCER_SHOTS, STREAK);
    if (!saucer->present)
        return;
    Point centre = steady_dot(&saucer->body, BRAILLE_ACROSS);
    if (saucer->kind == SAUCER_LARGE)
        braille_polygon(&pen, centre, large, COUNT_OF(large));
    else
        braille_polygon(&pen, centre, small, COUNT_OF(small));
}

static Point ship_dot(const Ship *ship, Point part)
{
    return fixed_add(steady_dot(&ship->body, 1), fixed_rotate(part, ship->angle));
}

/* A wreck's sides drift apart by `spread` dots. */
static void draw_hull(const BraillePen *pen, const Ship *ship, int spread)
{
    for (int i = 0; i < COUNT_OF(hull); i++) {
        Point drift = fixed_polar(spread, (2 * i + 1) * FIXED_TURN / (2 * COUNT_OF(hull)));
        Point from = fixed_add(hull[i], drift);
        Point to = fixed_add(hull[(i + 1) % COUNT_OF(hull)], drift);
        braille_line(pen, ship_dot(ship, from), ship_dot(ship, to));
    }
}

static void draw_flame(BraillePen pen, const Ship *ship)
{
    Point tip = ship_dot(ship, (Point){ship->age / FRAME_TICKS % 2 ? -11 : -9, 0});
    pen.colour = FLAME;
    for (int side = -1; side <= 1; side += 2)
        braille_line(&pen, ship_dot(ship, (Point){-5, side}), tip);
}

/* It closes in on where a ship is arriving. */
static void draw_ring(const BraillePen *pen, const Ship *ship, int ticks_left)
{
    int radius = SHIP_RADIUS / DOT + 3 * ((ticks_left + FRAME_TICKS - 1) / FRAME_TICKS);
    for (int i = 0; i < RING_DOTS; i++)
        braille_dot(pen, ship_dot(ship, fixed_polar(radius, i * FIXED_TURN / RING_DOTS)));
}

static void draw_ship(BraillePen pen, const Ship *ship, int seat)
{
    pen.colour = asteroids_skins[seat].colour;
    pen.canvas->focus[seat] = braille_cell(&pen, dot_of(ship->body.at));
    draw_shots(&pen, ship->shots, MAX_SHOTS,
               ship->powers[POWER_PIERCE] > 0 ? PIERCING_STREAK : STREAK);
    if (ship->phase == SHIP_WRECKED) {
        int frame = ship->age / FRAME_TICKS;
        const int cooling[] = {FLAME, pen.colour, pen.colour, GREY};
        pen.colour = cooling[ship->age * COUNT_OF(cooling) / WRECK_TICKS];
        draw_hull(&pen, ship, 2 + frame);
    } else if (ship->phase == SHIP_JUMPING) {
        draw_ring(&pen, ship, JUMP_TICKS - ship->age);
    } else if (ship->phase == SHIP_FLYING) {
        if (ship->age < ARRIVAL_TICKS)
            draw_ring(&pen, ship, ARRIVAL_TICKS - ship->age + FRAME_TICKS);
        if (ship->thrusting)
            draw_flame(pen, ship);
        if (asteroids_shows(ship->powers[POWER_SHIELD]))
            draw_circle(&pen, steady_dot(&ship->body, 1), SHIELD_RADIUS / DOT, SHIELD_DOTS);
        draw_hull(&pen, ship, 0);
        Point sight = braille_cell(&pen, ship_dot(ship, (Point){SIGHT_DISTANCE, 0}));
        canvas_put(pen.canvas, sight.x, sight.y, asteroids_skins[seat].mark, style_fg(pen.colour));
    }
}

void asteroids_draw(const AsteroidsState *game, Canvas *canvas)
{
    canvas_reset(canvas, COLUMNS, ROWS);
    BraillePen pen = {canvas, {1, 1}, ACROSS, DOWN, COLOUR_DEFAULT};
    asteroids_draw_border(game, canvas);
    asteroids_draw_backdrop(game, &pen);
    for (int i = 0; i < MAX_BLASTS; i++)
        if (game->blasts[i].ticks > 0)
            draw_blast(pen, &game->blasts[i]);
    draw_rocks(pen, game);
    asteroids_draw_prizes(game, &pen);
    draw_saucer(pen, &game->saucer);
    for (int seat = 0; seat < game->seats; seat++)
        draw_ship(pen, &game->ships[seat], seat);
}

/* Shading rather than braille, which would pass for a rock where there is no colour. */
void asteroids_draw_ghost(const AsteroidsState *game, int seat, Canvas *canvas)
{
    const Ship *ship = &game->ships[seat];
    if (ship->phase != SHIP_FLYING)
        return;
    BraillePen pen = {canvas, {1, 1}, ACROSS, DOWN, COLOUR_GHOST};
    Point at = braille_cell(&pen, dot_of(ship->body.at));
    Point sight = braille_cell(&pen, ship_dot(ship, (Point){SIGHT_DISTANCE, 0}));
    canvas_ghost_text(canvas, at.x - 1, at.y, "(░)", ' ');
    canvas_ghost_text(canvas, sight.x, sight.y, "░", ' ');
}
