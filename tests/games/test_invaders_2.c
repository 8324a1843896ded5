/* What rules 2 add to Invaders. test_invaders.c has the rest. */
#include "server/games/invaders/invaders.h"
#include "tests/support/scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const Game invaders_game, invaders_game_2;

enum { NEVER = 1000000, MINUTE = 60 * INVADERS_HZ, DIVE = HOVER_TICKS + DIVE_TICKS };

static Scenario start(int seats, int level, int seed)
{
    char options[GAME_TEXT_SIZE];
    snprintf(options, sizeof options, "{'level':%d}", level);
    return scenario_start(&invaders_game_2, seats, seed, options);
}

/* The fleet stands still, and neither bombs nor dives. */
static Scenario start_calm(int seats, int level, InvadersState **game)
{
    Scenario play = start(seats, level, 1);
    *game = play.state;
    (*game)->bomb_wait = (*game)->dive_wait = (*game)->saucer.wait = NEVER;
    (*game)->fleet.effort = -NEVER;
    return play;
}

static void remove_fleet(InvadersState *game)
{
    game->fleet = (Fleet){.direction = 1};
}

static void shoot(Scenario *play, Point target)
{
    InvadersState *game = play->state;
    game->ships[0].shots[0] = (Point){target.x, target.y + ALIEN_HEIGHT};
    scenario_step(play, 1);
}

static void bomb_ship(Scenario *play, int seat)
{
    InvadersState *game = play->state;
    game->bombs[0] = (Missile){.at = {game->ships[seat].x, GUN_ROW}, .flying = true};
    scenario_step(play, 1);
}

static void give(Scenario *play, PickupKind kind)
{
    InvadersState *game = play->state;
    pickups_drop(game, (Point){game->ships[0].x, GUN_ROW}, kind);
    scenario_step(play, 1);
}

/* The autopilot flies the first `pilots` seats. False once the game is over. */
static bool pilot_one_tick(Scenario *play, int pilots)
{
    for (int seat = 0; seat < pilots; seat++) {
        play->inputs[seat] = (SeatInput){0};
        play->game->autopilot(play->state, seat, NULL, &play->inputs[seat]);
    }
    return scenario_step(play, 1) == 1;
}

TEST(the_first_wave_is_that_of_rules_1)
{
    for (int seed = 1; seed <= 4; seed++) {
        int seats = 1 + seed % 2;
        Scenario old = scenario_start(&invaders_game, seats, seed, "{}");
        Scenario play = start(seats, 1, seed);
        const InvadersState *game = play.state;
        while (game->level == 1 && game->tick < MINUTE && pilot_one_tick(&play, seats)) {
            pilot_one_tick(&old, seats);
            if (game->tick % INVADERS_HZ == 0 && game->level == 1)
                assert_string_equal(scenario_screen(&play), scenario_screen(&old));
        }
        scenario_end(&old);
        scenario_end(&play);
    }
}

TEST(the_first_fourteen_waves_all_have_different_shapes)
{
    enum { LEVELS = 14 };
    Fleet fleets[LEVELS];
    for (int i = 0; i < LEVELS; i++) {
        Scenario play = start(1, i + 1, 1);
        fleets[i] = ((InvadersState *)play.state)->fleet;
        for (int earlier = 0; earlier < i; earlier++)
            assert_memory_not_equal(fleets[i].columns, fleets[earlier].columns, FLEET_COLUMNS);
        scenario_end(&play);
    }
}

TEST(no_two_of_the_first_thirty_waves_are_the_same_mixture)
{
    enum { LEVELS = 30 };
    WavePlan plans[LEVELS];
    for (int i = 0; i < LEVELS; i++) {
        plans[i] = waves_plan(&(InvadersState){.varied = true, .seats = 1, .level = i + 1});
        for (int earlier = 0; earlier < i; earlier++)
            assert_memory_not_equal(&plans[i], &plans[earlier], sizeof *plans);
    }
}

TEST(each_new_thing_is_explained_when_it_first_comes)
{
    static const char *const hints[] = {"PICKUPS", "DIVERS", "MOTHERSHIP", "ARMOUR", "NO BUNKERS"};
    for (int i = 0; i < COUNT_OF(hints); i++) {
        InvadersState *game;
        Scenario play = start_calm(1, i + 1, &game);
        remove_fleet(game);
        game->mothership.health = 0;
        scenario_step(&play, 1);
        assert_shows(&play, hints[i]);
        scenario_step(&play, REST_TICKS + INVADERS_HZ);
        assert_shows(&play, hints[i]);
        assert_int_equal(strcmp(scenario_field(&play, "bunkers"), "[]") == 0, game->level == 6);
        scenario_end(&play);
    }
}

