/* What rules 2 add to Asteroids. test_asteroids.c has what the two versions share. */
#include "server/games/asteroids/asteroids.h"
#include "tests/support/scenario.h"

extern const Game asteroids_game, asteroids_game_2;

enum { MID_X = SPACE_WIDTH / 2, MID_Y = SPACE_HEIGHT / 2, FOR_EVER = 1000000 };
enum { HZ = ASTEROIDS_HZ, MINUTE = 60 * HZ, FACING_RIGHT = 0, FACING_LEFT = FIXED_TURN / 2 };

/* So many dots from the middle of space. */
static Point place(int x, int y)
{
    return (Point){MID_X + x * DOT, MID_Y + y * DOT};
}

static Rock *lay_rock(AsteroidsState *game, FoeKind kind, Point at)
{
    Rock *rock = &game->rocks[game->rock_count++];
    *rock =
        (Rock){.body = {.at = at, .radius = asteroids_foes[kind].radius}, .kind = (uint8_t)kind};
    return rock;
}

static void lay_pickup(AsteroidsState *game, int power, Point at)
{
    game->pickups[power] = (Pickup){{.at = at, .radius = 5 * DOT}, 15 * HZ};
}

/* Nothing comes, and one small rock, out of the way, keeps the wave going. */
static Scenario start_bare(const Game *rules, int seats, const char *options)
{
    Scenario play = scenario_start(rules, seats, 1, options);
    AsteroidsState *game = play.state;
    game->rock_count = 0;
    game->saucer.wait = FOR_EVER;
    for (int i = 0; i < NOVELTIES; i++)
        game->schedule.waits[i] = FOR_EVER;
    lay_rock(game, ROCK_SMALL, (Point){0, SPACE_HEIGHT - 6 * DOT});
    return play;
}

static Scenario start_team(int seats)
{
    return start_bare(&asteroids_game_2, seats, "{}");
}

/* Seats 0 and 1 face each other across the middle, any others are far off, and all can be hit. */
static Scenario start_face_off(int seats)
{
    Scenario play = start_bare(&asteroids_game_2, seats, "{'versus':true}");
    Ship *ships = ((AsteroidsState *)play.state)->ships;
    const Point places[] = {place(-15, 0), place(15, 0), place(60, 20), place(-60, 20)};
    for (int seat = 0; seat < seats; seat++)
        ships[seat].body.at = places[seat];
    ships[0].angle = FACING_RIGHT;
    ships[1].angle = FACING_LEFT;
    scenario_step(&play, 2 * HZ);
    return play;
}

/* Each of the first `seats` fires once, and the shots fly their course. */
static void fire(Scenario *play, int seats)
{
    for (int seat = 0; seat < seats; seat++)
        scenario_hold(play, seat, "space");
    scenario_step(play, 1);
    for (int seat = 0; seat < seats; seat++)
        scenario_hold(play, seat, "");
    scenario_step(play, SHOT_TICKS);
}

/* Returns the first cue of that kind, which must come within `ticks`. */
static Cue step_to_cue(Scenario *play, CueKind kind, int ticks)
{
    const Cues *cues = play->game->cues(play->state);
    while (ticks-- > 0 && scenario_step(play, 1) == 1)
        for (int i = 0; i < cues->count; i++)
            if (cues->list[i].kind == kind)
                return cues->list[i];
    fail_msg("no cue of kind %d", kind);
    return (Cue){0};
}

/* The autopilot plays the seats from `first` on. False once the game is over. */
static bool pilot_a_tick(Scenario *play, int first)
{
    for (int seat = first; seat < ((AsteroidsState *)play->state)->seats; seat++) {
        play->inputs[seat] = (SeatInput){0};
        play->game->autopilot(play->state, seat, NULL, &play->inputs[seat]);
    }
    return scenario_step(play, 1) == 1;
}

static int score_for_a_shot_beside(const Game *rules, int dots)
{
    Scenario play = start_bare(rules, 1, "{}");
    lay_rock(play.state, ROCK_SMALL, place(dots, -30));
    fire(&play, 1);
    assert_field(&play, "ships.0.angle", "192");
    int score = scenario_outcome(&play).scores[0];
    scenario_end(&play);
    return score;
}

TEST(the_gun_forgives_a_near_miss_but_not_a_wide_one)
{
    for (int side = -1; side <= 1; side += 2) {
        assert_int_equal(score_for_a_shot_beside(&asteroids_game, 7 * side), 0);
        assert_int_equal(score_for_a_shot_beside(&asteroids_game_2, 7 * side), 100);
        assert_int_equal(score_for_a_shot_beside(&asteroids_game_2, 12 * side), 0);
    }
}

