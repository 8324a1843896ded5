/* The mothership patrols above its escort, and drops bombs in threes. */
#include "server/games/invaders/invaders.h"

/* Its health is shown in the row above it. */
enum { PATROL_ROW = FLEET_ROW + 1, TICKS_PER_CELL = 4, ALONE_TICKS_PER_CELL = 2 };
enum { FIRST_WAIT = 120, WAIT_CHANGE = -4, LEAST_WAIT = 60, AIMING_TICKS = 20 };

void mothership_arrive(Mothership *mothership, int health)
{
    *mothership = (Mothership){.at = {INVADERS_WIDTH / 2, PATROL_ROW},
                               .direction = -1,
                               .health = health,
                               .salvo_wait = FIRST_WAIT};
}

/* Like the fleet, it holds its fire when it is too low to dodge. */
bool mothership_is_aiming(const Mothership *mothership)
{
    return mothership->salvo_wait <= AIMING_TICKS && mothership->at.y + ALIEN_HEIGHT < BUNKER_ROW;
}

/* The bombs fall far enough apart for a ship to stand between them. */
Point mothership_hatch(const Mothership *mothership, int bomb)
{
    return (Point){mothership->at.x + (bomb - 1) * MOTHERSHIP_REACH,
                   mothership->at.y + ALIEN_HEIGHT};
}

bool mothership_has_landed(const Mothership *mothership)
{
    return mothership->health > 0 && mothership->at.y >= GUN_ROW;
}

/* Once its escort is gone, it hurries, and comes down a row at each edge. */
static void patrol(InvadersState *game, Mothership *mothership)
{
    bool alone = game->fleet.living == 0;
    if (game->tick % (alone ? ALONE_TICKS_PER_CELL : TICKS_PER_CELL) != 0)
        return;
    int ahead = mothership->at.x + mothership->direction * (MOTHERSHIP_REACH + 1);
    if (ahead >= 0 && ahead < INVADERS_WIDTH) {
        mothership->at.x += mothership->direction;
    } else {
        mothership->direction = -mothership->direction;
        mothership->at.y += alone;
    }
    for (int part = 0; part < MOTHERSHIP_PARTS; part++)
        bunkers_trample_under(game, mothership_part(mothership, part));
    if (mothership_has_landed(mothership))
        cues_tell(&game->cues, CUE_DANGER, CUE_NOBODY, CUE_NOBODY, SAY_LANDED);
}

static void drop_salvo(InvadersState *game, Mothership *mothership)
{
    mothership->salvo_wait = invaders_scale(game->level, FIRST_WAIT, WAIT_CHANGE, LEAST_WAIT);
    for (int bomb = 0; bomb < BOMB_SET; bomb++)
        game->bombs[FLEET_BOMBS + bomb] =
            (Missile){.at = mothership_hatch(mothership, bomb), .flying = true};
    cues_add(&game->cues, CUE_SHOT, CUE_NOBODY);
}

void mothership_step(InvadersState *game)
{
    Mothership *mothership = &game->mothership;
    if (mothership->health == 0)
        return;
    mothership->salvo_wait -= mothership->salvo_wait > 0;
    if (!mothership_is_aiming(mothership))
        patrol(game, mothership);
    else if (mothership->salvo_wait == 0)
        drop_salvo(game, mothership);
}