TEST(a_diver_warns_and_then_crashes_where_and_when_it_said)
{
    for (int away = -5; away <= 5; away++) {
        InvadersState *game;
        Scenario play = start_calm(1, 3, &game);
        game->dive_wait = 1;
        scenario_step(&play, 1);
        game->dive_wait = NEVER;
        assert_true(scenario_has_cue(&play, CUE_DANGER, SAY_DIVE));
        assert_shows(&play, "DIVE!");
        assert_shows(&play, "!!!!!");
        assert_field(&play, "divers.0.target", "40");
        assert_field(&play, "divers.0.ticks", "78");
        game->ships[0].x += away;
        scenario_step(&play, DIVE - 1);
        assert_field(&play, "divers.0.x", "40");
        assert_contains(scenario_field(&play, "aliens"), "[40,17]]");
        assert_int_equal(game->ships[0].lives, 3);
        scenario_step(&play, 1);
        assert_field(&play, "divers", "[]");
        assert_int_equal(game->ships[0].lives, abs(away) <= 4 ? 2 : 3);
        scenario_end(&play);
    }
}

TEST(a_wave_lasts_until_its_last_diver_is_shot)
{
    InvadersState *game;
    Scenario play = start_calm(1, 3, &game);
    game->dive_wait = 1;
    scenario_step(&play, 1);
    remove_fleet(game);
    scenario_step(&play, HOVER_TICKS / 2);
    assert_field(&play, "level", "3");
    shoot(&play, game->divers[0].at);
    assert_int_equal(game->ships[0].score, DIVER_POINTS);
    assert_field(&play, "level", "4");
    scenario_end(&play);
}

TEST(armour_takes_a_shot_of_its_own)
{
    InvadersState *game;
    Scenario play = start_calm(1, 5, &game);
    Point alien = fleet_place(&game->fleet, 4, FLEET_ROWS - 1);
    int living = game->fleet.living;
    assert_shows(&play, "[===]");
    assert_contains(scenario_field(&play, "armoured"), "[40,13]");
    shoot(&play, alien);
    assert_int_equal(game->fleet.living, living);
    assert_null(strstr(scenario_field(&play, "armoured"), "[40,13]"));
    shoot(&play, alien);
    assert_int_equal(game->fleet.living, living - 1);
    scenario_end(&play);
}

TEST(a_mothership_shows_its_health_and_is_listed_among_the_aliens)
{
    InvadersState *game;
    Scenario play = start_calm(1, 4, &game);
    remove_fleet(game);
    assert_field(&play, "aliens", "[[35,3],[40,3],[45,3]]");
    assert_field(&play, "mothership", "{'x':40,'y':3,'health':18,'full_health':18,'aiming':false}");
    assert_shows(&play, "[=========] 18");
    while (game->mothership.health > 1)
        shoot(&play, game->mothership.at);
    assert_shows(&play, "[=        ] 1");
    shoot(&play, game->mothership.at);
    assert_true(scenario_has_cue(&play, CUE_BONUS, SAY_MOTHERSHIP_DOWN));
    assert_int_equal(game->ships[0].score, 17 * 10 + MOTHERSHIP_POINTS);
    assert_field(&play, "mothership", "null");
    assert_field(&play, "pickups.0.kind", "'shield'");
    assert_field(&play, "level", "5");
    scenario_end(&play);
}

TEST(a_mothership_stands_still_before_a_salvo)
{
    InvadersState *game;
    Scenario play = start_calm(1, 4, &game);
    while (!mothership_is_aiming(&game->mothership))
        scenario_step(&play, 1);
    assert_field(&play, "mothership.x", "16");
    assert_shows(&play, "!      !      !");
    scenario_step(&play, 19);
    assert_field(&play, "bombs", "[]");
    scenario_step(&play, 1);
    assert_field(&play, "bombs", "[[9,5],[16,5],[23,5]]");
    scenario_end(&play);
}

TEST(a_mothership_that_is_left_alone_lands)
{
    InvadersState *game;
    Scenario play = start_calm(1, 4, &game);
    remove_fleet(game);
    game->ships[0].shield_ticks = NEVER;
    while (game->tick < 3 * MINUTE && scenario_step(&play, 10) == 10)
        scenario_screen(&play);
    assert_int_equal(scenario_outcome(&play).status, GAME_LOST);
    assert_field(&play, "mothership.y", "19");
    scenario_end(&play);
}

