/* The heroes: where they start, what their keys do, and what they gain and lose. */
#include "server/games/slasher/slasher.h"

enum { START_ROW = 2, CLASSIC_COLUMN = 40, CLASSIC_SEAT_GAP = 2 };
enum { SHIELD_SECONDS = 2, BACK_SECONDS = 8, POINTS_PER_LIFE = 20000 };

/* Even places are on the left, with a long run before the first wall, and odd ones on the right. */
static Mover place_in_row(const SlasherState *game, int place, int y)
{
    int margin = game->width / 8;
    if (place % 2 == 0)
        return mover_at((Point){margin, y}, HEADING_RIGHT);
    return mover_at((Point){game->width - 1 - margin, y}, HEADING_LEFT);
}

/* A timed contest's places are mirror images, and the first two are opposite. Otherwise each has a
 * row of its own. */
static Mover starting_place(const SlasherState *game, int place)
{
    if (game->classic) {
        int x = min_int(CLASSIC_COLUMN, game->width - 1) - CLASSIC_SEAT_GAP * place;
        return mover_at((Point){x, START_ROW}, HEADING_DOWN);
    }
    if (!slasher_is_timed(game))
        return place_in_row(game, place, (2 * place + 1) * game->height / (2 * game->seats));
    int margin = game->height / 4;
    return place_in_row(game, place, place == 1 || place == 2 ? game->height - 1 - margin : margin);
}

static void start_at_home(Hero *hero)
{
    hero->lives = SLASHER_LIVES;
    hero->key_count = 0;
    hero->at = hero->home;
    for (int i = 0; i < SLASHER_TRAIL; i++)
        hero->trail[i] = hero->at;
}

/* Seats are otherwise taken in order. In a timed contest none may gain by its number, whether in
 * its starting place, when two mirrors land in one cell, or when a pursuer has a choice. */
static void draw_first_seat(SlasherState *game)
{
    if (slasher_is_timed(game))
        game->first_seat = (uint8_t)rng_below(&game->rng, game->seats);
}

void slasher_place_heroes(SlasherState *game)
{
    draw_first_seat(game);
    for (int place = 0; place < game->seats; place++) {
        Hero *hero = &game->heroes[slasher_seat_in_turn(game, place)];
        hero->home = starting_place(game, place);
        start_at_home(hero);
    }
}

static void raise_shield(const SlasherState *game, Hero *hero)
{
    hero->shield = (uint8_t)slasher_at_least(game, SHIELD_SECONDS);
}

static void run_timers(SlasherState *game, Hero *hero)
{
    uint8_t *timers[] = {&hero->shield, &hero->caught.ticks, &hero->hurt.ticks};
    for (int i = 0; i < COUNT_OF(timers); i++)
        if (*timers[i] > 0)
            --*timers[i];
    if (hero->back_in > 0 && --hero->back_in == 0) {
        start_at_home(hero);
        raise_shield(game, hero);
        cues_add(&game->cues, CUE_BACK, slasher_seat(game, hero));
    }
}

static void queue_keys(Hero *hero, const SeatInput *input)
{
    for (int i = 0; i < input->tap_count && hero->key_count < SLASHER_MAX_KEYS; i++)
        if (input->taps[i] < MIRROR_NONE)
            hero->keys[hero->key_count++] = input->taps[i];
}

static void use_key(SlasherState *game, int seat)
{
    Hero *hero = &game->heroes[seat];
    if (hero->key_count == 0)
        return;
    slasher_drop_mirror(game, seat, hero->keys[0]);
    cues_add(&game->cues, CUE_SHOT, seat);
    hero->key_count--;
    memmove(hero->keys, hero->keys + 1, hero->key_count);
}

static void move_hero(const SlasherState *game, Hero *hero)
{
    memmove(hero->trail + 1, hero->trail, (SLASHER_TRAIL - 1) * sizeof(Mover));
    hero->trail[0] = hero->at;
    hero->at = slasher_advance(game, hero->at);
}

void slasher_move_heroes(SlasherState *game, const SeatInput inputs[])
{
    draw_first_seat(game);
    for (int place = 0; place < game->seats; place++) {
        int seat = slasher_seat_in_turn(game, place);
        run_timers(game, &game->heroes[seat]);
        if (game->heroes[seat].lives == 0)
            continue;
        queue_keys(&game->heroes[seat], &inputs[seat]);
        use_key(game, seat);
    }
    for (int seat = 0; seat < game->seats; seat++)
        if (game->heroes[seat].lives > 0)
            move_hero(game, &game->heroes[seat]);
}

/* It plays the keys on a copy, so it can't disagree with the game. */
Turn slasher_foresee_turn(const SlasherState *game, int seat, Mirror key)
{
    SlasherState future = *game;
    Hero *hero = &future.heroes[seat];
    queue_keys(hero, &(SeatInput){.tap_count = 1, .taps = {(uint8_t)key}});
    while (hero->key_count > 0) {
        use_key(&future, seat);
        move_hero(&future, hero);
    }
    Turn turn = {.start = hero->at};
    for (int i = 0; i < SLASHER_TURN_PATH; i++)
        turn.path[i] = hero->at = slasher_advance(&future, hero->at);
    return turn;
}

static void give_life_back(SlasherState *game, Hero *hero)
{
    if (!game->rules.gives_lives_back || hero->lives == SLASHER_LIVES)
        return;
    hero->lives++;
    cues_tell(&game->cues, CUE_BONUS, slasher_seat(game, hero), CUE_NOBODY, SAY_LIFE_BACK);
    slasher_show_news(game, NEWS_LIFE_BACK);
}

void slasher_award(SlasherState *game, Hero *hero, int points, Point cell)
{
    int before = hero->score;
    bool has_just_scored = hero->caught.ticks == game->speed;
    hero->last_points = (uint16_t)(points + (has_just_scored ? hero->last_points : 0));
    hero->score = min_int(hero->score + points, SLASHER_MAX_SCORE);
    hero->caught = (Burst){(uint8_t)cell.x, (uint8_t)cell.y, game->speed};
    if (hero->score / POINTS_PER_LIFE > before / POINTS_PER_LIFE)
        give_life_back(game, hero);
}

void slasher_hurt(SlasherState *game, Hero *hero)
{
    int seat = slasher_seat(game, hero);
    hero->lives--;
    hero->hits++;
    cues_tell(&game->cues, CUE_HIT, seat, CUE_NOBODY, hero->lives == 1 ? SAY_LAST_LIFE : SAY_HURT);
    if (hero->lives == 0)
        cues_add(&game->cues, CUE_OUT, seat);
    if (hero->lives == 0 && slasher_is_timed(game))
        hero->back_in = (uint16_t)(BACK_SECONDS * game->speed);
    raise_shield(game, hero);
    hero->hurt = (Burst){hero->at.x, hero->at.y, game->speed};
}

ContestVerdict slasher_judge(const SlasherState *game)
{
    ContestStanding standings[SLASHER_SEATS];
    for (int seat = 0; seat < game->seats; seat++)
        standings[seat] = (ContestStanding){{game->heroes[seat].score, -game->heroes[seat].hits}};
    return contest_judge(standings, game->seats, game->rng.state);
}
