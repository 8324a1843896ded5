#include "server/games/slasher/slasher.h"
#include "tests/support/scenario.h"

extern const Game slasher_game;

enum { FULL_PACE_CATCHES = 30 };

/* The snitch is out of the way, in the bottom right corner. */
static Scenario start(int seats, const char *options)
{
    Scenario play = scenario_start(&slasher_game, seats, 1, options);
    SlasherState *game = play.state;
    game->snitch = (Point){game->width - 1, game->height - 1};
    return play;
}

static Hero *lay_hero(Scenario *play, int seat, int x, int y, Heading heading)
{
    Hero *hero = &((SlasherState *)play->state)->heroes[seat];
    hero->at = mover_at((Point){x, y}, heading);
    return hero;
}

/* It moves on every tick, and is too tired to hunt. */
static Pursuer *lay_pursuer(Scenario *play, int x, int y, Heading heading)
{
    SlasherState *game = play->state;
    game->catches = FULL_PACE_CATCHES;
    Pursuer *pursuer = &game->pursuers[game->pursuer_count++];
    *pursuer = (Pursuer){.at = mover_at((Point){x, y}, heading), .rest = UINT8_MAX};
    return pursuer;
}

static void catch_now(Scenario *play)
{
    SlasherState *game = play->state;
    game->snitch = mover_cell(slasher_target(game, game->heroes[0].at));
    scenario_step(play, 1);
}

static void check_mover(Mover mover, int x, int y, Heading heading)
{
    assert_int_equal(mover.x, x);
    assert_int_equal(mover.y, y);
    assert_int_equal(mover.heading, heading);
}

static void end_with(Scenario *play, GameStatus status, int winner)
{
    scenario_screen(play);
    assert_int_equal(scenario_outcome(play).status, status);
    assert_int_equal(scenario_outcome(play).winner, winner);
    scenario_end(play);
}

static void fly(Scenario *play, int ticks)
{
    const SlasherState *game = play->state;
    do {
        for (int seat = 0; seat < game->seats; seat++)
            assert_true(slasher_game.autopilot(game, seat, NULL, &play->inputs[seat]));
    } while (scenario_step(play, 1) == 1 && --ticks > 0);
}

TEST(the_hero_moves_a_cell_a_tick_and_points_its_way)
{
    Scenario play = start(1, "{}");
    assert_int_equal(slasher_game.hz(&play.options), 12);
    assert_field(&play, "width", "38");
    assert_field(&play, "height", "18");
    assert_field(&play, "heroes", "[{'x':4,'y':9,'heading':'right','lives':3,'shield':0}]");
    assert_field(&play, "enemies", "[]");
    scenario_step(&play, 6);
    assert_field(&play, "heroes.0.x", "10");
    assert_shows(&play, " ••••••••►►>> ");
    assert_shows(&play, " Score 0 ●●● ");
    assert_shows(&play, " Lv 1 ");
    assert_true(play.canvas.width <= 80 && play.canvas.height <= 21);
    end_with(&play, GAME_PLAYING, GAME_NO_WINNER);
}

TEST(every_key_drops_its_mirror_and_turns_every_heading)
{
    static const char *const keys[][4] = {{"left", "a", "h", "\\"}, {"right", "d", "l", "/"}};
    static const char *const shapes[] = {"'\\\\'", "'/'"};
    static const Heading turned[][HEADING_COUNT] = {
        {HEADING_UP, HEADING_DOWN, HEADING_LEFT, HEADING_RIGHT},
        {HEADING_DOWN, HEADING_UP, HEADING_RIGHT, HEADING_LEFT}};
    for (int mirror = 0; mirror < COUNT_OF(keys); mirror++) {
        for (Heading heading = 0; heading < HEADING_COUNT; heading++) {
            Scenario play = start(1, "{}");
            const Hero *hero = lay_hero(&play, 0, 5, 5, heading);
            Point target = heading_step((Point){5, 5}, heading);
            scenario_play(&play, keys[mirror][heading]);
            check_mover(hero->at, target.x, target.y, turned[mirror][heading]);
            assert_field(&play, "mirrors.0.2", shapes[mirror]);
            scenario_end(&play);
        }
    }
}

