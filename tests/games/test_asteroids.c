#include "proto/frame.h"
#include "server/games/asteroids/asteroids.h"
#include "tests/support/scenario.h"

#include <stdlib.h>

extern const Game asteroids_game;

enum { SEEDS = 20, MID_X = SPACE_WIDTH / 2, MID_Y = SPACE_HEIGHT / 2, FOR_EVER = 1000000 };

static const Point still = {0, 0};

static void lay_rock(AsteroidsState *game, FoeKind kind, Point at, Point velocity)
{
    game->rocks[game->rock_count++] =
        (Rock){.body = {at, velocity, asteroids_foes[kind].radius}, .kind = (uint8_t)kind};
}

static void lay_saucer(AsteroidsState *game, FoeKind kind, Point at)
{
    game->saucer = (Saucer){
        .body = {at, still, asteroids_foes[kind].radius}, .present = true, .kind = (uint8_t)kind};
}

/* No saucer comes, and one small rock, out of the way, keeps the wave going. */
static Scenario start_bare(int seats, uint64_t seed)
{
    Scenario play = scenario_start(&asteroids_game, seats, seed, "{}");
    AsteroidsState *game = play.state;
    game->rock_count = 0;
    game->saucer.wait = FOR_EVER;
    lay_rock(game, ROCK_SMALL, (Point){20 * DOT, 15 * DOT}, still);
    return play;
}

static void hold(Scenario *play, const char *keys, int ticks)
{
    scenario_hold(play, 0, keys);
    scenario_step(play, ticks);
    scenario_hold(play, 0, "");
}

static int shots_flying(const Ship *ship)
{
    int count = 0;
    for (int i = 0; i < SHIP_SHOTS; i++)
        count += ship->shots[i].ticks > 0;
    return count;
}

TEST(a_tap_turns_finely_and_a_hold_fast)
{
    Scenario play = start_bare(1, 1);
    assert_field(&play, "ships.0.angle", "192");
    hold(&play, "left", 2);
    assert_field(&play, "ships.0.angle", "188");
    hold(&play, "left right", 5);
    assert_field(&play, "ships.0.angle", "188");
    hold(&play, "right", 14);
    assert_field(&play, "ships.0.angle", "5");
    scenario_end(&play);
}

TEST(thrust_shows_a_flame_wraps_and_gives_way_to_drag)
{
    Scenario play = start_bare(1, 1);
    const Body *body = &((AsteroidsState *)play.state)->ships[0].body;
    hold(&play, "up", 45);
    assert_true(body->velocity.y < -DOT && body->at.y > MID_Y);
    scenario_screen(&play);
    Point focus = play.canvas.focus[0];
    assert_int_equal(canvas_get(&play.canvas, focus.x, focus.y + 2).style.fg, 202);
    scenario_step(&play, 20);
    assert_true(body->velocity.y < -DOT);
    scenario_step(&play, 300);
    assert_field(&play, "ships.0.vy", "0");
    scenario_end(&play);
}

TEST(four_shots_fly_at_most_and_expire)
{
    Scenario play = start_bare(1, 1);
    const Ship *ship = ((AsteroidsState *)play.state)->ships;
    hold(&play, "space", SHOT_TICKS - 1);
    assert_int_equal(shots_flying(ship), 4);
    scenario_step(&play, SHOT_TICKS);
    assert_field(&play, "shots", "[]");
    scenario_end(&play);
}

TEST(each_foe_has_its_points_and_larger_rocks_split_in_two)
{
    static const int points[] = {20, 50, 100, 200, 1000};
    for (int kind = 0; kind < COUNT_OF(points); kind++) {
        Scenario play = start_bare(1, 1);
        AsteroidsState *game = play.state;
        Point ahead = {MID_X, MID_Y - 20 * DOT};
        if (kind < SAUCER_LARGE)
            lay_rock(game, kind, ahead, still);
        else
            lay_saucer(game, kind, ahead);
        hold(&play, "space", 1);
        scenario_step(&play, 7);
        assert_int_equal(scenario_outcome(&play).scores[0], points[kind]);
        assert_int_equal(game->rock_count, kind < ROCK_SMALL ? 3 : 1);
        for (int i = 1; i < game->rock_count; i++)
            assert_int_equal(game->rocks[i].kind, kind + 1);
        assert_field(&play, "saucer", "null");
        assert_field(&play, "shots", "[]");
        scenario_end(&play);
    }
}

