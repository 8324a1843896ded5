/* The autopilot. It leads the handiest alien, and goes as near under it as the bombs allow. */
#include "server/games/invaders/invaders.h"

#include <limits.h>
#include <stdlib.h>

/* It notices a bomb only from this row down. */
enum { SIGHT_ROW = 16, LONGEST_DODGE = 8 };
/* Now and then its hands leave the keys, which is what gets it killed in the end. */
enum { LAPSE_EVERY = 67, LAPSE_TICKS = 18 };
/* How a target is judged, in columns of travel. */
enum { ROW_COST = 3, COVER_COST = 12, SAUCER_COST = 30, SAUCER_LEAD = 6 };
enum { DIVER_COST = 10, MOTHERSHIP_COST = 35, MOTHERSHIP_LEAD = 4, PICKUP_COST = -15 };
/* It goes for a pickup from this row down, and gives up on a diver so long before the crash. */
enum { PICKUP_ROW = 15, DIVER_ALARM_TICKS = 26 };

/* Where the fleet will be when a shot fired now gets to each rank. */
typedef struct {
    Fleet at_rank[FLEET_ROWS];
} Forecast;

typedef struct {
    int x, cost;
} Target;

static Forecast forecast_fleet(const InvadersState *game)
{
    Forecast forecast;
    Fleet fleet = game->fleet;
    int shot_row = GUN_ROW;
    for (int rank = FLEET_ROWS - 1; rank >= 0; rank--) {
        for (; shot_row >= fleet_place(&fleet, 0, rank).y + ALIEN_HEIGHT; shot_row--)
            fleet_march(&fleet, game->level);
        forecast.at_rank[rank] = fleet;
    }
    return forecast;
}

static bool is_covered(const InvadersState *game, int x)
{
    return bunkers_cover(game, (Point){x, BUNKER_ROW}) ||
           bunkers_cover(game, (Point){x, BUNKER_ROW + 1});
}

/* In a team, each ship leans to its own side. */
static void consider(const InvadersState *game, int seat, Target target, Target *best)
{
    if (target.x < SHIP_REACH || target.x >= INVADERS_WIDTH - SHIP_REACH)
        return;
    target.cost += abs(target.x - game->ships[seat].x) + COVER_COST * is_covered(game, target.x);
    target.cost += (game->seats > 1) * abs(target.x - ship_home(game, seat)) / 2;
    if (target.cost < best->cost)
        *best = target;
}

static void consider_extras(const InvadersState *game, int seat, Target *best)
{
    for (const Diver *diver = game->divers; diver < game->divers + MAX_DIVERS; diver++)
        if (diver->ticks > DIVER_ALARM_TICKS && diver->ticks < DIVE_TICKS)
            consider(game, seat, (Target){diver->target, DIVER_COST}, best);
    for (const Pickup *pickup = game->pickups; pickup < game->pickups + MAX_PICKUPS; pickup++) {
        int x = clamp_int(game->ships[seat].x, pickup->at.x - PICKUP_REACH,
                          pickup->at.x + PICKUP_REACH);
        if (pickup->ticks > 0 && pickup->at.y >= PICKUP_ROW)
            consider(game, seat, (Target){x, PICKUP_COST}, best);
    }
    const Mothership *mothership = &game->mothership;
    int ahead = mothership->at.x + MOTHERSHIP_LEAD * mothership->direction;
    for (int x = ahead - ALIEN_REACH; x <= ahead + ALIEN_REACH && mothership->health > 0; x++)
        consider(game, seat, (Target){x, MOTHERSHIP_COST}, best);
}

static Target choose_target(const InvadersState *game, int seat)
{
    Target best = {ship_home(game, seat), INT_MAX};
    Forecast forecast = forecast_fleet(game);
    for (int column = 0; column < FLEET_COLUMNS; column++) {
        int rank = fleet_front(&game->fleet, column);
        if (rank < 0)
            continue;
        Point place = fleet_place(&forecast.at_rank[rank], column, rank);
        for (int x = place.x - 1; x <= place.x + 1; x++)
            consider(game, seat, (Target){x, ROW_COST * (GUN_ROW - place.y)}, &best);
    }
    const Saucer *saucer = &game->saucer;
    int ahead = saucer->x + SAUCER_LEAD * saucer->direction;
    if (saucer->direction != 0)
        consider(game, seat, (Target){ahead, SAUCER_COST}, &best);
    consider_extras(game, seat, &best);
    return best;
}

/* Would a ship that goes from `from` to `to`, and waits there, meet this bomb? */
static bool meets(const Missile *bomb, int speed, int from, int to)
{
    int arrives = ((GUN_ROW - bomb->at.y) * FULL_EFFORT - bomb->effort) / speed;
    int leaves = ((INVADERS_HEIGHT - bomb->at.y) * FULL_EFFORT - bomb->effort) / speed + 1;
    for (int tick = max_int(1, arrives); tick <= leaves; tick++)
        if (abs(clamp_int(to, from - tick, from + tick) - bomb->at.x) <= SHIP_REACH)
            return true;
    return false;
}

static bool is_dived_on(const Diver *diver, int from, int to)
{
    int x = clamp_int(to, from - diver->ticks, from + diver->ticks);
    return diver->ticks > 0 && diver->ticks <= DIVER_ALARM_TICKS &&
           abs(x - diver->target) <= SHIP_REACH + ALIEN_REACH;
}

static bool is_safe(const InvadersState *game, int from, int to)
{
    for (int i = 0; i < MAX_DIVERS; i++)
        if (is_dived_on(&game->divers[i], from, to))
            return false;
    for (int slot = 0; slot < MAX_BOMBS; slot++) {
        const Missile *bomb = &game->bombs[slot];
        bool stopped = bomb->at.y < BUNKER_ROW && is_covered(game, bomb->at.x);
        if (bomb->flying && bomb->at.y >= SIGHT_ROW && !stopped &&
            meets(bomb, bombs_speed(game->wave.bomb_level), from, to))
            return false;
    }
    return true;
}

static int safe_place_near(const InvadersState *game, int from, int wanted)
{
    int best = from;
    int least = INT_MAX;
    int last = min_int(from + LONGEST_DODGE, INVADERS_WIDTH - 1 - SHIP_REACH);
    for (int x = max_int(from - LONGEST_DODGE, SHIP_REACH); x <= last; x++) {
        int cost = 2 * abs(x - wanted) + abs(x - from);
        if (cost < least && is_safe(game, from, x)) {
            best = x;
            least = cost;
        }
    }
    return best;
}

void invaders_pilot(const InvadersState *game, int seat, SeatInput *input)
{
    const Ship *ship = &game->ships[seat];
    if ((game->tick + seat * LAPSE_EVERY / game->seats) % LAPSE_EVERY >= LAPSE_EVERY - LAPSE_TICKS)
        return;
    Target target = choose_target(game, seat);
    /* With a shot on its way, a small correction can wait: the target may be about to go. */
    bool waits = ship_awaits_shot(ship) && abs(target.x - ship->x) <= ALIEN_REACH;
    int goal = safe_place_near(game, ship->x, waits ? ship->x : target.x);
    if (goal != ship->x)
        input_hold(input, goal < ship->x ? INVADERS_LEFT : INVADERS_RIGHT);
    int next = clamp_int(goal, ship->x - 1, ship->x + 1);
    bool sprays = ship_has(ship, PICKUP_RAPID) && !is_covered(game, next);
    if (!waves_is_cleared(game) && (next == target.x || sprays))
        input_hold(input, INVADERS_FIRE);
}
