#include "common/sprite.h"
#include "proto/frame.h"
#include "server/games/invaders/invaders.h"
#include "tests/support/scenario.h"

#include <string.h>

extern const Game invaders_game;

enum { NEVER = 1000000, SEEDS = 20, BUNKER_X = 10, LAST_COLUMN = FLEET_COLUMNS - 1 };

static Scenario start(int seats, const char *options)
{
    return scenario_start(&invaders_game, seats, 1, options);
}

/* No bombs are dropped. */
static Scenario start_calm(int seats, InvadersState **game)
{
    Scenario play = start(seats, "{}");
    *game = play.state;
    (*game)->bomb_wait = NEVER;
    return play;
}

/* Leaves one alien, at `place`, that steps in so many ticks. */
static void leave_alien(InvadersState *game, int rank, Point place, int ticks)
{
    Fleet *fleet = &game->fleet;
    memset(fleet->columns, 0, sizeof fleet->columns);
    fleet->columns[0] = (uint8_t)(1 << rank);
    fleet->living = 1;
    fleet->origin = (Point){place.x, place.y - rank * ALIEN_HEIGHT};
    fleet->effort = ticks == 1 ? 3 * FULL_EFFORT - 1 : -NEVER;
}

static Missile missile(int x, int y)
{
    return (Missile){.at = {x, y}, .effort = FULL_EFFORT - 1, .flying = true};
}

static void bomb_ship(Scenario *play, int seat)
{
    InvadersState *game = play->state;
    game->bombs[0] = missile(game->ships[seat].x + SHIP_REACH, GUN_ROW);
    scenario_step(play, 1);
}

static void end_with(Scenario *play, GameStatus status)
{
    scenario_screen(play);
    assert_int_equal(scenario_outcome(play).status, status);
    scenario_end(play);
}

TEST(the_ship_moves_while_one_key_is_held_and_stops_at_the_edge)
{
    InvadersState *game;
    Scenario play = start_calm(1, &game);
    assert_field(&play, "ships", "[{'x':40,'y':20,'lives':3,'alive':true}]");
    static const struct {
        const char *keys, *x;
        int ticks;
    } moves[] = {{"right", "45", 5},
                 {"", "45", 5},
                 {"left right", "45", 5},
                 {"a", "2", 80},
                 {"l", "77", 80}};
    for (int i = 0; i < COUNT_OF(moves); i++) {
        scenario_hold(&play, 0, moves[i].keys);
        scenario_step(&play, moves[i].ticks);
        assert_field(&play, "ships.0.x", moves[i].x);
    }
    end_with(&play, GAME_PLAYING);
}

TEST(held_fire_keeps_one_shot_in_the_air)
{
    InvadersState *game;
    Scenario play = start_calm(1, &game);
    leave_alien(game, 0, (Point){5, 5}, NEVER);
    scenario_hold(&play, 0, "space");
    scenario_step(&play, 1);
    assert_field(&play, "shots", "[[40,19]]");
    scenario_step(&play, 18);
    assert_field(&play, "shots", "[[40,1]]");
    scenario_step(&play, 1);
    assert_field(&play, "shots", "[[40,19]]");
    end_with(&play, GAME_PLAYING);
}

TEST(each_rank_has_its_worth_and_explodes)
{
    static const int points[] = {30, 20, 20, 10, 10};
    for (int rank = 0; rank < FLEET_ROWS; rank++) {
        InvadersState *game;
        Scenario play = start_calm(1, &game);
        leave_alien(game, rank, (Point){40 + ALIEN_REACH, 12}, NEVER);
        scenario_hold(&play, 0, "space");
        scenario_step(&play, 7);
        assert_int_equal(scenario_outcome(&play).scores[0], points[rank]);
        assert_field(&play, "aliens", "[]");
        assert_shows(&play, "▚█▞");
        end_with(&play, GAME_PLAYING);
    }
}

TEST(a_shot_meets_an_alien_that_steps_or_drops_in_the_same_tick)
{
    static const struct {
        Point alien, shot;
        int score;
    } cases[] = {
        {{40, 10}, {43, 11}, 30}, /* steps into it */
        {{40, 10}, {38, 12}, 30}, /* is hit before it can step away */
        {{77, 10}, {77, 13}, 30}, /* drops onto it */
        {{77, 10}, {77, 12}, 30}, /* would have swapped with it */
        {{40, 10}, {44, 11}, 0},  {{40, 10}, {37, 12}, 0},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        InvadersState *game;
        Scenario play = start_calm(1, &game);
        leave_alien(game, 0, cases[i].alien, 1);
        game->ships[0].shots[0] = (Point){cases[i].shot.x, cases[i].shot.y};
        scenario_step(&play, 1);
        assert_int_equal(game->ships[0].score, cases[i].score);
        end_with(&play, GAME_PLAYING);
    }
}

