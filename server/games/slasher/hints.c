/* Where each key would send a hero: a dashed line along that way, with the key at its end.
 *
 * The line shows the direction, so it has no arrowhead. The key is drawn as a cap in brackets, with
 * its arrow for a keyboard and its mirror for a phone's buttons. A bare arrow would be taken for a
 * direction, and "L" and "R" for the keys `l` and `r`, which do other things. */
#include "server/games/slasher/view.h"

#include <stdio.h>

enum { CAP_COLUMNS = 4, MOST_CAPS = SLASHER_SEATS * MIRROR_NONE };

static const char *const caps[] = {[MIRROR_BACK] = "[←\\]", [MIRROR_FORWARD] = "[/→]"};

typedef struct {
    Turn turn;
    int step; /* of the turn's path, where the cap is */
    Point at; /* of the cap's first column, on the canvas */
    int seat;
    Mirror key;
} Hint;

typedef struct {
    int count;
    Hint list[MOST_CAPS];
} Hints;

/* Whether the cell has something that must stay in sight. */
static bool is_taken(const SlasherState *game, Point cell)
{
    if (!point_within(cell, game->width, game->height) ||
        slasher_mirror(game, cell) != MIRROR_NONE || point_equal(cell, game->snitch) ||
        (game->blade_ticks > 0 && point_equal(cell, game->blade)))
        return true;
    for (int i = 0; i < game->pursuer_count; i++)
        if (point_equal(cell, mover_cell(game->pursuers[i].at)))
            return true;
    for (const Hero *hero = game->heroes; hero < game->heroes + game->seats; hero++) {
        Point own = mover_cell(hero->at);
        if ((hero->lives > 0 || hero->hurt.ticks > 0) &&
            (point_equal(cell, own) || point_equal(cell, heading_step(own, hero->at.heading))))
            return true;
        if (hero->back_in > 0 && point_equal(cell, mover_cell(hero->home)))
            return true;
    }
    return false;
}

static bool cap_fits(const View *view, const Hints *others, Point at)
{
    if (at.x < view->origin.x)
        return false;
    int first = (at.x - view->origin.x) / view->columns;
    int last = (at.x - view->origin.x + CAP_COLUMNS - 1) / view->columns;
    for (int x = first; x <= last; x++)
        if (is_taken(view->game, (Point){x, at.y - view->origin.y}))
            return false;
    for (const Hint *other = others->list; other < others->list + others->count; other++)
        if (other->at.y == at.y && abs(other->at.x - at.x) < CAP_COLUMNS)
            return false;
    return true;
}

/* Sideways, a cap takes up most of a short line. In a contest lines are short all the same, against
 * clutter, except before the start, when clients write "YOU" above the hero. */
static bool needs_long_line(const SlasherState *game, const Hint *hint)
{
    return game->seats > 1 ? game->tick == 0 : hint->turn.start.heading <= HEADING_RIGHT;
}

/* A cap is best two or three cells along the path, and centred. It gives way to anything. */
static bool place_cap(const View *view, const Hints *others, Hint *hint)
{
    static const int orders[][SLASHER_TURN_PATH] = {{1, 2, 0, 3, 4, 5}, {2, 1, 3, 0, 4, 5}};
    static const int shifts[] = {-1, 0, -2};
    const int *steps = orders[needs_long_line(view->game, hint)];
    for (int i = 0; i < SLASHER_TURN_PATH; i++) {
        hint->step = steps[i];
        Point place = place_of(view, mover_cell(hint->turn.path[hint->step]));
        for (int j = 0; j < COUNT_OF(shifts); j++) {
            hint->at = (Point){place.x + shifts[j], place.y};
            if (cap_fits(view, others, hint->at))
                return true;
        }
    }
    return false;
}

/* Where seats have names, one without is the autopilot's, which needs no hints. */
static bool needs_hints(const View *view, int seat)
{
    const SlasherState *game = view->game;
    const char *const *names = view->canvas->names;
    if (game->heroes[seat].lives == 0)
        return false;
    return game->seats == 1 || (slasher_ticks_left(game) > 0 && (!names || names[seat]));
}

static Hints plan_hints(const View *view)
{
    Hints hints = {0};
    for (int seat = 0; seat < view->game->seats; seat++) {
        for (Mirror key = MIRROR_BACK; key < MIRROR_NONE && needs_hints(view, seat); key++) {
            Hint hint = {slasher_foresee_turn(view->game, seat, key), .seat = seat, .key = key};
            if (place_cap(view, &hints, &hint))
                hints.list[hints.count++] = hint;
        }
    }
    return hints;
}

static void draw_line(const View *view, const Hint *hint)
{
    Style style = style_fg(slasher_skins[hint->seat].colour);
    for (int i = 0; i < hint->step; i++) {
        Mover at = hint->turn.path[i];
        uint32_t dash = at.heading <= HEADING_RIGHT ? U'╌' : U'╎';
        if (!is_taken(view->game, mover_cell(at)))
            draw_cell(view, mover_cell(at), style, dash, dash);
    }
}

void slasher_draw_hints(const View *view)
{
    Hints hints = plan_hints(view);
    for (int i = 0; i < hints.count; i++)
        draw_line(view, &hints.list[i]);
    for (const Hint *hint = hints.list; hint < hints.list + hints.count; hint++) {
        int colour = view->game->seats > 1 ? slasher_skins[hint->seat].colour : COLOUR_DEFAULT;
        canvas_text(view->canvas, hint->at.x, hint->at.y, style_fg(colour), caps[hint->key]);
    }
}

/* On the side that is nearer the middle of the board. */
void slasher_explain_hints(const View *view)
{
    Hints hints = plan_hints(view);
    for (const Hint *hint = hints.list; hint < hints.list + hints.count; hint++) {
        char text[GAME_TEXT_SIZE];
        int length =
            snprintf(text, sizeof text, "turns %s", heading_name(hint->turn.start.heading));
        Point at = hint->at;
        at.x += at.x < view->canvas->width / 2 ? CAP_COLUMNS + 1 : -length - 1;
        slasher_draw_if_blank(view->canvas, at, style_fg(COLOUR_DEFAULT), text);
    }
}