TEST(a_wall_reverses_the_hero_in_its_own_cell_where_a_mirror_turns_it)
{
    Scenario play = start(1, "{}");
    const Hero *hero = lay_hero(&play, 0, 0, 5, HEADING_LEFT);
    scenario_step(&play, 1);
    check_mover(hero->at, 0, 5, HEADING_RIGHT);
    lay_hero(&play, 0, 0, 5, HEADING_LEFT);
    scenario_play(&play, "/");
    check_mover(hero->at, 0, 5, HEADING_UP);
    assert_field(&play, "mirrors", "[[0,5,'/']]");
    lay_hero(&play, 0, 0, 4, HEADING_DOWN);
    scenario_step(&play, 2);
    check_mover(hero->at, 0, 5, HEADING_UP);
    scenario_end(&play);
}

TEST(mirrors_stay_flash_and_are_replaced)
{
    Scenario play = start(1, "{}");
    scenario_play(&play, "/");
    scenario_step(&play, 1);
    assert_shows(&play, "╱╱");
    assert_int_not_equal(canvas_get(&play.canvas, 11, 10).style.bg, COLOUR_DEFAULT);
    scenario_step(&play, 5);
    assert_shows(&play, "╱╱");
    assert_int_equal(canvas_get(&play.canvas, 11, 10).style.bg, COLOUR_DEFAULT);
    const Hero *hero = lay_hero(&play, 0, 4, 9, HEADING_RIGHT);
    scenario_play(&play, "\\");
    check_mover(hero->at, 5, 9, HEADING_DOWN);
    assert_field(&play, "mirrors", "[[5,9,'\\\\']]");
    scenario_end(&play);
}

TEST(keys_queue_four_deep_and_act_one_a_tick)
{
    Scenario play = start(1, "{}");
    scenario_tap(&play, 0, "/ / / /");
    scenario_step(&play, 1);
    assert_field(&play, "mirrors", "[[5,9,'/']]");
    scenario_tap(&play, 0, "/ \\");
    scenario_step(&play, 6);
    assert_field(&play, "mirrors", "[[6,7,'/'],[7,7,'/'],[5,8,'/'],[6,8,'/'],[5,9,'/']]");
    scenario_end(&play);
}

TEST(the_snitch_jumps_every_ten_seconds_as_the_bar_runs_out)
{
    Scenario play = start(1, "{'speed':7}");
    assert_field(&play, "snitch_ticks", "70");
    assert_shows(&play, "██ 1000");
    scenario_step(&play, 69);
    assert_field(&play, "snitch", "[37,17]");
    assert_field(&play, "snitch_ticks", "1");
    assert_shows(&play, "\n █ ");
    scenario_step(&play, 1);
    assert_string_not_equal(scenario_field(&play, "snitch"), "[37,17]");
    assert_field(&play, "snitch_ticks", "70");
    scenario_end(&play);
}

TEST(a_catch_scores_more_the_sooner_it_comes)
{
    static const struct {
        int wait, points;
        const char *shown;
    } catches[] = {{0, 1000, "+1000"}, {60, 550, "+550"}, {119, 107, "+107"}};
    for (int i = 0; i < COUNT_OF(catches); i++) {
        Scenario play = start(1, "{}");
        scenario_step(&play, catches[i].wait);
        catch_now(&play);
        assert_int_equal(scenario_outcome(&play).scores[0], catches[i].points);
        assert_shows(&play, catches[i].shown);
        assert_field(&play, "snitch_ticks", "120");
        end_with(&play, GAME_PLAYING, GAME_NO_WINNER);
    }
}

TEST(each_catch_adds_a_distant_pursuer_up_to_a_limit_and_the_level_rises)
{
    Scenario play = start(1, "{}");
    SlasherState *game = play.state;
    for (int i = 0; i < SLASHER_MAX_PURSUERS; i++) {
        catch_now(&play);
        assert_int_equal(game->pursuer_count, i + 1);
        assert_true(slasher_clearance(game, mover_cell(game->pursuers[i].at)) >= 10);
        assert_shows(&play, "!!");
    }
    catch_now(&play);
    assert_int_equal(game->pursuer_count, SLASHER_MAX_PURSUERS);
    assert_field(&play, "level", "5");
    scenario_end(&play);
}

TEST(a_pursuer_is_harmless_until_its_warning_ends_with_no_hero_near)
{
    Scenario play = start(1, "{}");
    lay_pursuer(&play, 5, 9, HEADING_UP)->warning = 1;
    scenario_step(&play, 3);
    assert_field(&play, "enemies", "[{'x':5,'y':9,'heading':'up','warning':1}]");
    scenario_step(&play, 2);
    assert_field(&play, "enemies.0.y", "8");
    assert_field(&play, "heroes.0.lives", "3");
    scenario_end(&play);
}

