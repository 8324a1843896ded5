/* The blade turns the tables for a few seconds. Its holder slashes the pursuers that it touches,
 * and so do the mirrors that it drops meanwhile. The pursuers know no better, and still give chase.
 */
#include "server/games/slasher/slasher.h"

enum { LEVELS_PER_BLADE = 2, LYING_SECONDS = 10, HELD_SECONDS = 8, SLASH_POINTS = 500 };

void slasher_offer_blade(SlasherState *game)
{
    int levels = slasher_level(game) - game->rules.blade_level;
    if (levels < 0 || levels % LEVELS_PER_BLADE != 0)
        return;
    game->blade = slasher_find_place(game, game->snitch);
    game->blade_ticks = LYING_SECONDS * game->speed;
    cues_tell(&game->cues, CUE_APPEAR, CUE_NOBODY, CUE_NOBODY, SAY_BLADE);
}

static void blunt_mirrors(SlasherState *game, int seat)
{
    for (int i = 0; i < game->laid_count; i++)
        if (game->laid[i].sharp_for == seat)
            game->laid[i].sharp_for = CUE_NOBODY;
}

/* Heroes that reach it together each get one. */
void slasher_update_blades(SlasherState *game)
{
    bool taken = false;
    for (int seat = 0; seat < game->seats; seat++) {
        Hero *hero = &game->heroes[seat];
        if (hero->blade > 0 && --hero->blade == 0)
            blunt_mirrors(game, seat);
        if (game->blade_ticks && hero->lives && point_equal(mover_cell(hero->at), game->blade)) {
            hero->blade = (uint16_t)(HELD_SECONDS * game->speed);
            cues_tell(&game->cues, CUE_PICKUP, seat, CUE_NOBODY, SAY_ARMED);
            taken = true;
        }
    }
    game->blade_ticks = taken ? 0 : max_int(0, game->blade_ticks - 1);
}

static bool has_sharp_mirror(const SlasherState *game, int seat, Point cell)
{
    for (const LaidMirror *mirror = game->laid; mirror < game->laid + game->laid_count; mirror++)
        if (mirror->sharp_for == seat && mirror->x == cell.x && mirror->y == cell.y)
            return true;
    return false;
}

bool slasher_slash(SlasherState *game, Point from, Point to)
{
    bool slashed = false;
    for (int seat = 0; seat < game->seats; seat++) {
        Hero *hero = &game->heroes[seat];
        if (hero->blade == 0)
            continue;
        bool touched = slasher_touches(hero, from, to);
        if (!touched && !has_sharp_mirror(game, seat, to))
            continue;
        slasher_award(game, hero, SLASH_POINTS, to);
        cues_tell(&game->cues, CUE_SCORE, seat, CUE_NOBODY, touched ? SAY_SLASHED : SAY_TRAPPED);
        slashed = true;
    }
    return slashed;
}