TEST(a_shot_and_a_bomb_destroy_each_other_from_any_distance)
{
    for (int gap = 1; gap < 9; gap++) {
        InvadersState *game;
        Scenario play = start_calm(1, &game);
        leave_alien(game, 0, (Point){5, 5}, NEVER);
        game->wave.bomb_level = 99;
        game->bombs[1] = missile(40, 5);
        game->ships[0].shots[0] = (Point){40, 5 + gap};
        scenario_step(&play, gap);
        assert_field(&play, "bombs", "[]");
        assert_field(&play, "shots", "[]");
        end_with(&play, GAME_PLAYING);
    }
}

TEST(the_outermost_living_alien_turns_the_fleet)
{
    for (int last = LAST_COLUMN - 1; last <= LAST_COLUMN; last++) {
        Fleet fleet;
        fleet_muster(&fleet, 1);
        if (last < LAST_COLUMN)
            fleet.columns[LAST_COLUMN] = 0;
        while (fleet.origin.y == FLEET_ROW)
            fleet_march(&fleet, 1);
        assert_int_equal(fleet_place(&fleet, last, 0).x + ALIEN_REACH, INVADERS_WIDTH - 1);
        assert_int_equal(fleet.direction, -1);
    }
}

static int ticks_to_drop(int living, int level)
{
    Fleet fleet;
    fleet_muster(&fleet, level);
    fleet.living = living;
    int ticks = 0;
    for (int row = fleet.origin.y; fleet.origin.y == row; ticks++)
        fleet_march(&fleet, level);
    return ticks;
}

TEST(fewer_aliens_and_later_waves_march_faster)
{
    assert_true(ticks_to_drop(45, 1) > ticks_to_drop(20, 1));
    assert_true(ticks_to_drop(20, 1) > ticks_to_drop(1, 1));
    assert_true(ticks_to_drop(45, 1) > ticks_to_drop(45, 2));
}

TEST(aliens_change_pose_as_they_step)
{
    Scenario play = start(1, "{}");
    InvadersState *game = play.state;
    assert_shows(&play, "▙▛█▜▟");
    game->fleet.origin.x++;
    assert_null(strstr(scenario_screen(&play), "▙▛█▜▟"));
    assert_shows(&play, "▄▛█▜▄");
    end_with(&play, GAME_PLAYING);
}

TEST(after_a_pause_the_next_wave_starts_lower_behind_new_bunkers)
{
    InvadersState *game;
    Scenario play = start_calm(1, &game);
    memset(game->bunkers, 0, sizeof game->bunkers);
    leave_alien(game, 0, (Point){40, 10}, NEVER);
    game->ships[0].shots[0] = (Point){40, 12};
    game->bombs[0] = missile(5, 5);
    scenario_step(&play, INVADERS_HZ);
    assert_shows(&play, "Get ready for level 2");
    assert_field(&play, "bombs", "[]");
    scenario_step(&play, INVADERS_HZ + 1);
    assert_field(&play, "aliens.0", "[12,3]");
    assert_field(&play, "bunkers.0", "[9,17]");
    end_with(&play, GAME_PLAYING);

    play = start(1, "{'level':99}");
    assert_field(&play, "aliens.0", "[12,5]");
    end_with(&play, GAME_PLAYING);
}

TEST(a_landing_loses_the_game_and_tramples_the_bunkers_first)
{
    InvadersState *game;
    Scenario play = start_calm(2, &game);
    leave_alien(game, 0, (Point){ALIEN_REACH, BUNKER_ROW}, 1);
    assert_true(scenario_step(&play, 1000) < 1000);
    assert_field(&play, "aliens", "[[2,19]]");
    assert_field(&play, "bunkers", "[]");
    end_with(&play, GAME_LOST);
}

TEST(bombs_and_shots_wear_through_a_bunker_from_their_own_sides)
{
    InvadersState *game;
    Scenario play = start_calm(1, &game);
    game->bombs[0] = missile(BUNKER_X, BUNKER_ROW - 1);
    game->ships[0].shots[0] = (Point){BUNKER_X, GUN_ROW};
    scenario_step(&play, 1);
    assert_int_equal(game->bunkers[0][BUNKER_X], QUADRANTS_BOTTOM);
    assert_int_equal(game->bunkers[1][BUNKER_X], QUADRANTS_TOP);
    assert_field(&play, "bombs", "[]");
    assert_field(&play, "shots", "[]");
    game->ships[0].x = BUNKER_X;
    scenario_hold(&play, 0, "space");
    scenario_step(&play, 24);
    assert_field(&play, "shots", "[[10,16]]");
    end_with(&play, GAME_PLAYING);
}