TEST(pursuers_bounce_off_mirrors_and_walls_and_start_at_half_pace)
{
    Scenario play = start(1, "{}");
    SlasherState *game = play.state;
    const Pursuer *pursuer = lay_pursuer(&play, 20, 1, HEADING_RIGHT);
    slasher_put_mirror(game, (Point){21, 1}, MIRROR_FORWARD);
    scenario_step(&play, 3);
    check_mover(pursuer->at, 21, 0, HEADING_DOWN);
    game->catches = 0;
    scenario_step(&play, 12);
    check_mover(pursuer->at, 16, 1, HEADING_LEFT);
    scenario_end(&play);
}

TEST(a_rested_pursuer_turns_on_a_hero_in_line)
{
    Scenario play = start(1, "{}");
    Pursuer *pursuer = lay_pursuer(&play, 8, 2, HEADING_LEFT);
    pursuer->rest = 0;
    scenario_step(&play, 1);
    check_mover(pursuer->at, 7, 2, HEADING_LEFT);
    scenario_step(&play, 1);
    check_mover(pursuer->at, 6, 2, HEADING_DOWN);
    assert_shows(&play, "OO");
    scenario_end(&play);
}

TEST(meeting_or_swapping_is_a_touch_and_following_is_not)
{
    static const struct {
        Mover pursuer;
        const char *lives;
    } cases[] = {{{6, 9, HEADING_LEFT}, "2"},  {{5, 9, HEADING_LEFT}, "2"},
                 {{5, 8, HEADING_DOWN}, "2"},  {{5, 9, HEADING_UP}, "3"},
                 {{3, 9, HEADING_RIGHT}, "3"}, {{4, 8, HEADING_DOWN}, "3"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Scenario play = start(1, "{}");
        lay_pursuer(&play, cases[i].pursuer.x, cases[i].pursuer.y, cases[i].pursuer.heading);
        scenario_step(&play, 1);
        assert_field(&play, "heroes.0.lives", cases[i].lives);
        scenario_end(&play);
    }
}

TEST(a_hit_shields_the_hero_for_a_while_and_the_third_ends_the_game)
{
    Scenario play = start(1, "{}");
    SlasherState *game = play.state;
    for (int lives = 2; lives >= 0; lives--) {
        const Hero *hero = lay_hero(&play, 0, 4, 9, HEADING_RIGHT);
        const Pursuer *spent = lay_pursuer(&play, 6, 9, HEADING_LEFT);
        lay_pursuer(&play, 8, 9, HEADING_LEFT);
        scenario_step(&play, 2);
        assert_int_equal(hero->lives, lives);
        assert_true(spent->warning > 0);
        game->pursuer_count = 0;
        scenario_step(&play, 29);
    }
    assert_shows(&play, "XX");
    end_with(&play, GAME_LOST, GAME_NO_WINNER);
}

TEST(friends_play_until_all_are_out_and_the_best_score_wins)
{
    Scenario play = start(2, "{}");
    catch_now(&play);
    for (int seat = 0; seat < 2; seat++) {
        assert_int_equal(scenario_outcome(&play).status, GAME_PLAYING);
        lay_hero(&play, seat, 4, seat, HEADING_RIGHT)->lives = 1;
        lay_pursuer(&play, 6, seat, HEADING_LEFT);
        scenario_step(&play, 1);
        scenario_tap(&play, 0, "/");
    }
    assert_field(&play, "heroes.0.x", "5");
    assert_field(&play, "mirrors", "[]");
    end_with(&play, GAME_WON, 0);
}

TEST(heroes_that_arrive_together_both_score)
{
    Scenario play = start(2, "{}");
    lay_hero(&play, 0, 4, 9, HEADING_RIGHT);
    lay_hero(&play, 1, 6, 9, HEADING_LEFT);
    catch_now(&play);
    assert_shows(&play, " P1• 1000 ●●● ");
    assert_shows(&play, " P2+ 1000 ●●● ");
    assert_field(&play, "catches", "1");
    scenario_end(&play);
}

TEST(classic_is_big_and_fast_and_one_catch_wins)
{
    Scenario play = start(1, "{'classic':true}");
    const Hero *hero = ((SlasherState *)play.state)->heroes;
    assert_int_equal(slasher_game.hz(&play.options), 30);
    assert_field(&play, "height", "50");
    check_mover(hero->at, 40, 2, HEADING_DOWN);
    scenario_play(&play, "left right");
    scenario_step(&play, 4);
    check_mover(hero->at, 41, 0, HEADING_DOWN);
    assert_shows(&play, " \\/ ");
    assert_int_equal(play.canvas.width, 82);
    catch_now(&play);
    assert_field(&play, "enemies", "[]");
    end_with(&play, GAME_WON, GAME_NO_WINNER);
}

TEST(classic_yields_to_given_options)
{
    Scenario play = start(1, "{'classic':true,'width':10,'speed':12}");
    assert_int_equal(slasher_game.hz(&play.options), 12);
    assert_field(&play, "height", "50");
    check_mover(((SlasherState *)play.state)->heroes[0].at, 9, 2, HEADING_DOWN);
    end_with(&play, GAME_PLAYING, GAME_NO_WINNER);
}

TEST(the_picture_holds_at_the_extremes)
{
    static const char *const extremes[] = {"{}", "{'width':10,'height':10,'speed':1}",
                                           "{'width':100,'height':60,'speed':60}",
                                           "{'width':10,'height':10,'classic':true}"};
    for (int i = 0; i < COUNT_OF(extremes); i++) {
        for (int seats = 1; seats <= SLASHER_SEATS; seats++) {
            Scenario play = start(seats, extremes[i]);
            SlasherState *game = play.state;
            for (int seat = 0; seat < seats; seat++)
                game->heroes[seat].score = SLASHER_MAX_SCORE;
            for (int round = 0; round < 60; round++) {
                fly(&play, 5);
                assert_shows(&play, " 9999999 ");
            }
            scenario_end(&play);
        }
    }
}

TEST(the_autopilot_turns_once_for_the_snitch_and_dodges_a_pursuer)
{
    Scenario play = start(1, "{}");
    SlasherState *game = play.state;
    game->snitch = (Point){30, 2};
    fly(&play, 33);
    assert_field(&play, "catches", "1");
    assert_field(&play, "mirrors", "[[30,9,'/']]");
    game->snitch = (Point){30, 15};
    lay_hero(&play, 0, 10, 15, HEADING_RIGHT);
    lay_pursuer(&play, 18, 15, HEADING_LEFT);
    fly(&play, 10);
    assert_field(&play, "heroes.0.lives", "3");
    scenario_end(&play);
}

TEST(the_autopilot_makes_five_catches_in_most_games_and_is_mortal)
{
    enum { SEEDS = 20, LONG_GAME = 10000 };
    int good_games = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        Scenario play = scenario_start(&slasher_game, 1, seed, "{}");
        fly(&play, LONG_GAME);
        good_games += ((SlasherState *)play.state)->catches >= 5;
        end_with(&play, GAME_LOST, GAME_NO_WINNER);
    }
    assert_true(good_games > SEEDS / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hero_moves_a_cell_a_tick_and_points_its_way),
        cmocka_unit_test(every_key_drops_its_mirror_and_turns_every_heading),
        cmocka_unit_test(a_wall_reverses_the_hero_in_its_own_cell_where_a_mirror_turns_it),
        cmocka_unit_test(mirrors_stay_flash_and_are_replaced),
        cmocka_unit_test(keys_queue_four_deep_and_act_one_a_tick),
        cmocka_unit_test(the_snitch_jumps_every_ten_seconds_as_the_bar_runs_out),
        cmocka_unit_test(a_catch_scores_more_the_sooner_it_comes),
        cmocka_unit_test(each_catch_adds_a_distant_pursuer_up_to_a_limit_and_the_level_rises),
        cmocka_unit_test(a_pursuer_is_harmless_until_its_warning_ends_with_no_hero_near),
        cmocka_unit_test(pursuers_bounce_off_mirrors_and_walls_and_start_at_half_pace),
        cmocka_unit_test(a_rested_pursuer_turns_on_a_hero_in_line),
        cmocka_unit_test(meeting_or_swapping_is_a_touch_and_following_is_not),
        cmocka_unit_test(a_hit_shields_the_hero_for_a_while_and_the_third_ends_the_game),
        cmocka_unit_test(friends_play_until_all_are_out_and_the_best_score_wins),
        cmocka_unit_test(heroes_that_arrive_together_both_score),
        cmocka_unit_test(classic_is_big_and_fast_and_one_catch_wins),
        cmocka_unit_test(classic_yields_to_given_options),
        cmocka_unit_test(the_picture_holds_at_the_extremes),
        cmocka_unit_test(the_autopilot_turns_once_for_the_snitch_and_dodges_a_pursuer),
        cmocka_unit_test(the_autopilot_makes_five_catches_in_most_games_and_is_mortal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