/* The two meet at a corner of space halfway through a tick, and are far apart at both its ends. */
TEST(fast_things_meet_across_the_wrap_from_every_side)
{
    for (int run = 0; run < 3 * FIXED_TURN; run += 5) {
        Scenario play = start_bare(1, 1);
        AsteroidsState *game = play.state;
        Body mover = {still, fixed_polar(-12 * DOT, run), SHOT_RADIUS};
        Body rock = {still, fixed_polar(-6 * DOT, run + FIXED_TURN / 3), 0};
        asteroids_drift(&mover);
        asteroids_drift(&rock);
        mover.velocity = fixed_scale(mover.velocity, -2, 1);
        lay_rock(game, ROCK_SMALL, rock.at, fixed_scale(rock.velocity, -2, 1));
        if (run % 3 == 0) {
            game->ships[0].shots[0] = (Shot){mover, 1};
        } else if (run % 3 == 1) {
            game->ships[0].body = mover;
        } else {
            lay_saucer(game, SAUCER_SMALL, still);
            game->saucer.body = mover;
        }
        asteroids_collide(game);
        assert_int_equal(game->rock_count, 1);
        assert_int_equal(game->ships[0].lives, run % 3 == 1 ? 2 : 3);
        assert_false(game->saucer.present);
        scenario_end(&play);
    }
}

TEST(a_shot_takes_the_first_rock_in_its_way_and_spares_a_near_miss)
{
    Scenario play = start_bare(1, 1);
    AsteroidsState *game = play.state;
    lay_rock(game, ROCK_LARGE, (Point){30 * DOT, MID_Y}, still);
    lay_rock(game, ROCK_MEDIUM, (Point){6 * DOT, MID_Y + 6 * DOT}, still);
    lay_rock(game, ROCK_SMALL, (Point){15 * DOT, MID_Y}, still);
    game->ships[0].shots[0] = (Shot){{{0, MID_Y}, {30 * DOT, 0}, SHOT_RADIUS}, 1};
    scenario_step(&play, 1);
    assert_int_equal(game->ships[0].score, 100);
    scenario_end(&play);
}

TEST(waves_grow_to_eleven_rocks_and_keep_off_the_ships)
{
    static const int counts[] = {4, 6, 8, 10, 11, 11};
    for (int seed = 0; seed < SEEDS; seed++) {
        Scenario play = scenario_start(&asteroids_game, ASTEROIDS_SEATS, seed, "{}");
        AsteroidsState *game = play.state;
        for (int level = 1; level <= COUNT_OF(counts); level++) {
            assert_int_equal(game->rock_count, counts[level - 1]);
            for (Ship *ship = game->ships; ship < game->ships + game->seats; ship++) {
                assert_int_equal(asteroids_danger(game, &ship->body, ASTEROIDS_HZ), NEVER);
                ship->body.at = asteroids_random_place(game);
            }
            game->rock_count = 0;
            while (game->level == level)
                assert_int_equal(scenario_step(&play, 1), 1);
        }
        scenario_end(&play);
    }
}

static int small_saucers_at(int score)
{
    int count = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        Scenario play = start_bare(1, seed);
        AsteroidsState *game = play.state;
        game->ships[0].score = score;
        game->saucer.wait = 0;
        while (!game->saucer.present)
            assert_int_equal(scenario_step(&play, 1), 1);
        count += game->saucer.kind == SAUCER_SMALL;
        scenario_end(&play);
    }
    return count;
}

