/* Slasher's picture: the arena here, with hints.c on it and status.c round it. Things are drawn in
 * rising order of importance, so that a spark never hides a mirror or a pursuer. */
#include "server/games/slasher/view.h"

#include <stdio.h>

enum { BEATS_A_SECOND = 6, FLASH_TICKS = 2, BURST_RADIUS = 3, ADVICE_GAP = 4 };

static uint32_t glyph_of_mirror(const SlasherState *game, Point cell)
{
    return (game->classic ? U"\\/" : U"╲╱")[slasher_mirror(game, cell)];
}

static inline void draw_mirror(const View *view, Point cell, Style style)
{
    if (slasher_mirror(view->game, cell) == MIRROR_NONE)
        return;
    uint32_t glyph = glyph_of_mirror(view->game, cell);
    draw_cell(view, cell, style, glyph, glyph);
}

/* A cracked mirror has lost a half, and a sharp one has a blade there instead. */
static void draw_laid_mirrors(const View *view)
{
    const SlasherState *game = view->game;
    int cracked = slasher_count_cracked(game);
    for (int i = 0; i < game->laid_count; i++) {
        LaidMirror laid = game->laid[i];
        Point cell = {laid.x, laid.y};
        if (laid.sharp_for != CUE_NOBODY)
            draw_cell(view, cell, style_fg(slasher_skins[laid.sharp_for].colour),
                      glyph_of_mirror(game, cell), U'◆');
        else if (i < cracked)
            draw_cell(view, cell, style_fg(CRACKED), glyph_of_mirror(game, cell), U'·');
    }
}