TEST(the_aimed_bomb_falls_from_the_column_over_the_ship)
{
    Scenario play = start(1, "{}");
    InvadersState *game = play.state;
    game->ships[0].x = 20;
    for (int tick = 0; tick < 600 && !game->bombs[AIMED_BOMB].flying; tick++)
        scenario_step(&play, 1);
    assert_true(game->bombs[AIMED_BOMB].flying);
    assert_in_range(game->bombs[AIMED_BOMB].at.x, 20 - ALIEN_REACH, 20 + ALIEN_REACH);
    end_with(&play, GAME_PLAYING);
}

TEST(three_bombs_end_the_game_but_a_new_ship_is_shielded)
{
    InvadersState *game;
    Scenario play = start_calm(1, &game);
    for (int lives = 2; lives > 0; lives--) {
        bomb_ship(&play, 0);
        assert_field(&play, "ships.0.alive", "false");
        scenario_step(&play, WRECK_TICKS);
        bomb_ship(&play, 0);
        assert_int_equal(game->ships[0].lives, lives);
        scenario_step(&play, SHIELD_TICKS);
    }
    bomb_ship(&play, 0);
    assert_int_equal(scenario_step(&play, 100), WRECK_TICKS);
    end_with(&play, GAME_LOST);
}

TEST(one_extra_life_comes_at_1500)
{
    InvadersState *game;
    Scenario play = start_calm(1, &game);
    game->ships[0].score = 1480;
    for (int column = 0; column < 3; column++) {
        Point alien = fleet_place(&game->fleet, column, FLEET_ROWS - 1);
        game->ships[0].shots[0] = (Point){alien.x, alien.y + ALIEN_HEIGHT};
        scenario_step(&play, 1);
        assert_int_equal(game->ships[0].lives, column == 0 ? 3 : 4);
    }
    assert_shows(&play, "Score 01510  ▲ ▲ ▲ ▲");
    end_with(&play, GAME_PLAYING);
}

TEST(the_saucer_comes_after_25_seconds_if_eight_aliens_live)
{
    for (int living = 7; living <= 8; living++) {
        InvadersState *game;
        Scenario play = start_calm(1, &game);
        game->fleet.living = living;
        game->fleet.effort = -NEVER;
        scenario_step(&play, 25 * INVADERS_HZ - 1);
        assert_field(&play, "saucer", "null");
        scenario_step(&play, 1);
        assert_int_equal(game->saucer.direction != 0, living == 8);
        scenario_screen(&play);
        scenario_step(&play, 9 * INVADERS_HZ);
        assert_field(&play, "saucer", "null");
        end_with(&play, GAME_PLAYING);
    }
}

TEST(a_hit_saucer_shows_its_prize)
{
    InvadersState *game;
    Scenario play = start_calm(1, &game);
    unsigned fifties = 0;
    for (int x = 0; x < INVADERS_WIDTH; x += 2) {
        game->ships[0].score = 0;
        game->saucer = (Saucer){.x = x, .direction = 1, .wait = NEVER};
        game->ships[0].shots[0] = (Point){x, SAUCER_ROW + 1};
        scenario_step(&play, BLAST_TICKS + 1);
        Buffer prize = {0};
        buffer_printf(&prize, "* %d *", game->ships[0].score);
        assert_shows(&play, buffer_text(&prize));
        buffer_free(&prize);
        fifties |= 1U << game->ships[0].score / 50;
    }
    assert_int_equal(fifties, 1 << 1 | 1 << 2 | 1 << 3 | 1 << 6);
    end_with(&play, GAME_PLAYING);
}

TEST(each_seat_has_its_own_ship_and_the_last_one_plays_on)
{
    InvadersState *game;
    Scenario play = start_calm(2, &game);
    scenario_hold(&play, 1, "space");
    game->ships[0].lives = 1;
    bomb_ship(&play, 0);
    assert_field(&play, "shots", "[[60,19]]");
    scenario_hold(&play, 0, "left space");
    scenario_step(&play, 2 * WRECK_TICKS);
    assert_field(&play, "ships.0", "{'x':20,'y':20,'lives':0,'alive':false}");
    assert_int_equal(scenario_outcome(&play).scores[0], 0);
    assert_true(scenario_outcome(&play).scores[1] > 0);
    assert_shows(&play, "◆ ◆ ◆");
    end_with(&play, GAME_PLAYING);
}

