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

/* In a pair, each ship leans to its own side. */
static void consider(const InvadersState *game, int seat, Target target, Target *best)
{
    if (target.x < SHIP_REACH || target.x >= INVADERS_WIDTH - SHIP_REACH)
        return;
    target.cost += abs(target.x - game->ships[seat].x) + COVER_COST * is_covered(game, target.x);
    target.cost += (game->seats - 1) * abs(target.x - ship_home(game, seat)) / 2;
    if (target.cost < best->cost)
        *best = target;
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

static bool is_safe(const InvadersState *game, int from, int to)
{
    for (int slot = 0; slot < MAX_BOMBS; slot++) {
        const Missile *bomb = &game->bombs[slot];
        bool stopped = bomb->at.y < BUNKER_ROW && is_covered(game, bomb->at.x);
        if (bomb->flying && bomb->at.y >= SIGHT_ROW && !stopped &&
            meets(bomb, bombs_speed(game->level), from, to))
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
    if ((game->tick + seat * LAPSE_EVERY / 2) % LAPSE_EVERY >= LAPSE_EVERY - LAPSE_TICKS)
        return;
    Target target = choose_target(game, seat);
    /* With a shot on its way, a small correction can wait: the target may be about to go. */
    bool waits = ship->shot.flying && abs(target.x - ship->x) <= ALIEN_REACH;
    int goal = safe_place_near(game, ship->x, waits ? ship->x : target.x);
    if (goal != ship->x)
        input_hold(input, goal < ship->x ? INVADERS_LEFT : INVADERS_RIGHT);
    if (game->fleet.living > 0 && clamp_int(goal, ship->x - 1, ship->x + 1) == target.x)
        input_hold(input, INVADERS_FIRE);
}