TEST(each_extra_ship_takes_more_points_than_the_last)
{
    for (int score = 10000; score <= 100000; score += 10000) {
        Scenario play = start_team(1);
        AsteroidsState *game = play.state;
        game->ships[0].score = score - 50;
        lay_rock(game, ROCK_SMALL, place(0, -10));
        fire(&play, 1);
        bool earned = score == 10000 || score == 30000 || score == 60000 || score == 100000;
        assert_int_equal(game->ships[0].lives, 3 + earned);
        scenario_end(&play);
    }
}

TEST(something_new_comes_each_minute_and_the_board_explains_it)
{
    static const char *const words[] = {"[TRIPLE]", "TNT", "[SHIELD]", "@@", "[PIERCE]"};
    Scenario play = start_team(1);
    AsteroidsState *game = play.state;
    game->ships[0].lives = FOR_EVER;
    asteroids_start_schedule(game);
    for (int minute = 1; minute <= COUNT_OF(words); minute++) {
        Cue cue;
        do
            cue = step_to_cue(&play, CUE_APPEAR, MINUTE);
        while (cue.phrase == CUE_PLAIN);
        assert_int_equal(game->tick, minute * MINUTE);
        assert_shows(&play, words[minute - 1]);
        assert_shows(&play, asteroids_novelties[game->schedule.newest].news);
    }
    scenario_end(&play);
}

TEST(a_late_wave_has_everything_soon)
{
    Scenario play = start_bare(&asteroids_game_2, 1, "{'level':6}");
    AsteroidsState *game = play.state;
    asteroids_start_schedule(game);
    scenario_step(&play, MINUTE / 2);
    for (int i = 0; i < NOVELTIES; i++)
        assert_true(game->schedule.seen[i]);
    scenario_end(&play);
}

TEST(a_pickup_comes_to_a_ship_that_is_near_and_its_power_runs_out)
{
    Scenario play = start_team(1);
    lay_pickup(play.state, POWER_TRIPLE, place(20, 0));
    lay_pickup(play.state, POWER_PIERCE, place(40, 0));
    assert_field(&play, "pickups.0.kind", "'triple'");
    assert_int_equal(step_to_cue(&play, CUE_PICKUP, 2 * HZ).phrase, SAY_TOOK_TRIPLE);
    assert_field(&play, "ships.0.triple", "450");
    assert_shows(&play, " TRIPLE 15s ");
    scenario_step(&play, 15 * HZ);
    assert_field(&play, "ships.0.triple", "0");
    assert_field(&play, "ships.0.pierce", "0");
    assert_field(&play, "pickups", "[]");
    scenario_end(&play);
}

TEST(triple_and_pierce_add_up)
{
    static const int scores[2][2] = {{100, 200}, {300, 400}};
    for (int powers = 0; powers < 4; powers++) {
        Scenario play = start_team(1);
        AsteroidsState *game = play.state;
        game->ships[0].powers[POWER_TRIPLE] = powers / 2 * MINUTE;
        game->ships[0].powers[POWER_PIERCE] = powers % 2 * MINUTE;
        lay_rock(game, ROCK_SMALL, place(0, -20));
        for (int side = -1; side <= 1; side++)
            lay_rock(game, ROCK_SMALL, place(9 * side, -30));
        fire(&play, 1);
        assert_int_equal(game->ships[0].score, scores[powers / 2][powers % 2]);
        scenario_end(&play);
    }
}

TEST(a_shield_breaks_rocks_stops_shots_and_makes_jumps_safe)
{
    Scenario play = start_team(1);
    AsteroidsState *game = play.state;
    Ship *ship = game->ships;
    ship->powers[POWER_SHIELD] = MINUTE;
    lay_rock(game, ROCK_SMALL, place(8, 0));
    game->saucer.shots[0] = (Shot){{.at = place(0, 0), .radius = SHOT_RADIUS}, HZ};
    scenario_step(&play, 1);
    assert_int_equal(ship->score, 100);
    assert_field(&play, "saucer_shots", "[]");
    for (int jump = 0; jump < 40; jump++) {
        scenario_play(&play, "down");
        scenario_step(&play, JUMP_TICKS);
    }
    assert_int_equal(ship->lives, 3);
    scenario_end(&play);
}

