/* The players' ships: their guns, lives and scores. */
#include "server/games/invaders/invaders.h"

/* Without this, a held key would shred the bunker overhead in a moment. */
enum { RELOAD_TICKS = 10, RAPID_RELOAD_TICKS = 7 };
enum { TRIPLE_SPREAD = 3, EXTRA_LIFE_SCORE = 1500, NEWS_TICKS = 2 * INVADERS_HZ };

/* The clock stops between waves, when there is nothing to shoot at. */
static void run_down_power(InvadersState *game, Ship *ship)
{
    if (ship->power_ticks == 0 || game->rest_ticks > 0 || --ship->power_ticks > 0)
        return;
    ship->gear &= 1U << PICKUP_SHIELD;
    cues_add(&game->cues, CUE_MOVE, ship_seat(game, ship));
}

static void come_back(InvadersState *game, Ship *ship)
{
    ship->lives = 1;
    ship->shield_ticks = SHIELD_TICKS;
    cues_add(&game->cues, CUE_BACK, ship_seat(game, ship));
}

static void finish_exploding(InvadersState *game, Ship *ship)
{
    ship->shield_ticks = SHIELD_TICKS;
    if (ship->lives > 0)
        return;
    ship->back_ticks = game->out_ticks;
    cues_add(&game->cues, CUE_OUT, ship_seat(game, ship));
}

void ships_run_timers(InvadersState *game)
{
    for (Ship *ship = game->ships; ship < game->ships + game->seats; ship++) {
        ship->reload_ticks -= ship->reload_ticks > 0;
        ship->shield_ticks -= ship->shield_ticks > 0;
        ship->news_ticks -= ship->news_ticks > 0;
        run_down_power(game, ship);
        if (ship->back_ticks > 0 && --ship->back_ticks == 0)
            come_back(game, ship);
        if (ship->wreck_ticks > 0 && --ship->wreck_ticks == 0)
            finish_exploding(game, ship);
    }
}

static void launch(Ship *ship, int x)
{
    int slot = 0;
    while (slot < MAX_SHOTS && shot_flies(ship->shots[slot]))
        slot++;
    if (slot < MAX_SHOTS && x >= 0 && x < INVADERS_WIDTH)
        ship->shots[slot] = (Point){x, GUN_ROW};
}

static void fire(InvadersState *game, Ship *ship)
{
    ship->reload_ticks = ship_has(ship, PICKUP_RAPID) ? RAPID_RELOAD_TICKS : RELOAD_TICKS;
    launch(ship, ship->x);
    if (ship_has(ship, PICKUP_TRIPLE)) {
        launch(ship, ship->x - TRIPLE_SPREAD);
        launch(ship, ship->x + TRIPLE_SPREAD);
    }
    cues_add(&game->cues, CUE_SHOT, ship_seat(game, ship));
}

void ships_steer(InvadersState *game, Ship *ship, const SeatInput *input)
{
    for (int slot = 0; slot < MAX_SHOTS; slot++)
        ship->shots[slot].y -= shot_flies(ship->shots[slot]);
    if (!ship_in_play(ship))
        return;
    int way = input_holds(input, INVADERS_RIGHT) - input_holds(input, INVADERS_LEFT);
    ship->x = clamp_int(ship->x + way, SHIP_REACH, INVADERS_WIDTH - 1 - SHIP_REACH);
    if (input_holds(input, INVADERS_FIRE) && !ship_awaits_shot(ship) && ship->reload_ticks == 0)
        fire(game, ship);
}

bool ships_any_in_play(const InvadersState *game)
{
    for (int seat = 0; seat < game->seats; seat++)
        if (ship_in_play(&game->ships[seat]))
            return true;
    return false;
}

/* The last ship finishes exploding before the game ends. */
bool ships_have_lost(const InvadersState *game)
{
    int out = 0;
    for (int seat = 0; seat < game->seats; seat++)
        out += ship_is_out(&game->ships[seat]);
    return out == game->seats || invaders_have_landed(game);
}

int ships_back_in(const InvadersState *game, const Ship *ship)
{
    return ship->back_ticks > 0 && !ships_have_lost(game) ? ship->back_ticks : 0;
}

const Ship *ships_pick(InvadersState *game)
{
    int seat = rng_below(&game->rng, game->seats);
    for (int tries = 1; tries < game->seats && !ship_in_play(&game->ships[seat]); tries++)
        seat = (seat + 1) % game->seats;
    return &game->ships[seat];
}

bool ships_strike(InvadersState *game, Ship *ship, int phrase)
{
    int seat = ship_seat(game, ship);
    if (ship->shield_ticks > 0)
        return false;
    if (ship_has(ship, PICKUP_SHIELD)) {
        ship->gear &= ~(1U << PICKUP_SHIELD);
        ship->shield_ticks = SHIELD_TICKS;
        cues_tell(&game->cues, CUE_DANGER, seat, CUE_NOBODY, SAY_SHIELD_SPENT);
        return false;
    }
    ship->lives--;
    ship->wreck_ticks = WRECK_TICKS;
    ship->gear = 0;
    ship->power_ticks = ship->news_ticks = 0;
    cues_tell(&game->cues, CUE_HIT, seat, CUE_NOBODY, ship->lives == 1 ? SAY_LAST_SHIP : phrase);
    return true;
}

void ships_award(InvadersState *game, Ship *ship, int points)
{
    cues_add(&game->cues, CUE_SCORE, ship_seat(game, ship));
    if (ship->score < EXTRA_LIFE_SCORE && ship->score + points >= EXTRA_LIFE_SCORE) {
        ship->lives++;
        cues_tell(&game->cues, CUE_BONUS, ship_seat(game, ship), CUE_NOBODY, SAY_EXTRA_SHIP);
    }
    ship->score += points;
}

void ships_announce(InvadersState *game, Ship *ship, int news, int phrase)
{
    ship->news = news;
    ship->news_x = ship->x;
    ship->news_ticks = NEWS_TICKS;
    cues_tell(&game->cues, CUE_PICKUP, ship_seat(game, ship), CUE_NOBODY, phrase);
}

void ships_repair(InvadersState *game)
{
    for (Ship *ship = game->ships; ship < game->ships + game->seats; ship++) {
        if (ship_is_out(ship) || ship->lives >= START_LIVES)
            continue;
        ship->lives = START_LIVES;
        ships_announce(game, ship, NEWS_REPAIR, SAY_REPAIRED);
    }
}
