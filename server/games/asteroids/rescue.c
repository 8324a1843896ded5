/* A seat that is out of ships leaves a beacon. It comes back with one ship when a friend flies
 * there, or when the beacon's time is up. So a team has lost once all of it is out at one time. */
#include "server/games/asteroids/asteroids.h"

enum { RETURN_SHIELD_TICKS = 3 * ASTEROIDS_HZ };

bool asteroids_has_beacon(const AsteroidsState *game, const Ship *ship)
{
    if (!game->rules.has_beacons || !asteroids_is_out(ship))
        return false;
    for (const Ship *other = game->ships; other < game->ships + game->seats; other++)
        if (!asteroids_is_out(other))
            return true;
    return false;
}

/* The beacon is thrown clear, or two friends who sat together could never lose. */
void asteroids_go_out(AsteroidsState *game, Ship *ship)
{
    bool has_beacon = asteroids_has_beacon(game, ship);
    asteroids_tell(game, CUE_OUT, ship, has_beacon ? SAY_BEACON : CUE_PLAIN);
    if (has_beacon) {
        Body beacon = ship->body;
        asteroids_place_apart(game, &beacon);
        ship->body = beacon;
    }
}

static void come_back(Ship *ship)
{
    asteroids_appear(ship, ship->body.at);
    ship->lives = 1;
    ship->powers[POWER_SHIELD] = RETURN_SHIELD_TICKS;
}

void asteroids_run_beacon(AsteroidsState *game, Ship *ship)
{
    const Ship *friend = asteroids_nearest_ship(game, ship->body.at);
    if (friend &&
        asteroids_distance(friend->body.at, ship->body.at) <= BEACON_RADIUS + SHIP_RADIUS) {
        come_back(ship);
        cues_tell(&game->cues, CUE_BACK, (int)(ship - game->ships), (int)(friend - game->ships),
                  SAY_RESCUED);
    } else if (ship->age >= BEACON_TICKS) {
        come_back(ship);
        asteroids_tell(game, CUE_BACK, ship, SAY_RETURNED);
    }
}
