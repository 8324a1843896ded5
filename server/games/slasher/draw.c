/* Slasher's picture: the scores in the top border, the arena, and the time bar under it. Things
 * are drawn in rising order of importance, so that a spark never hides a mirror or a pursuer. */
#include "server/games/slasher/slasher.h"

enum { INK = 16, WHITE = 231, GREY = 244, GOLD = 178, GLINT = 214, BLUE = 33, FLASH = 45 };
enum { SHINE = 220, PURPLE = 93, ANGRY = 165 };
enum { SCORE_COLUMNS = 17, LEVEL_COLUMNS = 7, PRIZE_COLUMNS = 5 };
enum { BEATS_A_SECOND = 6, FLASH_TICKS = 2, BURST_RADIUS = 3, RESTLESS_SECONDS = 2 };

typedef struct {
    uint32_t arrows[HEADING_COUNT];
    uint32_t mark; /* beside its score, and along its trail */
    int colour, faded;
} Skin;

static const Skin skins[SLASHER_SEATS] = {
    {U"◄►▲▼", U'•', 196, 131},
    {U"◁▷△▽", U'+', 34, 65},
    {U"←→↑↓", U'=', 37, 66},
    {U"⇐⇒⇑⇓", U'~', 205, 132},
};

typedef struct {
    const SlasherState *game;
    Canvas *canvas;
    Point origin; /* where the first cell is drawn */
    int columns;  /* to a cell */
    int beat;     /* counts at about the same rate whatever the speed, for animation */
} View;

static Point place_of(const View *view, Point cell)
{
    return (Point){view->origin.x + view->columns * cell.x, view->origin.y + cell.y};
}

/* Cells outside the arena are left out, and so is `right` where a cell is one column wide. */
static inline void draw_cell(const View *view, Point cell, Style style, uint32_t left,
                             uint32_t right)
{
    if (!point_within(cell, view->game->width, view->game->height))
        return;
    Point at = place_of(view, cell);
    canvas_put(view->canvas, at.x, at.y, left, style);
    if (view->columns > 1)
        canvas_put(view->canvas, at.x + 1, at.y, right, style);
}

static inline void draw_mirror(const View *view, Point cell, Style style)
{
    Mirror mirror = slasher_mirror(view->game, cell);
    if (mirror == MIRROR_NONE)
        return;
    uint32_t glyph = (view->game->classic ? U"\\/" : U"╲╱")[mirror];
    draw_cell(view, cell, style, glyph, glyph);
}

/* A mirror flashes as whatever hit it moves off. */
static void draw_mirrors(const View *view)
{
    const SlasherState *game = view->game;
    Point cells[SLASHER_MAX_CELLS];
    int count = slasher_list_mirrors(game, cells);
    for (int i = 0; i < count; i++)
        draw_mirror(view, cells[i], style_fg(BLUE));
    for (int i = 0; i < game->pursuer_count; i++)
        if (game->pursuers[i].warning == 0)
            draw_mirror(view, mover_cell(game->pursuers[i].behind), style_fg(FLASH));
    for (int seat = 0; seat < game->seats; seat++)
        for (int i = 0; i < FLASH_TICKS && game->heroes[seat].lives > 0; i++)
            draw_mirror(view, mover_cell(game->heroes[seat].trail[i]),
                        i == 0 ? style_on(INK, FLASH) : style_on(WHITE, BLUE));
}

/* A ring that grows and thins out. */
static void draw_burst(const View *view, Burst burst, int colour, const uint32_t sparks[])
{
    static const Point ring[] = {{3, 0},  {2, 2},   {0, 3},  {-2, 2},
                                 {-3, 0}, {-2, -2}, {0, -3}, {2, -2}};
    if (burst.ticks == 0)
        return;
    int stage = (view->game->speed - burst.ticks) * BURST_RADIUS / view->game->speed;
    int reach = stage + 1;
    for (int i = 0; i < COUNT_OF(ring); i++) {
        Point offset = {ring[i].x * reach / BURST_RADIUS, ring[i].y * reach / BURST_RADIUS};
        Point cell = {burst.x + offset.x, burst.y + offset.y};
        draw_cell(view, cell, style_fg(colour), sparks[stage], stage == 0 ? sparks[stage] : ' ');
    }
}

