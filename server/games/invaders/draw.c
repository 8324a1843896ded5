/* Invaders' picture. */
#include "server/games/invaders/invaders.h"

#include "common/sprite.h"

enum { RED = 196, BLUE = 33, GREEN = 34, ORANGE = 208, PINK = 199, GREY = 244 };
enum { BANNER_ROW = 8, BANNER_COLUMN = 30, LEVEL_COLUMN = 36, SECOND_SCORE_COLUMN = 59 };
enum { BLINK_TICKS = 4, PRIZE_COLUMNS = 7, NAME_COLUMNS = 12 };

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
static const Sprite cannons[INVADERS_SEATS] = {
    {{"..........",
      "....##....",
      ".########.",
      "##########"}},
    {{"..........",
      "....##....",
      "#..####..#",
      "####..####"}},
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

static const struct {
    int colour;
    uint32_t shot, life;
} seats[INVADERS_SEATS] = {{RED, U'┃', U'▲'}, {BLUE, U'↑', U'◆'}};

static int blink(int ticks)
{
    return ticks / BLINK_TICKS % 2;
}

/* Which of `frames` shows with so many of a blast's ticks left. */
static int blast_frame(int ticks, int frames)
{
    return (BLAST_TICKS - ticks) * frames / BLAST_TICKS;
}

static void draw_score(const InvadersState *game, int seat, Canvas *canvas)
{
    const Ship *ship = &game->ships[seat];
    Style own = style_fg(seats[seat].colour);
    int x = 1 + seat * (SECOND_SCORE_COLUMN - (canvas->names ? NAME_COLUMNS - 2 : 0));
    if (game->seats == 1)
        x = canvas_text(canvas, x, 0, own, "Score");
    else
        x = canvas_seat_name(canvas, x, 0, own, seat, NAME_COLUMNS);
    x = canvas_printf(canvas, x, 0, style_fg(COLOUR_DEFAULT), " %05d  ", ship->score);
    for (int life = 0; life < ship->lives; life++)
        canvas_put(canvas, x + 2 * life, 0, seats[seat].life, own);
}

static void draw_ground(const InvadersState *game, Canvas *canvas)
{
    for (int x = 0; x < INVADERS_WIDTH; x++) {
        canvas_put(canvas, x, HULL_ROW, U'▁', style_fg(GREY));
        for (int row = 0; row < BUNKER_HEIGHT; row++)
            if (game->bunkers[row][x])
                canvas_put(canvas, x, BUNKER_ROW + row, sprite_glyph(game->bunkers[row][x]),
                           style_fg(GREEN));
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

static void draw_ship(const InvadersState *game, int seat, Canvas *canvas)
{
    const Ship *ship = &game->ships[seat];
    const Sprite *sprite = &cannons[seat];
    int colour = seats[seat].colour;
    if (ship->wreck_ticks > 0) {
        sprite = &flames[blink(ship->wreck_ticks)];
        colour = blink(ship->wreck_ticks) ? ORANGE : colour;
    } else if (ship->lives == 0 || fleet_has_landed(&game->fleet)) {
        sprite = &wreck;
        colour = GREY;
    } else if (blink(ship->shield_ticks)) {
        canvas_text(canvas, ship->x - SHIP_REACH, GUN_ROW, style_fg(colour), "╭───╮");
    }
    sprite_draw(canvas, ship->x - SHIP_REACH, GUN_ROW, sprite, style_fg(colour));
    canvas->focus[seat] = (Point){ship->x, GUN_ROW};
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
    static const uint32_t bombs[MAX_BOMBS][2] = {{U'▼', U'▼'}, {U'▚', U'▞'}, {U'▞', U'▚'}};
    for (int slot = 0; slot < MAX_BOMBS; slot++) {
        Point at = game->bombs[slot].at;
        if (game->bombs[slot].flying)
            canvas_put(canvas, at.x, at.y, bombs[slot][at.y % 2], style_fg(COLOUR_DEFAULT));
    }
    for (int seat = 0; seat < game->seats; seat++) {
        const Missile *shot = &game->ships[seat].shot;
        if (shot->flying)
            canvas_put(canvas, shot->at.x, shot->at.y, seats[seat].shot,
                       style_fg(seats[seat].colour));
    }
}

static void draw_banner(const InvadersState *game, Canvas *canvas)
{
    canvas_text(canvas, BANNER_COLUMN, BANNER_ROW, style_fg(GREEN), "* * WAVE CLEARED! * *");
    canvas_printf(canvas, BANNER_COLUMN, BANNER_ROW + 2, style_fg(COLOUR_DEFAULT),
                  "Get ready for level %d", game->level);
}

void invaders_draw(const InvadersState *game, Canvas *canvas)
{
    canvas_reset(canvas, INVADERS_WIDTH, INVADERS_HEIGHT);
    canvas_printf(canvas, LEVEL_COLUMN, 0, style_fg(COLOUR_DEFAULT), "Level %d", game->level);
    draw_ground(game, canvas);
    if (game->rest_ticks > 0)
        draw_banner(game, canvas);
    /* Ships in play go on top of wrecks. */
    for (int in_play = 0; in_play <= 1; in_play++)
        for (int seat = 0; seat < game->seats; seat++)
            if (ship_in_play(&game->ships[seat]) == in_play)
                draw_ship(game, seat, canvas);
    for (int seat = 0; seat < game->seats; seat++)
        draw_score(game, seat, canvas);
    for (int i = 0; i < MAX_BLASTS; i++)
        if (game->blasts[i].ticks > 0)
            draw_blast(&game->blasts[i], canvas);
    draw_fleet(&game->fleet, canvas);
    draw_saucer(&game->saucer, canvas);
    draw_missiles(game, canvas);
}

void invaders_draw_ghost(const InvadersState *game, int seat, Canvas *canvas)
{
    const Ship *ship = &game->ships[seat];
    if (!ship_in_play(ship))
        return;
    canvas_ghost_text(canvas, ship->x, GUN_ROW, "░", ' ');
    canvas_ghost_text(canvas, ship->x - SHIP_REACH, HULL_ROW, "(░░░)", U'▁');
    if (ship->shot.flying)
        canvas_ghost_text(canvas, ship->shot.at.x, ship->shot.at.y, ":", ' ');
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