TEST(a_pickup_falls_from_a_kill_and_waits_a_while_to_be_taken)
{
    for (int taken = 0; taken <= 1; taken++) {
        InvadersState *game;
        Scenario play = start_calm(1, 2, &game);
        shoot(&play, fleet_place(&game->fleet, 0, 1));
        assert_true(scenario_has_cue(&play, CUE_APPEAR, SAY_PICKUP));
        assert_field(&play, "pickups", "[{'x':12,'y':5,'kind':'shield','ticks':176}]");
        assert_shows(&play, "<SHIELD>");
        game->ships[0].x = taken ? 18 : 19;
        scenario_step(&play, 176);
        assert_field(&play, "pickups", "[]");
        assert_field(&play, "gear.0.shield", taken ? "true" : "false");
        scenario_end(&play);
    }
}

TEST(a_shield_stops_one_hit)
{
    InvadersState *game;
    Scenario play = start_calm(1, 2, &game);
    give(&play, PICKUP_SHIELD);
    assert_shows(&play, "SHIELD stops one hit");
    bomb_ship(&play, 0);
    assert_int_equal(game->ships[0].lives, 3);
    scenario_step(&play, SHIELD_TICKS);
    bomb_ship(&play, 0);
    assert_int_equal(game->ships[0].lives, 2);
    scenario_end(&play);
}

TEST(triple_and_rapid_combine_renew_each_other_and_run_out)
{
    InvadersState *game;
    Scenario play = start_calm(1, 2, &game);
    give(&play, PICKUP_TRIPLE);
    scenario_step(&play, POWER_TICKS / 2);
    assert_shows(&play, "TRIPLE 5s");
    give(&play, PICKUP_RAPID);
    assert_true(scenario_has_cue(&play, CUE_PICKUP, SAY_RAPID));
    assert_shows(&play, "TRIPLE RAPID 10s");
    assert_field(&play, "gear.0", "{'shield':false,'triple':300,'rapid':300}");
    game->fleet.origin.y = FLEET_ROW;
    scenario_hold(&play, 0, "space");
    scenario_step(&play, 8);
    assert_field(&play, "shots", "[[40,12],[37,12],[43,12],[40,19],[37,19],[43,19]]");
    scenario_hold(&play, 0, "");
    game->ships[0].x = SHIP_REACH;
    scenario_step(&play, POWER_TICKS - 8);
    assert_field(&play, "gear.0", "{'shield':false,'triple':0,'rapid':0}");
    scenario_end(&play);
}

TEST(a_lost_life_takes_the_guns_and_a_cleared_wave_restores_the_lives)
{
    InvadersState *game;
    Scenario play = start_calm(1, 2, &game);
    give(&play, PICKUP_TRIPLE);
    game->ships[0].lives = 2;
    bomb_ship(&play, 0);
    assert_field(&play, "gear.0.triple", "0");
    remove_fleet(game);
    scenario_step(&play, REST_TICKS);
    assert_int_equal(game->ships[0].lives, 3);
    assert_shows(&play, "SHIPS RESTORED");
    scenario_end(&play);
}

TEST(a_friend_comes_back_when_the_board_says)
{
    InvadersState *game;
    Scenario play = start_calm(4, 1, &game);
    game->ships[2].lives = 1;
    bomb_ship(&play, 2);
    scenario_step(&play, WRECK_TICKS);
    assert_field(&play, "back_in", "[null,null,600,null]");
    assert_shows(&play, "back in 20");
    scenario_step(&play, 599);
    assert_true(scenario_outcome(&play).out[2]);
    scenario_step(&play, 1);
    assert_true(scenario_has_cue(&play, CUE_BACK, CUE_PLAIN));
    assert_field(&play, "ships.2", "{'x':50,'y':20,'lives':1,'alive':true}");
    scenario_end(&play);
}

TEST(the_fleet_aims_only_at_ships_in_play_and_fights_on_for_any_one)
{
    for (int last = 0; last < INVADERS_SEATS; last++) {
        Scenario play = start(INVADERS_SEATS, 1, 1);
        InvadersState *game = play.state;
        for (int seat = 0; seat < INVADERS_SEATS; seat++)
            game->ships[seat].lives = seat == last;
        assert_true(ships_any_in_play(game));
        for (int i = 0; i < 20; i++)
            assert_int_equal(ship_seat(game, ships_pick(game)), last);
        scenario_end(&play);
    }
}