TEST(tnt_hits_each_foe_near_it_once_and_spares_the_team)
{
    Scenario play = start_team(2);
    AsteroidsState *game = play.state;
    lay_rock(game, ROCK_LARGE, place(-35, -20));
    lay_rock(game, ROCK_TNT, place(-12, -15));
    lay_rock(game, ROCK_HUNTER, place(8, -25));
    lay_rock(game, ROCK_SMALL, place(30, -15));
    game->saucer = (Saucer){
        .body = {.at = place(0, -35), .radius = DOT}, .present = true, .kind = SAUCER_LARGE};
    assert_field(&play, "rocks.2.kind", "'tnt'");
    scenario_hold(&play, 0, "space");
    step_to_cue(&play, CUE_BONUS, 4);
    assert_shows(&play, "BOOM");
    assert_int_equal(game->ships[0].score, 20 + 100 + 250 + 200);
    assert_int_equal(game->rock_count, 4);
    assert_int_equal(scenario_outcome(&play).lives, 6);
    scenario_end(&play);
}

TEST(a_hunter_turns_round_to_find_a_ship_whose_powers_go_with_it)
{
    Scenario play = start_team(1);
    ((AsteroidsState *)play.state)->ships[0].powers[POWER_TRIPLE] = MINUTE;
    lay_rock(play.state, ROCK_HUNTER, place(30, 10))->body.velocity = (Point){DOT / 4, 0};
    assert_field(&play, "rocks.1.kind", "'hunter'");
    assert_int_equal(step_to_cue(&play, CUE_HIT, 12 * HZ).phrase, SAY_ROCK);
    assert_field(&play, "ships.0.triple", "0");
    scenario_end(&play);
}

TEST(there_is_room_for_every_piece_of_the_fullest_wave)
{
    Scenario play = scenario_start(&asteroids_game_2, 1, 1, "{'level':99}");
    AsteroidsState *game = play.state;
    while (asteroids_send_rock(game, ROCK_HUNTER, MAX_HUNTERS) ||
           asteroids_send_rock(game, ROCK_TNT, MAX_TNT))
        continue;
    for (int i = 0; i < game->rock_count; i++)
        while (game->rocks[i].kind < ROCK_SMALL)
            asteroids_split_rock(game, &game->rocks[i]);
    assert_int_equal(game->rock_count, MAX_ROCKS);
    scenario_end(&play);
}

static void knock_out(Scenario *play, int seat)
{
    AsteroidsState *game = play->state;
    game->ships[seat].lives = 1;
    asteroids_wreck_ship(game, &game->ships[seat], CUE_PLAIN);
    assert_int_equal(step_to_cue(play, CUE_OUT, WRECK_TICKS).seat, seat);
}

TEST(a_friend_who_is_left_alone_is_back_within_thirty_seconds)
{
    Scenario play = start_team(2);
    knock_out(&play, 1);
    assert_shows(&play, "(SOS 25s)");
    assert_field(&play, "beacons.0.seat", "1");
    assert_int_equal(step_to_cue(&play, CUE_BACK, 30 * HZ - WRECK_TICKS).phrase, SAY_RETURNED);
    assert_field(&play, "ships.1.lives", "1");
    assert_field(&play, "ships.1.shield", "90");
    assert_field(&play, "beacons", "[]");
    scenario_end(&play);
}

TEST(the_autopilot_flies_to_a_beacon_and_brings_its_friend_back)
{
    Scenario play = start_team(2);
    const AsteroidsState *game = play.state;
    knock_out(&play, 0);
    while (scenario_outcome(&play).out[0])
        assert_true(pilot_a_tick(&play, 1));
    assert_in_range(game->tick - WRECK_TICKS, HZ / 2, 10 * HZ);
    assert_int_equal(game->cues.list[0].phrase, SAY_RESCUED);
    assert_int_equal(game->cues.list[0].by, 1);
    scenario_end(&play);
}

TEST(a_team_has_lost_when_all_of_it_is_out_at_once)
{
    Scenario play = start_team(2);
    knock_out(&play, 0);
    knock_out(&play, 1);
    assert_int_equal(scenario_outcome(&play).status, GAME_LOST);
    assert_null(strstr(scenario_screen(&play), "SOS"));
    assert_field(&play, "ends_at", "null");
    scenario_end(&play);
}