/* Above the catch, or below it on the top row. */
static void draw_points(const View *view, const Hero *hero, const Skin *skin)
{
    if (hero->caught.ticks == 0)
        return;
    Point at = place_of(view, (Point){hero->caught.x, abs(hero->caught.y - 1)});
    int last = view->origin.x + view->columns * view->game->width - PRIZE_COLUMNS;
    canvas_printf(view->canvas, clamp_int(at.x - 1, view->origin.x, last), at.y,
                  style_fg(skin->colour), "+%d", hero->last_points);
}

static void draw_wake(const View *view, const Hero *hero, const Skin *skin)
{
    draw_burst(view, hero->caught, GLINT, U"*+·");
    draw_burst(view, hero->hurt, skin->colour, U"▓▒░");
    for (int i = SLASHER_TRAIL - 1; i >= 0 && hero->lives > 0; i--) {
        bool fresh = i < SLASHER_TRAIL / 2;
        bool level = hero->trail[i].heading <= HEADING_RIGHT;
        draw_cell(view, mover_cell(hero->trail[i]), style_fg(fresh ? skin->colour : skin->faded),
                  skin->mark, fresh || level ? skin->mark : ' ');
    }
}

/* An arrowhead in the next cell shows where the hero is going, and where a mirror would land. */
static void draw_way_ahead(const View *view, const Hero *hero, const Skin *skin)
{
    static const uint32_t arrows[HEADING_COUNT] = U"<>^v";
    Heading way = hero->at.heading;
    if (hero->lives > 0)
        draw_cell(view, heading_step(mover_cell(hero->at), way), style_fg(skin->colour),
                  arrows[way], arrows[way]);
}

static void draw_wings(const View *view)
{
    static const uint32_t wings[][2] = {U"⠑⠊", U"⠒⠒", U"⡠⢄", U"⠒⠒"};
    const uint32_t *wing = wings[view->beat % COUNT_OF(wings)];
    Point snitch = view->game->snitch;
    uint32_t outer = view->columns > 1 ? ' ' : wing[0];
    draw_cell(view, heading_step(snitch, HEADING_LEFT), style_fg(GLINT), outer, wing[0]);
    draw_cell(view, heading_step(snitch, HEADING_RIGHT), style_fg(GLINT), wing[1], ' ');
    Heading side = view->beat / 2 % 2 ? HEADING_UP : HEADING_DOWN;
    draw_cell(view, heading_step(snitch, side), style_fg(GLINT), U"· "[view->beat % 2],
              U" ·"[view->beat % 2]);
}

/* It glints, and flickers when it is about to jump. */
static void draw_snitch(const View *view)
{
    const SlasherState *game = view->game;
    bool restless = game->snitch_ticks <= RESTLESS_SECONDS * game->speed;
    Style style = style_on(INK, view->beat / 2 % 2 ? GLINT : SHINE);
    if (restless && view->beat % 2)
        style = style_fg(GOLD);
    draw_cell(view, game->snitch, style, game->classic ? U'●' : '(', ')');
}

static void draw_pursuer_tail(const View *view, const Pursuer *pursuer)
{
    draw_cell(view, mover_cell(pursuer->behind), style_fg(PURPLE), U'░', U'░');
}

static void draw_pursuer(const View *view, const Pursuer *pursuer)
{
    Point cell = mover_cell(pursuer->at);
    if (pursuer->warning > 0)
        draw_cell(view, cell, view->beat % 2 ? style_on(WHITE, ANGRY) : style_fg(ANGRY), '!', '!');
    else if (slasher_is_charging(view->game, pursuer))
        draw_cell(view, cell, style_on(WHITE, ANGRY), 'O', 'O');
    else
        draw_cell(view, cell, style_on(WHITE, PURPLE), 'o', 'o');
}

/* It blinks while shielded. Among friends, it carries its seat's number. */
static void draw_hero(const View *view, int seat)
{
    const Hero *hero = &view->game->heroes[seat];
    const Skin *skin = &skins[seat];
    Point cell = mover_cell(hero->at);
    Style solid = style_on(INK, skin->colour);
    Style style = hero->shield > 0 && view->beat % 2 ? style_fg(skin->colour) : solid;
    uint32_t arrow = skin->arrows[hero->at.heading];
    uint32_t badge = view->game->seats > 1 && view->columns > 1 ? (uint32_t)('1' + seat) : arrow;
    if (hero->lives == 0 && hero->hurt.ticks > 0)
        draw_cell(view, cell, solid, 'X', 'X');
    else if (hero->lives > 0 && hero->at.heading == HEADING_RIGHT)
        draw_cell(view, cell, style, badge, arrow);
    else if (hero->lives > 0)
        draw_cell(view, cell, style, arrow, badge);
    view->canvas->focus[seat] = place_of(view, cell);
}