TEST(small_saucers_come_more_as_the_score_grows)
{
    assert_int_equal(small_saucers_at(0), 0);
    assert_in_range(small_saucers_at(16000), 4, SEEDS - 4);
    assert_int_equal(small_saucers_at(30000), SEEDS);
}

static int ships_shot_by(FoeKind kind)
{
    int count = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        Scenario play = start_bare(1, seed);
        AsteroidsState *game = play.state;
        game->ships[0].score = 30000;
        lay_saucer(game, kind, (Point){MID_X + 30 * DOT, MID_Y + 10 * DOT});
        scenario_step(&play, 2 * ASTEROIDS_HZ);
        count += game->ships[0].lives < 3;
        scenario_end(&play);
    }
    return count;
}

TEST(only_the_small_saucer_aims)
{
    assert_in_range(ships_shot_by(SAUCER_LARGE), 0, 3);
    assert_int_equal(ships_shot_by(SAUCER_SMALL), SEEDS);
}

TEST(hyperspace_moves_the_ship_and_sometimes_wrecks_it)
{
    int wrecks = 0;
    for (int seed = 0; seed < 80; seed++) {
        Scenario play = start_bare(1, seed);
        const Ship *ship = ((AsteroidsState *)play.state)->ships;
        scenario_play(&play, "down");
        assert_field(&play, "ships.0.flying", "false");
        assert_int_not_equal(ship->body.at.x, MID_X);
        scenario_step(&play, JUMP_TICKS);
        assert_int_equal(ship->phase, ship->lives == 3 ? SHIP_FLYING : SHIP_WRECKED);
        wrecks += 3 - ship->lives;
        scenario_end(&play);
    }
    assert_in_range(wrecks, 4, 20);
}

TEST(a_new_ship_waits_for_a_clear_spot)
{
    Scenario play = start_bare(1, 1);
    AsteroidsState *game = play.state;
    asteroids_wreck_ship(game, game->ships, CUE_PLAIN);
    lay_rock(game, ROCK_LARGE, (Point){MID_X, MID_Y}, still);
    scenario_step(&play, WRECK_TICKS + ASTEROIDS_HZ);
    assert_field(&play, "ships.0.flying", "false");
    scenario_step(&play, 2 * ASTEROIDS_HZ);
    assert_field(&play, "ships.0.flying", "true");
    assert_field(&play, "ships.0.lives", "2");
    scenario_end(&play);
}

TEST(every_ten_thousand_points_bring_a_ship)
{
    Scenario play = start_bare(1, 1);
    AsteroidsState *game = play.state;
    game->ships[0].score = 19950;
    lay_rock(game, ROCK_SMALL, (Point){MID_X, MID_Y - 10 * DOT}, still);
    hold(&play, "space", 3);
    assert_shows(&play, " Score 20050 ▲4 ");
    scenario_end(&play);
}

TEST(friends_are_safe_from_each_other_and_play_until_the_last_is_out)
{
    Scenario play = start_bare(2, 1);
    AsteroidsState *game = play.state;
    game->ships[0].angle = 0;
    hold(&play, "space", SHOT_TICKS);
    assert_shows(&play, " + P1 0 ▲▲▲ ");
    assert_shows(&play, " x P2 0 ▲▲▲ ");
    for (int seat = 0; seat < 2; seat++) {
        assert_int_equal(scenario_outcome(&play).status, GAME_PLAYING);
        game->ships[seat].lives = 1;
        lay_rock(game, ROCK_SMALL, game->ships[seat].body.at, still);
        scenario_step(&play, 2 * WRECK_TICKS);
        assert_int_equal(game->ships[seat].phase, SHIP_WAITING);
    }
    assert_int_equal(scenario_outcome(&play).status, GAME_LOST);
    scenario_end(&play);
}