/* A mirror flashes as whatever hit it moves off. */
static void draw_mirrors(const View *view)
{
    const SlasherState *game = view->game;
    Point cells[SLASHER_MAX_CELLS];
    int count = slasher_list_mirrors(game, cells);
    for (int i = 0; i < count; i++)
        draw_mirror(view, cells[i], style_fg(BLUE));
    draw_laid_mirrors(view);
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

/* Whatever has that many ticks left flickers for the last of them. */
static bool is_flickering(const View *view, int ticks)
{
    return ticks <= SLASHER_RESTLESS_SECONDS * view->game->speed && view->beat % 2;
}

static bool shows_blade(const View *view, const Hero *hero)
{
    return hero->blade > 0 && !is_flickering(view, hero->blade);
}

/* An arrowhead in the next cell shows where the hero is going, and where a mirror would land. A
 * blade is held there too. */
static void draw_way_ahead(const View *view, const Hero *hero, const Skin *skin)
{
    static const uint32_t arrows[HEADING_COUNT] = U"<>^v";
    Heading way = hero->at.heading;
    Point cell = heading_step(mover_cell(hero->at), way);
    if (shows_blade(view, hero))
        draw_cell(view, cell, style_on(INK, STEEL), way == HEADING_LEFT ? arrows[way] : U'◆',
                  way == HEADING_LEFT ? U'◆' : arrows[way]);
    else if (hero->lives > 0)
        draw_cell(view, cell, style_fg(skin->colour), arrows[way], arrows[way]);
}

/* Under that cell, or over it on the bottom row. */
static void draw_caption(const View *view, Point cell, int colour, const char *text)
{
    const SlasherState *game = view->game;
    Point at = place_of(view, (Point){cell.x, cell.y + (cell.y < game->height - 1 ? 1 : -1)});
    int length = (int)strlen(text);
    int last = view->origin.x + view->columns * game->width - length;
    canvas_text(view->canvas, clamp_int(at.x + 1 - length / 2, view->origin.x, last), at.y,
                style_fg(colour), text);
}

/* The words for what is new, and a countdown where a hero that is out will come back. */
static void draw_captions(const View *view)
{
    const SlasherState *game = view->game;
    if (game->snitch_flies)
        draw_caption(view, game->snitch, GLINT, "x2");
    if (game->blade_ticks > 0)
        draw_caption(view, game->blade, STEEL, "blade");
    for (int seat = 0; seat < game->seats; seat++) {
        const Hero *hero = &game->heroes[seat];
        if (!is_coming_back(game, hero))
            continue;
        char text[GAME_TEXT_SIZE];
        snprintf(text, sizeof text, "back in %d", seconds_of(view, hero->back_in));
        draw_caption(view, mover_cell(hero->home), slasher_skins[seat].colour, text);
    }
}

static void draw_blade(const View *view)
{
    const SlasherState *game = view->game;
    Style style = is_flickering(view, game->blade_ticks) ? style_fg(STEEL) : style_on(INK, STEEL);
    if (game->blade_ticks > 0)
        draw_cell(view, game->blade, style, U'◆', U'◆');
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
    Style style = style_on(INK, view->beat / 2 % 2 ? GLINT : SHINE);
    if (is_flickering(view, game->snitch_ticks))
        style = style_fg(GOLD);
    draw_cell(view, game->snitch, style, game->classic ? U'●' : '(', ')');
}

static void draw_pursuer_tail(const View *view, const Pursuer *pursuer)
{
    draw_cell(view, mover_cell(pursuer->behind), style_fg(PURPLE), U'░', U'░');
}

/* One that can hurt nobody is drawn hollow. */
static void draw_pursuer(const View *view, const Pursuer *pursuer)
{
    Point cell = mover_cell(pursuer->at);
    if (pursuer->warning > 0)
        draw_cell(view, cell, view->beat % 2 ? style_on(WHITE, ANGRY) : style_fg(ANGRY), '!', '!');
    else if (view->game->seats == 1 && shows_blade(view, view->game->heroes))
        draw_cell(view, cell, style_fg(STEEL), 'o', 'o');
    else if (slasher_is_charging(view->game, pursuer))
        draw_cell(view, cell, style_on(WHITE, ANGRY), 'O', 'O');
    else
        draw_cell(view, cell, style_on(WHITE, PURPLE), 'o', 'o');
}

/* It blinks while shielded. Among friends, it carries its seat's number. One that is out waits,
 * greyed, where it will come back. */
static void draw_hero(const View *view, int seat)
{
    const Hero *hero = &view->game->heroes[seat];
    const Skin *skin = &slasher_skins[seat];
    bool waits = is_coming_back(view->game, hero) && hero->hurt.ticks == 0;
    Mover at = waits ? hero->home : hero->at;
    Point cell = mover_cell(at);
    Style solid = style_on(INK, skin->colour);
    Style style = hero->shield > 0 && view->beat % 2 ? style_fg(skin->colour) : solid;
    uint32_t arrow = skin->arrows[at.heading];
    uint32_t badge = view->game->seats > 1 && view->columns > 1 ? (uint32_t)('1' + seat) : arrow;
    bool rightwards = at.heading == HEADING_RIGHT;
    uint32_t left = rightwards ? badge : arrow;
    uint32_t right = rightwards ? arrow : badge;
    if (hero->lives > 0)
        draw_cell(view, cell, style, left, right);
    else if (hero->hurt.ticks > 0)
        draw_cell(view, cell, solid, 'X', 'X');
    else if (waits && slasher_is_blank(view->canvas, place_of(view, cell), view->columns))
        draw_cell(view, cell, style_fg(GREY), left, right);
    view->canvas->focus[seat] = place_of(view, cell);
}

static void draw_arena(const View *view)
{
    const SlasherState *game = view->game;
    draw_wings(view);
    draw_captions(view);
    for (int i = 0; i < game->pursuer_count; i++)
        draw_pursuer_tail(view, &game->pursuers[i]);
    for (int seat = 0; seat < game->seats; seat++)
        draw_wake(view, &game->heroes[seat], &slasher_skins[seat]);
    for (int seat = 0; seat < game->seats; seat++)
        draw_way_ahead(view, &game->heroes[seat], &slasher_skins[seat]);
    draw_mirrors(view);
    for (int seat = 0; seat < game->seats; seat++)
        draw_points(view, &game->heroes[seat], &slasher_skins[seat]);
    if (game->rules.shows_turns)
        slasher_draw_hints(view);
    draw_blade(view);
    draw_snitch(view);
    for (int i = 0; i < game->pursuer_count; i++)
        draw_pursuer(view, &game->pursuers[i]);
    for (int seat = 0; seat < game->seats; seat++)
        draw_hero(view, seat);
}

static View view_of(const SlasherState *game, Canvas *canvas)
{
    int columns = game->classic ? 1 : 2;
    int spare = max_int(0, slasher_scores_width(game) - (columns * game->width + 2));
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
    canvas_reset(canvas, max_int(width, slasher_scores_width(game)), corner.y + height + 1);
    canvas_box(canvas, corner.x, corner.y, width, height, style_fg(GOLD), "┏┓┗┛━┃");
    draw_arena(&view);
    slasher_draw_status(&view);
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

/* Centred, on the first free row from `y` down. Returns that row, or else the bottom border's. */
static int draw_on_free_row(Canvas *canvas, int y, Style style, const char *text)
{
    int x = (canvas->width - (int)strlen(text)) / 2;
    while (y < canvas->height - 2 && !slasher_draw_if_blank(canvas, (Point){x, y}, style, text))
        y++;
    return y;
}

void slasher_draw_ready(const SlasherState *game, Canvas *canvas)
{
    static const char banner[] = "\\ \\ S L A S H E R / /";
    View view = view_of(game, canvas);
    if (game->rules.shows_turns)
        slasher_explain_hints(&view);
    int y = draw_on_free_row(canvas, canvas->height / 2 + 1, style_fg(FLASH), banner);
    if (y == canvas->height - 2 && !slasher_is_timed(game))
        canvas_text_centred(canvas, y, style_fg(FLASH), banner);
    if (game->rules.shows_turns && game->seats == 1)
        draw_on_free_row(canvas, y + ADVICE_GAP, style_fg(GREY),
                         "each key is shown on the side that it turns you to");
}