TEST(four_long_names_fit_and_each_hull_wears_its_emblem)
{
    static const char *const names[] = {"Bartholomew_III", "Wilhelmina-Jones", "Maximilian",
                                        "Anastasia"};
    InvadersState *game;
    Scenario play = start_calm(4, 99, &game);
    play.canvas.names = names;
    game->ships[3].score = 123450;
    assert_shows(&play, "Bartholo 00000 ▲3 Wilhelmi 00000 ◆3 Level 99 "
                        "Maximili 00000 ●3 Anastas 123450 $3");
    for (int seat = 0; seat < INVADERS_SEATS; seat++)
        assert_int_equal(canvas_get(&play.canvas, game->ships[seat].x, HULL_ROW).glyph,
                         U"▲◆●$"[seat]);
    scenario_end(&play);
}

/* Returns the longest that any seat went without a life. */
static int play_out(Scenario *play, int pilots)
{
    const InvadersState *game = play->state;
    int waited[INVADERS_SEATS] = {0};
    int longest = 0;
    while (game->tick < 20 * MINUTE && pilot_one_tick(play, pilots)) {
        for (int seat = 0; seat < game->seats; seat++) {
            waited[seat] = game->ships[seat].lives > 0 ? 0 : waited[seat] + 1;
            longest = max_int(longest, waited[seat]);
        }
        if (game->tick % 50 == 0)
            scenario_screen(play);
    }
    return longest;
}

TEST(every_team_loses_in_the_end_and_nobody_waits_thirty_seconds)
{
    for (int seats = 2; seats <= INVADERS_SEATS; seats++) {
        for (int pilots = 0; pilots <= seats; pilots++) {
            Scenario play = start(seats, 1, pilots);
            assert_true(play_out(&play, pilots) <= 30 * INVADERS_HZ);
            assert_int_equal(scenario_outcome(&play).status, GAME_LOST);
            assert_null(strstr(scenario_screen(&play), "back in"));
            scenario_end(&play);
        }
    }
}

TEST(the_autopilot_takes_pickups_dodges_divers_and_beats_motherships)
{
    enum { SEEDS = 8 };
    int said[GAME_MAX_PHRASES] = {0};
    for (int seed = 1; seed <= SEEDS; seed++) {
        Scenario play = start(1, 1, seed);
        const InvadersState *game = play.state;
        while (game->tick < 20 * MINUTE && pilot_one_tick(&play, 1))
            for (int i = 0; i < game->cues.count; i++)
                said[game->cues.list[i].phrase]++;
        assert_int_equal(scenario_outcome(&play).status, GAME_LOST);
        scenario_end(&play);
    }
    assert_true(said[SAY_MOTHERSHIP_DOWN] >= SEEDS);
    assert_true(10 * said[SAY_DIVED_ON] < said[SAY_DIVE]);
    assert_true(2 * (said[SAY_SHIELD] + said[SAY_TRIPLE] + said[SAY_RAPID]) > said[SAY_PICKUP]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_wave_is_that_of_rules_1),
        cmocka_unit_test(the_first_fourteen_waves_all_have_different_shapes),
        cmocka_unit_test(no_two_of_the_first_thirty_waves_are_the_same_mixture),
        cmocka_unit_test(each_new_thing_is_explained_when_it_first_comes),
        cmocka_unit_test(a_diver_warns_and_then_crashes_where_and_when_it_said),
        cmocka_unit_test(a_wave_lasts_until_its_last_diver_is_shot),
        cmocka_unit_test(armour_takes_a_shot_of_its_own),
        cmocka_unit_test(a_mothership_shows_its_health_and_is_listed_among_the_aliens),
        cmocka_unit_test(a_mothership_stands_still_before_a_salvo),
        cmocka_unit_test(a_mothership_that_is_left_alone_lands),
        cmocka_unit_test(a_pickup_falls_from_a_kill_and_waits_a_while_to_be_taken),
        cmocka_unit_test(a_shield_stops_one_hit),
        cmocka_unit_test(triple_and_rapid_combine_renew_each_other_and_run_out),
        cmocka_unit_test(a_lost_life_takes_the_guns_and_a_cleared_wave_restores_the_lives),
        cmocka_unit_test(a_friend_comes_back_when_the_board_says),
        cmocka_unit_test(the_fleet_aims_only_at_ships_in_play_and_fights_on_for_any_one),
        cmocka_unit_test(four_long_names_fit_and_each_hull_wears_its_emblem),
        cmocka_unit_test(every_team_loses_in_the_end_and_nobody_waits_thirty_seconds),
        cmocka_unit_test(the_autopilot_takes_pickups_dodges_divers_and_beats_motherships),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
