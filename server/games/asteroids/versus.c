/* Versus: a dogfight against the clock, with a point for each rival that is shot down. */
#include "server/games/asteroids/asteroids.h"

enum { PROTECTED_TICKS = 3 * ASTEROIDS_HZ / 2, PLACES_TRIED = 8 };
enum { VERSUS_LIVES = 99 };
_Static_assert(VERSUS_TICKS / WRECK_TICKS < VERSUS_LIVES, "nobody runs out of ships");

bool asteroids_is_prey(const AsteroidsState *game, const Ship *ship, const Ship *other)
{
    return game->versus && other != ship && other->phase == SHIP_FLYING;
}

/* The gun is cold for as long as the shield lasts, so a new ship is no weapon. */
static void protect(Ship *ship)
{
    ship->powers[POWER_SHIELD] = ship->reload = PROTECTED_TICKS;
}

/* Each seat is the same step from the one before, and so is the first from the last, round the
 * edges. So space looks the same from every start. */
void asteroids_start_rival(AsteroidsState *game, int seat)
{
    Ship *ship = &game->ships[seat];
    Point step = {SPACE_WIDTH / game->seats, SPACE_HEIGHT * (game->seats / 2) / game->seats};
    ship->body.at =
        (Point){step.x / 2 + seat * step.x, (SPACE_HEIGHT / 4 + seat * step.y) % SPACE_HEIGHT};
    ship->lives = VERSUS_LIVES;
    protect(ship);
}

/* Of a few random places, it takes the one that is furthest from a rival. */
void asteroids_respawn_rival(AsteroidsState *game, Ship *ship)
{
    Point best = {0, 0};
    int most_room = -1;
    for (int i = 0; i < PLACES_TRIED; i++) {
        Point at = asteroids_random_place(game);
        const Ship *rival = asteroids_nearest_ship(game, at);
        int room = rival ? asteroids_distance(at, rival->body.at) : 0;
        if (room > most_room) {
            most_room = room;
            best = at;
        }
    }
    asteroids_appear(ship, best);
    protect(ship);
}

/* A wreck that no rival caused is a point for each of them, so it never pays to crash. */
void asteroids_score_wreck(AsteroidsState *game, Ship *wreck)
{
    for (int turn = 0; turn < game->seats; turn++) {
        int seat = asteroids_seat_in_turn(game, turn);
        Ship *rival = &game->ships[seat];
        bool hit_it = wreck->hit_by >> seat & 1;
        if (hit_it)
            cues_tell(&game->cues, CUE_HIT, (int)(wreck - game->ships), seat, SAY_RIVAL_DOWN);
        if (hit_it || (!wreck->hit_by && rival != wreck)) {
            rival->score++;
            rival->scored_at = game->tick;
            asteroids_tell(game, CUE_SCORE, rival, CUE_PLAIN);
        }
    }
    wreck->hit_by = 0;
}

bool asteroids_time_is_up(const AsteroidsState *game)
{
    return game->versus && game->tick >= VERSUS_TICKS;
}

/* Of equal scores, the one that was reached first wins. */
ContestVerdict asteroids_verdict(const AsteroidsState *game)
{
    ContestStanding standings[ASTEROIDS_SEATS];
    for (int seat = 0; seat < game->seats; seat++)
        standings[seat] =
            (ContestStanding){{game->ships[seat].score, -game->ships[seat].scored_at}};
    return contest_judge(standings, game->seats, game->rng.state);
}
