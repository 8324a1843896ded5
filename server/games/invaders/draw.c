/* Invaders' picture. */
#include "server/games/invaders/draw.h"

#include "common/sprite.h"

enum { BLACK = 16, LIME = 118 };
enum { BLINK_TICKS = 4, PRIZE_COLUMNS = 7 };

// clang-format off
static const Sprite squid[] = {
    {{"...####...",
      ".##.##.##.",
      "..#....#.."}},
    {{"...####...",
      ".##.##.##.",
      "#...##...#"}},
};
static const Sprite crab[] = {
    {{"#.######.#",
      "###.##.###",
      "..##..##.."}},
    {{"..######..",
      "###.##.###",
      "#.#....#.#"}},
};
static const Sprite octopus[] = {
    {{".########.",
      "##..##..##",
      ".###..###."}},
    {{".########.",
      "##..##..##",
      "#.######.#"}},
};
static const Sprite burst[] = {
    {{"..#.##.#..",
      "...####...",
      "..#.##.#.."}},
    {{".#..##..#.",
      "..#....#..",
      ".#..##..#."}},
    {{"#...#....#",
      "..........",
      "#....#...#"}},
};
static const Sprite saucers[] = {
    {{"...########...",
      "###.##..##.###"}},
    {{"...########...",
      "##.##.##.##.##"}},
};
static const Sprite mothership =
    {{"..........##########..........",
      "....######################....",
      "####..####..######..####..####",
      "##..######################..##"}};
static const Sprite cannons[INVADERS_SEATS] = {
    {{"..........",
      "....##....",
      ".########.",
      "##########"}},
    {{"..........",
      "....##....",
      "#..####..#",
      "####..####"}},
    {{"..........",
      "....##....",
      "##########",
      "#.######.#"}},
    {{"..........",
      "....##....",
      "..######..",
      "##########"}},
};
static const Sprite flames[] = {
    {{".#...#..#.",
      "...#...#..",
      "#..###.#.#",
      ".########."}},
    {{"...#..#...",
      "#....#...#",
      "..#.###...",
      "##.####.##"}},
};
static const Sprite wreck =
    {{"..........",
      "..........",
      "...#.#....",
      "#.#####.##"}};
// clang-format on

static const struct {
    const Sprite *frames;
    int colour;
} ranks[FLEET_ROWS] = {{squid, 178}, {crab, 170}, {crab, 134}, {octopus, 38}, {octopus, 37}};

static int blink(int ticks)
{
    return ticks / BLINK_TICKS % 2;
}

/* Which of `frames` shows with so many of a blast's ticks left. */
static int blast_frame(int ticks, int frames)
{
    return (BLAST_TICKS - ticks) * frames / BLAST_TICKS;
}

static void draw_ground(const InvadersState *game, Canvas *canvas)
{
    canvas_fill_row(canvas, HULL_ROW, U'▁', style_fg(GREY));
    for (int row = 0; row < BUNKER_HEIGHT; row++) {
        Cell *cells = canvas->cells + (BUNKER_ROW + row) * INVADERS_WIDTH;
        for (int x = 0; x < INVADERS_WIDTH; x++)
            if (game->bunkers[row][x])
                cells[x] = (Cell){sprite_glyph(game->bunkers[row][x]), style_fg(GREEN)};
    }
}

/* Every step, sideways or down, changes the pose. */
static void draw_fleet(const Fleet *fleet, Canvas *canvas)
{
    int pose = wrap_int(fleet->origin.x + fleet->origin.y, 2);
    for (int rank = 0; rank < FLEET_ROWS; rank++) {
        Point places[FLEET_COLUMNS];
        int count = 0;
        for (int column = 0; column < FLEET_COLUMNS; column++) {
            Point at = fleet_place(fleet, column, rank);
            if (fleet_has(fleet, column, rank))
                places[count++] = (Point){at.x - ALIEN_REACH, at.y};
        }
        if (count > 0)
            sprite_draw_many(canvas, places, count, &ranks[rank].frames[pose],
                             style_fg(ranks[rank].colour));
    }
}

static void draw_saucer(const Saucer *saucer, Canvas *canvas)
{
    int left = saucer->x - SAUCER_REACH;
    if (saucer->direction != 0) {
        sprite_draw(canvas, left, SAUCER_ROW, &saucers[saucer->x / 2 % 2], style_fg(PINK));
    } else if (saucer->prize_ticks > 0) {
        Style style = style_fg(blink(saucer->prize_ticks) ? PINK : ORANGE);
        left = clamp_int(left, 0, INVADERS_WIDTH - PRIZE_COLUMNS);
        if (saucer->prize_ticks > PRIZE_TICKS - BLAST_TICKS)
            canvas_text(canvas, left, SAUCER_ROW, style, "▚▝▞*▚▘▞");
        else
            canvas_printf(canvas, left, SAUCER_ROW, style, "* %d *", saucer->prize);
    }
}