TEST(sprites_are_cut_off_at_the_edges)
{
    static const Sprite sprite = {{"#.##.#", "#...##", "##..#."}};
    Canvas canvas = {0};
    canvas_reset(&canvas, 1, 1);
    sprite_draw(&canvas, -2, 0, &sprite, style_fg(1));
    assert_int_equal(canvas_get(&canvas, 0, 0).glyph, U'▟');
    sprite_draw(&canvas, 0, -1, &sprite, style_fg(1));
    sprite_draw(&canvas, -1, -1, &sprite, style_fg(1));
    assert_int_equal(canvas_get(&canvas, 0, 0).glyph, U'▀');
    canvas_free(&canvas);
}

static bool pilot_one_tick(Scenario *play)
{
    const InvadersState *game = play->state;
    for (int seat = 0; seat < game->seats; seat++) {
        play->inputs[seat] = (SeatInput){0};
        assert_true(invaders_game.autopilot(game, seat, NULL, &play->inputs[seat]));
    }
    return scenario_step(play, 1) == 1;
}

TEST(the_autopilot_mostly_clears_a_wave_and_always_dies)
{
    for (int seats = 1; seats <= invaders_game.max_seats; seats++) {
        int cleared = 0;
        for (int seed = 1; seed <= SEEDS; seed++) {
            Scenario play = scenario_start(&invaders_game, seats, seed, "{}");
            const InvadersState *game = play.state;
            while (game->tick < 20 * 60 * INVADERS_HZ && pilot_one_tick(&play))
                continue;
            cleared += game->level > 1;
            end_with(&play, GAME_LOST);
        }
        assert_true(cleared > SEEDS / 2);
    }
}

TEST(watching_the_autopilot_takes_under_5500_bytes_a_second)
{
    Scenario play = start(1, "{}");
    Frame frames[2] = {0};
    Buffer sent = {0};
    int tick = 0;
    for (; pilot_one_tick(&play); tick++) {
        Frame *next = &frames[tick % 2];
        next->info.tick = next->info.length = tick;
        invaders_game.draw(play.state, &next->canvas);
        assert_int_equal(next->canvas.strays, 0);
        frame_encode(&sent, tick ? &frames[1 - tick % 2] : NULL, next, VIEW_SCREEN, tick);
    }
    assert_true(sent.size * INVADERS_HZ < 5500 * (size_t)tick);
    buffer_free(&sent);
    frame_free(&frames[0]);
    frame_free(&frames[1]);
    end_with(&play, GAME_LOST);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ship_moves_while_one_key_is_held_and_stops_at_the_edge),
        cmocka_unit_test(held_fire_keeps_one_shot_in_the_air),
        cmocka_unit_test(each_rank_has_its_worth_and_explodes),
        cmocka_unit_test(a_shot_meets_an_alien_that_steps_or_drops_in_the_same_tick),
        cmocka_unit_test(a_shot_and_a_bomb_destroy_each_other_from_any_distance),
        cmocka_unit_test(the_outermost_living_alien_turns_the_fleet),
        cmocka_unit_test(fewer_aliens_and_later_waves_march_faster),
        cmocka_unit_test(aliens_change_pose_as_they_step),
        cmocka_unit_test(after_a_pause_the_next_wave_starts_lower_behind_new_bunkers),
        cmocka_unit_test(a_landing_loses_the_game_and_tramples_the_bunkers_first),
        cmocka_unit_test(bombs_and_shots_wear_through_a_bunker_from_their_own_sides),
        cmocka_unit_test(the_aimed_bomb_falls_from_the_column_over_the_ship),
        cmocka_unit_test(three_bombs_end_the_game_but_a_new_ship_is_shielded),
        cmocka_unit_test(one_extra_life_comes_at_1500),
        cmocka_unit_test(the_saucer_comes_after_25_seconds_if_eight_aliens_live),
        cmocka_unit_test(a_hit_saucer_shows_its_prize),
        cmocka_unit_test(each_seat_has_its_own_ship_and_the_last_one_plays_on),
        cmocka_unit_test(sprites_are_cut_off_at_the_edges),
        cmocka_unit_test(the_autopilot_mostly_clears_a_wave_and_always_dies),
        cmocka_unit_test(watching_the_autopilot_takes_under_5500_bytes_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
