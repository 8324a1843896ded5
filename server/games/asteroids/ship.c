/* A seat's ship: flying it, hyperspace, and the wait for the next one. */
#include "server/games/asteroids/asteroids.h"

#include <stdlib.h>

enum { START_LIVES = 3 };
enum { ACCELERATION = 15, TOP_SPEED = 7 * DOT / 4, DRAG = 64 };
enum { JUMPS_PER_MISHAP = 8 };
/* A spot is clear if nothing will come this near it for this long. */
enum { CLEAR_RADIUS = 8 * DOT, CLEAR_TICKS = 45, HOME_PATIENCE = 45, HOME_SPACING = 24 * DOT };

static Point home_of(const AsteroidsState *game, int seat)
{
    return (Point){(SPACE_WIDTH + (2 * seat + 1 - game->seats) * HOME_SPACING) / 2,
                   SPACE_HEIGHT / 2};
}

void asteroids_start_ship(AsteroidsState *game, int seat)
{
    Ship *ship = &game->ships[seat];
    asteroids_appear(ship, home_of(game, seat));
    ship->body.radius = SHIP_RADIUS;
    ship->lives = START_LIVES;
    ship->age = ARRIVAL_TICKS;
    if (game->versus)
        asteroids_start_rival(game, seat);
}

void asteroids_wreck_ship(AsteroidsState *game, Ship *ship, int phrase)
{
    asteroids_tell(game, CUE_HIT, ship, phrase);
    asteroids_enter_phase(ship, SHIP_WRECKED);
    memset(ship->powers, 0, sizeof ship->powers);
    ship->lives--;
    if (game->versus)
        asteroids_score_wreck(game, ship);
}

/* Slow at first, so that a tap aims finely and a hold still swings round fast. */
int asteroids_turn_rate(const AsteroidsState *game, int ticks)
{
    return game->rules.turn_rates[min_int(ticks, TURN_RATES - 1)];
}

static void turn(const AsteroidsState *game, Ship *ship, int way)
{
    if (ship->spin * way <= 0)
        ship->spin = 0;
    ship->angle = (uint8_t)(ship->angle + way * asteroids_turn_rate(game, abs(ship->spin)));
    ship->spin += way;
}

/* Rounding towards zero brings a coasting ship to a true stop. */
static void accelerate(Ship *ship)
{
    Point velocity = ship->body.velocity;
    if (ship->thrusting)
        velocity = fixed_add(velocity, fixed_polar(ACCELERATION, ship->angle));
    velocity = fixed_scale(velocity, DRAG - 1, DRAG);
    int speed = fixed_length(velocity);
    ship->body.velocity = speed > TOP_SPEED ? fixed_scale(velocity, TOP_SPEED, speed) : velocity;
}

static void fly(AsteroidsState *game, Ship *ship, const SeatInput *input)
{
    for (int i = 0; i < input->tap_count; i++) {
        if (input->taps[i] == HYPERSPACE) {
            asteroids_enter_phase(ship, SHIP_JUMPING);
            asteroids_tell(game, CUE_MOVE, ship, SAY_JUMP);
            ship->body.at = asteroids_random_place(game);
            return;
        }
    }
    turn(game, ship, input_holds(input, TURN_RIGHT) - input_holds(input, TURN_LEFT));
    ship->thrusting = input_holds(input, THRUST);
    accelerate(ship);
    if (input_holds(input, FIRE))
        asteroids_fire(game, ship);
}

static void end_jump(AsteroidsState *game, Ship *ship)
{
    if (ship->powers[POWER_SHIELD] == 0 && rng_below(&game->rng, JUMPS_PER_MISHAP) == 0) {
        asteroids_wreck_ship(game, ship, SAY_BAD_JUMP);
        return;
    }
    asteroids_enter_phase(ship, SHIP_FLYING);
    ship->age = ARRIVAL_TICKS; /* the jump has already shown where */
}

static void clear_wreck(AsteroidsState *game, Ship *ship)
{
    asteroids_enter_phase(ship, SHIP_WAITING);
    if (game->versus)
        asteroids_respawn_rival(game, ship);
    else if (ship->lives == 0)
        asteroids_go_out(game, ship);
}

/* Slow rocks can block home for a long time, so after a while anywhere clear will do. */
static void seek_clear_spot(AsteroidsState *game, int seat)
{
    Ship *ship = &game->ships[seat];
    Body spot = {.radius = CLEAR_RADIUS};
    spot.at = ship->age <= HOME_PATIENCE ? home_of(game, seat) : asteroids_random_place(game);
    if (asteroids_danger(game, &spot, CLEAR_TICKS) == NEVER)
        asteroids_appear(ship, spot.at);
}

void asteroids_run_ship(AsteroidsState *game, int seat, const SeatInput *input)
{
    Ship *ship = &game->ships[seat];
    ship->age++;
    if (ship->reload > 0)
        ship->reload--;
    for (int power = 0; power < POWERS; power++)
        if (ship->powers[power] > 0)
            ship->powers[power]--;
    if (ship->phase == SHIP_FLYING)
        fly(game, ship, input);
    else if (ship->phase == SHIP_JUMPING && ship->age >= JUMP_TICKS)
        end_jump(game, ship);
    else if (ship->phase == SHIP_WRECKED && ship->age >= WRECK_TICKS)
        clear_wreck(game, ship);
    else if (ship->phase == SHIP_WAITING && ship->lives > 0)
        seek_clear_spot(game, seat);
    else if (asteroids_has_beacon(game, ship))
        asteroids_run_beacon(game, ship);
}