static void draw_arena(const View *view)
{
    const SlasherState *game = view->game;
    draw_wings(view);
    for (int i = 0; i < game->pursuer_count; i++)
        draw_pursuer_tail(view, &game->pursuers[i]);
    for (int seat = 0; seat < game->seats; seat++)
        draw_wake(view, &game->heroes[seat], &skins[seat]);
    for (int seat = 0; seat < game->seats; seat++)
        draw_way_ahead(view, &game->heroes[seat], &skins[seat]);
    draw_mirrors(view);
    for (int seat = 0; seat < game->seats; seat++)
        draw_points(view, &game->heroes[seat], &skins[seat]);
    draw_snitch(view);
    for (int i = 0; i < game->pursuer_count; i++)
        draw_pursuer(view, &game->pursuers[i]);
    for (int seat = 0; seat < game->seats; seat++)
        draw_hero(view, seat);
}

static void draw_score(const View *view, int seat, int x, int columns)
{
    const SlasherState *game = view->game;
    const Hero *hero = &game->heroes[seat];
    Canvas *canvas = view->canvas;
    Style own = style_fg(hero->lives > 0 ? skins[seat].colour : GREY);
    Style plain = style_fg(COLOUR_DEFAULT);
    if (game->seats > 1) {
        x = canvas_text(canvas, x, 0, plain, " ");
        x = canvas_seat_name(canvas, x, 0, own, seat, columns - SCORE_COLUMNS + 4);
        canvas_put(canvas, x++, 0, skins[seat].mark, own);
    } else {
        x = canvas_text(canvas, x, 0, plain, " Score");
    }
    x = canvas_printf(canvas, x, 0, plain, " %d ", hero->score);
    if (game->classic)
        return;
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
static int scores_width(const SlasherState *game)
{
    return max_int(game->seats * SCORE_COLUMNS, SCORE_COLUMNS + 2) + LEVEL_COLUMNS + 2;
}

static View view_of(const SlasherState *game, Canvas *canvas)
{
    int columns = game->classic ? 1 : 2;
    int spare = max_int(0, scores_width(game) - (columns * game->width + 2));
    return (View){game,
                  canvas,
                  {spare / 2 + 1, 1 + (spare > 0)},
                  columns,
                  game->tick / max_int(1, game->speed / BEATS_A_SECOND)};
}

void slasher_draw(const SlasherState *game, Canvas *canvas)
{
    View view = view_of(game, canvas);
    Point corner = {view.origin.x - 1, view.origin.y - 1};
    int width = view.columns * game->width + 2;
    int height = game->height + 2;
    canvas_reset(canvas, max_int(width, scores_width(game)), corner.y + height + 1);
    canvas_box(canvas, corner.x, corner.y, width, height, style_fg(GOLD), "┏┓┗┛━┃");
    draw_arena(&view);
    draw_score_line(&view);
    draw_time_bar(&view);
}

void slasher_draw_ghost(const SlasherState *game, int seat, Canvas *canvas)
{
    const Hero *hero = &game->heroes[seat];
    if (hero->lives == 0)
        return;
    View view = view_of(game, canvas);
    Point at = place_of(&view, mover_cell(hero->at));
    canvas_ghost_text(canvas, at.x, at.y, game->classic ? "?" : "{}", ' ');
    at = place_of(&view, mover_cell(hero->trail[0]));
    canvas_ghost_text(canvas, at.x, at.y, game->classic ? ":" : "::", ' ');
}

static bool is_blank(const Canvas *canvas, int x, int y, int length)
{
    for (int i = 0; i < length; i++)
        if (canvas_get(canvas, x + i, y).glyph != ' ')
            return false;
    return true;
}

/* On the first free row from the middle down, or else across the bottom border. */
void slasher_draw_banner(Canvas *canvas)
{
    static const char banner[] = "\\ \\ S L A S H E R / /";
    int length = (int)sizeof banner - 1;
    int x = (canvas->width - length) / 2;
    int y = canvas->height / 2 + 1;
    while (y < canvas->height - 2 && !is_blank(canvas, x, y, length))
        y++;
    canvas_text(canvas, x, y, style_fg(FLASH), banner);
}