static void draw_armour(const Fleet *fleet, Canvas *canvas)
{
    for (int column = 0; column < FLEET_COLUMNS; column++) {
        for (int rank = 0; fleet->armour[column] >> rank; rank++) {
            Point at = fleet_place(fleet, column, rank);
            if (fleet_has_armour(fleet, column, rank))
                canvas_text(canvas, at.x - ALIEN_REACH, at.y + 1, style_fg(COLOUR_DEFAULT),
                            "[===]");
        }
    }
}

static void draw_diver(const Diver *diver, Canvas *canvas)
{
    int left = diver->at.x - ALIEN_REACH;
    bool hovers = diver->ticks > DIVE_TICKS;
    Style style = style_fg(hovers && blink(diver->ticks) ? COLOUR_DEFAULT : ORANGE);
    canvas_text(canvas, left, diver->at.y, style, "\\▟█▙/");
    canvas_text(canvas, left, diver->at.y + 1, style, hovers ? "DIVE!" : " \\V/ ");
}

/* Where a diver will crash. It is in the row over the guns too, where no ship can hide it. */
static void draw_mark(const Diver *diver, Canvas *canvas)
{
    for (int y = GUN_ROW - 1; y <= HULL_ROW; y++)
        canvas_text(canvas, diver->target - ALIEN_REACH, y, style_fg(ORANGE), "!!!!!");
}

/* The bar is empty only at 0. */
static void draw_health(Point at, int health, int full, Canvas *canvas)
{
    enum { BAR = 9 };
    Style plain = style_fg(COLOUR_DEFAULT);
    int x = canvas_text(canvas, at.x, at.y, plain, "[");
    for (int i = 0; i < BAR; i++)
        canvas_put(canvas, x++, at.y, i * full < health * BAR ? '=' : ' ', style_fg(GREEN));
    canvas_printf(canvas, x, at.y, plain, "] %d", health);
}

static void draw_mothership(const InvadersState *game, Canvas *canvas)
{
    const Mothership *ship = &game->mothership;
    Point corner = {ship->at.x - MOTHERSHIP_REACH, ship->at.y};
    if (ship->prize_ticks > 0 && ship->prize_ticks <= PRIZE_TICKS - BLAST_TICKS)
        canvas_printf(canvas, ship->at.x - PRIZE_COLUMNS / 2, corner.y, style_fg(PINK), "* %d *",
                      MOTHERSHIP_POINTS);
    if (ship->health == 0)
        return;
    draw_health((Point){corner.x, corner.y - 1}, ship->health, game->wave.mothership, canvas);
    sprite_draw(canvas, corner.x, corner.y, &mothership, style_fg(PINK));
    for (int bomb = 0; bomb < BOMB_SET && mothership_is_aiming(ship); bomb++) {
        Point hatch = mothership_hatch(ship, bomb);
        canvas_put(canvas, hatch.x, hatch.y, '!', style_fg(ORANGE));
    }
}

/* It blinks for its last second. */
static void draw_pickup(const Pickup *pickup, Canvas *canvas)
{
    if (pickup->ticks < INVADERS_HZ && blink(pickup->ticks))
        return;
    canvas_printf(canvas, pickup->at.x - PICKUP_REACH + 1, pickup->at.y, style_on(BLACK, LIME),
                  "<%s>", pickups_name(pickup->kind));
}

static void draw_ship(const InvadersState *game, int seat, Canvas *canvas)
{
    const Ship *ship = &game->ships[seat];
    int left = ship->x - SHIP_REACH;
    Style own = style_fg(livery_of(seat).colour);
    canvas->focus[seat] = (Point){ship->x, GUN_ROW};
    if (ship->wreck_ticks > 0) {
        int frame = blink(ship->wreck_ticks);
        sprite_draw(canvas, left, GUN_ROW, &flames[frame], frame ? style_fg(ORANGE) : own);
    } else if (ship->lives == 0 || invaders_have_landed(game)) {
        sprite_draw(canvas, left, GUN_ROW, &wreck, style_fg(GREY));
    } else {
        if (blink(ship->shield_ticks) || ship_has(ship, PICKUP_SHIELD))
            canvas_text(canvas, left, GUN_ROW, own, "╭───╮");
        sprite_draw(canvas, left, GUN_ROW, &cannons[seat], own);
        /* In ASCII, four hulls can't be told apart by their outlines. */
        if (game->seats > 2)
            canvas_put(canvas, ship->x, HULL_ROW, livery_of(seat).emblem, own);
    }
}