TEST(the_sight_shows_every_heading)
{
    Scenario play = start_bare(1, 1);
    Ship *ship = ((AsteroidsState *)play.state)->ships;
    for (int angle = 0; angle < FIXED_TURN; angle++) {
        ship->angle = (uint8_t)angle;
        scenario_screen(&play);
        int at = 2 * play.canvas.width;
        while (play.canvas.cells[at].glyph != '+')
            at++;
        Point middle = {(at % play.canvas.width - 1) * 2 * DOT + DOT / 2,
                        (at / play.canvas.width - 1) * 4 * DOT + 3 * DOT / 2};
        int shown = fixed_angle(asteroids_offset(ship->body.at, middle));
        assert_in_range(abs(fixed_shortest(shown - angle, FIXED_TURN)), 0, FIXED_TURN / 24);
    }
    scenario_end(&play);
}

static bool pilot_a_tick(Scenario *play)
{
    play->inputs[0] = (SeatInput){0};
    asteroids_game.autopilot(play->state, 0, NULL, play->inputs);
    return scenario_step(play, 1) == 1;
}

TEST(the_autopilot_clears_the_first_wave)
{
    int cleared = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        Scenario play = scenario_start(&asteroids_game, 1, seed, "{}");
        const AsteroidsState *game = play.state;
        while (game->level == 1 && pilot_a_tick(&play))
            assert_in_range(game->tick, 0, 300 * ASTEROIDS_HZ);
        cleared += game->level > 1;
        scenario_end(&play);
    }
    assert_in_range(cleared, SEEDS * 3 / 4, SEEDS);
}

TEST(the_busiest_wave_takes_under_twelve_kilobytes_a_second)
{
    enum { SECONDS = 40, HEADER_BYTES = 35 }; /* for the fields that stand still here */
    Scenario play = scenario_start(&asteroids_game, 1, 1, "{'level':99}");
    ((AsteroidsState *)play.state)->ships[0].lives = SECONDS;
    Frame frames[2] = {0};
    Buffer sent = {0};
    for (int tick = 0; tick < SECONDS * ASTEROIDS_HZ; tick++) {
        Frame *next = &frames[tick % 2];
        assert_true(pilot_a_tick(&play));
        asteroids_game.draw(play.state, &next->canvas);
        assert_int_equal(next->canvas.strays, 0);
        frame_encode(&sent, tick ? &frames[1 - tick % 2] : NULL, next, VIEW_SCREEN, tick);
    }
    assert_in_range(sent.size / SECONDS + HEADER_BYTES * ASTEROIDS_HZ, 0, 12000);
    buffer_free(&sent);
    frame_free(&frames[0]);
    frame_free(&frames[1]);
    scenario_end(&play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tap_turns_finely_and_a_hold_fast),
        cmocka_unit_test(thrust_shows_a_flame_wraps_and_gives_way_to_drag),
        cmocka_unit_test(four_shots_fly_at_most_and_expire),
        cmocka_unit_test(each_foe_has_its_points_and_larger_rocks_split_in_two),
        cmocka_unit_test(fast_things_meet_across_the_wrap_from_every_side),
        cmocka_unit_test(a_shot_takes_the_first_rock_in_its_way_and_spares_a_near_miss),
        cmocka_unit_test(waves_grow_to_eleven_rocks_and_keep_off_the_ships),
        cmocka_unit_test(small_saucers_come_more_as_the_score_grows),
        cmocka_unit_test(only_the_small_saucer_aims),
        cmocka_unit_test(hyperspace_moves_the_ship_and_sometimes_wrecks_it),
        cmocka_unit_test(a_new_ship_waits_for_a_clear_spot),
        cmocka_unit_test(every_ten_thousand_points_bring_a_ship),
        cmocka_unit_test(friends_are_safe_from_each_other_and_play_until_the_last_is_out),
        cmocka_unit_test(the_sight_shows_every_heading),
        cmocka_unit_test(the_autopilot_clears_the_first_wave),
        cmocka_unit_test(the_busiest_wave_takes_under_twelve_kilobytes_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