TEST(a_team_of_autopilots_takes_pickups_never_waits_long_and_loses_in_the_end)
{
    Scenario play = scenario_start(&asteroids_game_2, ASTEROIDS_SEATS, 1, "{'level':15}");
    const AsteroidsState *game = play.state;
    int waits[ASTEROIDS_SEATS] = {0};
    int counts[CUE_KINDS] = {0};
    while (pilot_a_tick(&play, 0)) {
        assert_in_range(game->tick, 0, 15 * MINUTE);
        for (int seat = 0; seat < ASTEROIDS_SEATS; seat++) {
            waits[seat] = game->ships[seat].lives > 0 ? 0 : waits[seat] + 1;
            assert_in_range(waits[seat], 0, 30 * HZ);
        }
        for (int i = 0; i < game->cues.count; i++)
            counts[game->cues.list[i].kind]++;
    }
    assert_true(counts[CUE_PICKUP] > 0 && counts[CUE_BACK] > 0);
    scenario_end(&play);
}

static void assert_scores(const Scenario *play, int first, int second, int third)
{
    GameOutcome outcome = scenario_outcome(play);
    assert_int_equal(outcome.scores[0], first);
    assert_int_equal(outcome.scores[1], second);
    assert_int_equal(outcome.scores[2], third);
}

TEST(a_hit_on_a_rival_is_a_point_and_two_can_hit_each_other)
{
    for (int firing = 1; firing <= 2; firing++) {
        Scenario play = start_face_off(3);
        fire(&play, firing);
        assert_scores(&play, 1, firing - 1, 0);
        assert_false(scenario_outcome(&play).out[1]);
        scenario_end(&play);
    }
}

TEST(everyone_who_hits_a_rival_or_a_pickup_in_one_tick_gains)
{
    Scenario play = start_face_off(3);
    AsteroidsState *game = play.state;
    game->ships[2].body.at = place(0, 0);
    fire(&play, 2);
    assert_scores(&play, 1, 1, 0);
    game->ships[0].body.at = game->ships[1].body.at;
    lay_pickup(game, POWER_PIERCE, game->ships[0].body.at);
    scenario_step(&play, 1);
    assert_true(game->ships[0].powers[POWER_PIERCE] && game->ships[1].powers[POWER_PIERCE]);
    scenario_end(&play);
}

TEST(a_crash_is_a_point_for_each_rival_and_rocks_score_nothing)
{
    Scenario play = start_face_off(3);
    lay_rock(play.state, ROCK_SMALL, place(15, 0));
    scenario_step(&play, 1);
    assert_scores(&play, 1, 0, 1);
    scenario_end(&play);
}

TEST(tnt_wrecks_a_rival_for_whoever_set_it_off)
{
    Scenario play = start_face_off(3);
    lay_rock(play.state, ROCK_TNT, place(0, 0));
    fire(&play, 1);
    assert_scores(&play, 1, 0, 0);
    assert_field(&play, "ships.0.flying", "true");
    scenario_end(&play);
}

TEST(a_new_ship_comes_quickly_and_can_neither_be_hit_nor_fire_at_first)
{
    Scenario play = start_face_off(2);
    Ship *ship = &((AsteroidsState *)play.state)->ships[1];
    asteroids_wreck_ship(play.state, ship, CUE_PLAIN);
    scenario_step(&play, WRECK_TICKS);
    assert_field(&play, "ships.1.flying", "true");
    assert_shows(&play, "GUN OFF 2s");
    ship->body.at = place(15, 0);
    ship->angle = FACING_LEFT;
    fire(&play, 2);
    assert_scores(&play, 1, 0, 0);
    scenario_step(&play, HZ);
    fire(&play, 2);
    assert_scores(&play, 2, 1, 0);
    scenario_end(&play);
}

TEST(space_looks_the_same_from_every_start)
{
    for (int seats = 2; seats <= ASTEROIDS_SEATS; seats++) {
        Scenario play = scenario_start(&asteroids_game_2, seats, 1, "{'versus':true}");
        const Ship *ships = ((AsteroidsState *)play.state)->ships;
        Point step = fixed_subtract(ships[1].body.at, ships[0].body.at);
        for (int seat = 0; seat < seats; seat++) {
            Point next = ships[(seat + 1) % seats].body.at;
            assert_in_range(asteroids_distance(fixed_add(ships[seat].body.at, step), next), 0, 1);
        }
        scenario_end(&play);
    }
}