static void draw_ships(const InvadersState *game, bool in_play, Canvas *canvas)
{
    for (int seat = 0; seat < game->seats; seat++)
        if (ship_in_play(&game->ships[seat]) == in_play)
            draw_ship(game, seat, canvas);
}

static void draw_blast(const Blast *blast, Canvas *canvas)
{
    static const uint32_t sparks[] = {'*', '+', U'·'};
    if (blast->kind == BLAST_SPARK) {
        uint32_t spark = sparks[blast_frame(blast->ticks, COUNT_OF(sparks))];
        canvas_put(canvas, blast->at.x, blast->at.y, spark, style_fg(ORANGE));
        return;
    }
    int frame = blast_frame(blast->ticks, COUNT_OF(burst));
    Style style = style_fg(frame == 0 ? ORANGE : ranks[blast->rank].colour);
    sprite_draw(canvas, blast->at.x - ALIEN_REACH, blast->at.y, &burst[frame], style);
}

static void draw_missiles(const InvadersState *game, Canvas *canvas)
{
    static const uint32_t bombs[BOMB_SET][2] = {{U'▼', U'▼'}, {U'▚', U'▞'}, {U'▞', U'▚'}};
    for (int slot = 0; slot < MAX_BOMBS; slot++) {
        Point at = game->bombs[slot].at;
        int look = slot < FLEET_BOMBS ? slot % BOMB_SET : AIMED_BOMB + 1;
        if (game->bombs[slot].flying)
            canvas_put(canvas, at.x, at.y, bombs[look][at.y % 2], style_fg(COLOUR_DEFAULT));
    }
    for (int seat = 0; seat < game->seats; seat++) {
        const Point *shots = game->ships[seat].shots;
        Livery livery = livery_of(seat);
        for (int slot = 0; slot < MAX_SHOTS; slot++)
            if (shot_flies(shots[slot]))
                canvas_put(canvas, shots[slot].x, shots[slot].y, livery.shot,
                           style_fg(livery.colour));
    }
}

/* From the back to the front. */
void invaders_draw(const InvadersState *game, Canvas *canvas)
{
    canvas_reset(canvas, INVADERS_WIDTH, INVADERS_HEIGHT);
    words_draw_scores(game, canvas);
    draw_ground(game, canvas);
    draw_ships(game, false, canvas);
    words_draw_news(game, canvas);
    for (int i = 0; i < MAX_DIVERS; i++)
        if (game->divers[i].ticks > 0)
            draw_mark(&game->divers[i], canvas);
    draw_ships(game, true, canvas);
    for (int i = 0; i < MAX_BLASTS; i++)
        if (game->blasts[i].ticks > 0)
            draw_blast(&game->blasts[i], canvas);
    draw_fleet(&game->fleet, canvas);
    draw_armour(&game->fleet, canvas);
    draw_mothership(game, canvas);
    draw_saucer(&game->saucer, canvas);
    for (int i = 0; i < MAX_PICKUPS; i++)
        if (game->pickups[i].ticks > 0)
            draw_pickup(&game->pickups[i], canvas);
    for (int i = 0; i < MAX_DIVERS; i++)
        if (game->divers[i].ticks > 0)
            draw_diver(&game->divers[i], canvas);
    draw_missiles(game, canvas);
}

void invaders_draw_ghost(const InvadersState *game, int seat, Canvas *canvas)
{
    const Ship *ship = &game->ships[seat];
    if (!ship_in_play(ship))
        return;
    canvas_ghost_text(canvas, ship->x, GUN_ROW, "░", ' ');
    canvas_ghost_text(canvas, ship->x - SHIP_REACH, HULL_ROW, "(░░░)", U'▁');
    for (int slot = 0; slot < MAX_SHOTS; slot++)
        if (shot_flies(ship->shots[slot]))
            canvas_ghost_text(canvas, ship->shots[slot].x, ship->shots[slot].y, ":", ' ');
}

void invaders_draw_points(const InvadersState *game, Canvas *canvas)
{
    enum { LEFT = 9, SPACING = 15, TEXT_COLUMN = 6, USUAL_ROW = 14 };
    Style plain = style_fg(COLOUR_DEFAULT);
    int y = max_int(USUAL_ROW, fleet_place(&game->fleet, 0, FLEET_ROWS).y);
    int x = LEFT;
    for (int rank = FLEET_ROWS - 1; rank >= 0; rank -= 2, x += SPACING) {
        sprite_draw(canvas, x, y, &ranks[rank].frames[0], style_fg(ranks[rank].colour));
        canvas_printf(canvas, x + TEXT_COLUMN, y, plain, "= %d", fleet_points(rank));
    }
    sprite_draw(canvas, x, y, &saucers[0], style_fg(PINK));
    canvas_text(canvas, x + TEXT_COLUMN + 2, y, plain, "= 50 to 300");
}