TEST(versus_ends_on_time_with_the_best_score_winning_and_no_clock)
{
    for (int seats = 1; seats <= ASTEROIDS_SEATS; seats++) {
        for (int idle = 0; idle <= seats; idle += seats) {
            Scenario play = scenario_start(&asteroids_game_2, seats, seats, "{'versus':true}");
            assert_shows(&play, "Time 1:30");
            assert_field(&play, "ends_at", "2700");
            while (pilot_a_tick(&play, idle))
                continue;
            GameOutcome outcome = scenario_outcome(&play);
            assert_int_equal(((AsteroidsState *)play.state)->tick, 90 * HZ);
            assert_int_equal(outcome.status, GAME_WON);
            assert_in_range(outcome.winner, 0, seats - 1);
            for (int seat = 0; seat < seats; seat++)
                assert_true(outcome.scores[seat] <= outcome.scores[outcome.winner]);
            assert_true(idle || seats == 1 || outcome.scores[outcome.winner] >= 8);
            assert_null(strstr(scenario_screen(&play), "Time"));
            scenario_end(&play);
        }
    }
}

TEST(a_tie_goes_to_the_first_to_that_score_and_then_by_lot)
{
    Scenario play = start_face_off(2);
    AsteroidsState *game = play.state;
    for (int seat = 1; seat >= 0; seat--) {
        asteroids_wreck_ship(game, &game->ships[1 - seat], CUE_PLAIN);
        scenario_step(&play, 1);
    }
    game->tick = VERSUS_TICKS;
    assert_int_equal(scenario_outcome(&play).winner, 1);
    assert_shows(&play, "first to that score");
    game->ships[0].scored_at = game->ships[1].scored_at;
    assert_shows(&play, "decided by lot");
    scenario_end(&play);
}

TEST(long_names_and_scores_keep_apart_and_rivals_carry_their_names)
{
    static const char *const names[] = {"alexandrina", "bartholomew", "christabella", "demetrius"};
    Scenario play = start_team(ASTEROIDS_SEATS);
    play.canvas.names = names;
    for (int seat = 0; seat < ASTEROIDS_SEATS; seat++)
        ((AsteroidsState *)play.state)->ships[seat].score = seat % 2 ? 99990 : 100000;
    assert_shows(&play, " + ale 100000 ▲▲▲ x bart 99990 ▲▲▲ o chr 100000 ▲▲▲ = deme 99990 ▲▲▲ ");
    scenario_end(&play);
    play = start_face_off(ASTEROIDS_SEATS);
    play.canvas.names = names;
    const char *below_scores = strchr(scenario_screen(&play), '\n');
    assert_contains(below_scores, " alexandri ");
    assert_contains(below_scores, " demetrius ");
    scenario_end(&play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gun_forgives_a_near_miss_but_not_a_wide_one),
        cmocka_unit_test(each_extra_ship_takes_more_points_than_the_last),
        cmocka_unit_test(something_new_comes_each_minute_and_the_board_explains_it),
        cmocka_unit_test(a_late_wave_has_everything_soon),
        cmocka_unit_test(a_pickup_comes_to_a_ship_that_is_near_and_its_power_runs_out),
        cmocka_unit_test(triple_and_pierce_add_up),
        cmocka_unit_test(a_shield_breaks_rocks_stops_shots_and_makes_jumps_safe),
        cmocka_unit_test(tnt_hits_each_foe_near_it_once_and_spares_the_team),
        cmocka_unit_test(a_hunter_turns_round_to_find_a_ship_whose_powers_go_with_it),
        cmocka_unit_test(there_is_room_for_every_piece_of_the_fullest_wave),
        cmocka_unit_test(a_friend_who_is_left_alone_is_back_within_thirty_seconds),
        cmocka_unit_test(the_autopilot_flies_to_a_beacon_and_brings_its_friend_back),
        cmocka_unit_test(a_team_has_lost_when_all_of_it_is_out_at_once),
        cmocka_unit_test(a_team_of_autopilots_takes_pickups_never_waits_long_and_loses_in_the_end),
        cmocka_unit_test(a_hit_on_a_rival_is_a_point_and_two_can_hit_each_other),
        cmocka_unit_test(everyone_who_hits_a_rival_or_a_pickup_in_one_tick_gains),
        cmocka_unit_test(a_crash_is_a_point_for_each_rival_and_rocks_score_nothing),
        cmocka_unit_test(tnt_wrecks_a_rival_for_whoever_set_it_off),
        cmocka_unit_test(a_new_ship_comes_quickly_and_can_neither_be_hit_nor_fire_at_first),
        cmocka_unit_test(space_looks_the_same_from_every_start),
        cmocka_unit_test(versus_ends_on_time_with_the_best_score_winning_and_no_clock),
        cmocka_unit_test(a_tie_goes_to_the_first_to_that_score_and_then_by_lot),
        cmocka_unit_test(long_names_and_scores_keep_apart_and_rivals_carry_their_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
