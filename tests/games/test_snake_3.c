/* What Snake's third rules change. */
#include "server/games/snake/pilot.h"
#include "tests/support/scenario.h"

#include <stdio.h>
#include <stdlib.h>

extern const Game snake_game, snake_game_2, snake_game_3;

enum { HZ = 60, LAYOUTS = 16 };

static Scenario start(int seats, int seed, const char *options)
{
    return scenario_start(&snake_game_3, seats, seed, options);
}

/* One tick, with the autopilot in the seats that have a bit. False once the game is over. */
static bool fly(Scenario *play, unsigned seats)
{
    static SnakePilot pilot;
    const SnakeState *game = play->state;
    for (int seat = 0; seat < game->seats; seat++) {
        pilot.hungry_since = 0; /* one seat's hunger is not another's */
        if (seats >> seat & 1)
            snake_game_3.autopilot(game, seat, &pilot, &play->inputs[seat]);
    }
    return scenario_step(play, 1) == 1;
}

static int count_squares(const SnakeState *game, int kind)
{
    int count = 0;
    SNAKE_EACH_SQUARE (at, game)
        count += snake_square(game, at) == kind;
    return count;
}

TEST(the_first_minute_alone_is_that_of_rules_2)
{
    for (int seed = 1; seed <= 5; seed++) {
        Scenario old = scenario_start(&snake_game_2, 1, seed, "{}");
        Scenario play = start(1, seed, "{}");
        for (int tick = 0; tick < SNAKE_MINUTE * HZ; tick++)
            assert_true(fly(&old, 1) && fly(&play, 1));
        assert_true(scenario_outcome(&play).scores[0] > 10);
        assert_string_equal(scenario_screen(&old), scenario_screen(&play));
        scenario_end(&old);
        scenario_end(&play);
    }
}

TEST(classic_is_as_it_was)
{
    for (int seats = 1; seats <= SNAKE_FEW_SEATS; seats++) {
        Scenario old = scenario_start(&snake_game, seats, 1, "{'classic':true}");
        Scenario play = start(seats, 1, "{'classic':true,'apples':0}");
        for (int tick = 0; tick < 700; tick++)
            assert_int_equal(fly(&old, ~0U), fly(&play, ~0U));
        assert_memory_equal(old.state, play.state, sizeof(SnakeState));
        scenario_end(&old);
        scenario_end(&play);
    }
}

static void assert_walls_came_fairly(const SnakeState *before, const SnakeState *after)
{
    Point head = after->snakes[0].head;
    SNAKE_EACH_SQUARE (at, after) {
        if (snake_square(after, at) != SQUARE_WALL || snake_square(before, at) == SQUARE_WALL)
            continue;
        assert_true(snake_wall_is_coming(before, at) && after->tick >= after->walls_due);
        assert_true(abs(at.x - head.x) + abs(at.y - head.y) > 3);
    }
}

TEST(a_level_has_new_walls_that_are_marked_first_and_keep_away_from_the_head)
{
    Scenario play = start(1, 3, "{'speed':10}");
    const SnakeState *game = play.state;
    while (game->level.number < 8) {
        SnakeState before = *game;
        assert_true(fly(&play, 1));
        assert_walls_came_fairly(&before, game);
        assert_int_equal(game->wall_squares, count_squares(game, SQUARE_WALL));
        if (game->level.number == before.level.number)
            continue;
        assert_true(before.level.number == 1 || before.wall_squares > 0);
        assert_int_equal(game->walls_due, game->tick + 35);
        assert_int_equal(game->snakes[0].length, before.snakes[0].length + 1 - 5);
        assert_field(&play, "walls", "[]");
        assert_shows(&play, "++ walls are coming");
    }
    assert_shows(&play, "Level 8");
    scenario_end(&play);
}

/* As if its snake had just eaten the apple that ends a level. */
static void skip_to_next_level(SnakeState *game)
{
    game->tick += SNAKE_MINUTE * HZ + 1;
    game->snakes[0].score += 10;
    game->snakes[0].scored_at = game->tick;
    snake_run_levels(game);
}

TEST(a_wall_waits_for_a_snake_that_is_on_it_or_heading_for_it)
{
    Scenario play = start(1, 1, "{'speed':10}");
    SnakeState *game = play.state;
    skip_to_next_level(game);
    game->level.line_count = 1;
    game->level.lines[0] = (WallLine){0, 9, 37, 9};
    game->tick = game->walls_due;
    snake_raise_walls(game);
    assert_field(&play, "snakes.0.body.0", "[9,9]");
    assert_field(&play, "coming_walls.0", "[6,9]");
    assert_field(&play, "walls.5", "[5,9]");
    assert_field(&play, "walls.6", "[17,9]");
    game->apples = game->apples_wanted = 0;
    assert_int_equal(scenario_step(&play, 100), 7 + 2 * 2 + 1);
    scenario_end(&play);
}

static bool is_open(const SnakeState *game, Point square)
{
    return point_within(square, game->width, game->height) && !snake_wall_is_coming(game, square);
}

/* Returns how many squares can be reached from that one. None of them may be a dead end. */
static int explore(const SnakeState *game, Point from)
{
    static Point queue[SNAKE_MAX_HEIGHT * SNAKE_MAX_WIDTH];
    bool seen[SNAKE_MAX_HEIGHT][SNAKE_MAX_WIDTH] = {0};
    int count = 0;
    queue[count++] = from;
    seen[from.y][from.x] = true;
    for (int next = 0; next < count; next++) {
        int ways = 0;
        for (Heading way = 0; way < HEADING_COUNT; way++) {
            Point to = heading_step(queue[next], way);
            ways += is_open(game, to);
            if (is_open(game, to) && !seen[to.y][to.x]) {
                seen[to.y][to.x] = true;
                queue[count++] = to;
            }
        }
        assert_in_range(ways, 2, HEADING_COUNT);
    }
    return count;
}

static void check_layouts(int width, int height)
{
    char options[64];
    snprintf(options, sizeof options, "{'width':%d,'height':%d}", width, height);
    Scenario play = start(1, width, options);
    SnakeState *game = play.state;
    for (int level = 0; level < LAYOUTS; level++) {
        skip_to_next_level(game);
        int open = 0;
        SNAKE_EACH_SQUARE (at, game)
            open += is_open(game, at);
        assert_true(open < width * height);
        assert_int_equal(explore(game, (Point){0, 0}), open);
    }
    assert_int_equal(game->level.layouts_had, (1 << LAYOUTS) - 1);
    int last = game->level.layout;
    skip_to_next_level(game);
    assert_int_not_equal(game->level.layout, last);
    scenario_end(&play);
}

TEST(sixteen_levels_have_sixteen_layouts_with_no_dead_end_on_any_board)
{
    for (int width = 24; width <= 40; width++)
        for (int height = 14; height <= 20; height++)
            check_layouts(width, height);
    check_layouts(SNAKE_MAX_WIDTH, SNAKE_MAX_HEIGHT);
}

TEST(a_small_board_has_no_levels_and_can_be_filled)
{
    Scenario play = start(1, 1, "{'width':4,'height':4,'speed':1,'wrap':true}");
    ((SnakeState *)play.state)->tick = 2 * SNAKE_MINUTE;
    while (fly(&play, 1))
        continue;
    assert_int_equal(scenario_outcome(&play).status, GAME_WON);
    assert_field(&play, "level", "1");
    scenario_end(&play);
}

static Scenario start_with_fruit(void)
{
    Scenario play = start(1, 2, "{'speed':10}");
    while (((SnakeState *)play.state)->fruit.moves_left == 0)
        assert_true(fly(&play, 1));
    assert_true(scenario_has_cue(&play, CUE_APPEAR, ANY_PHRASE) &&
                !snake_is_in_first_minute(play.state));
    assert_shows(&play, "$5");
    assert_shows(&play, "bonus fruit");
    return play;
}

TEST(a_fruit_scores_what_it_shows_and_adds_no_segment)
{
    Scenario play = start_with_fruit();
    const SnakeState *game = play.state;
    SnakeState before;
    do {
        before = *game;
        assert_true(fly(&play, 1) && before.fruit.moves_left > 0);
    } while (!scenario_has_cue(&play, CUE_PICKUP, ANY_PHRASE));
    assert_int_equal(game->snakes[0].score - before.snakes[0].score, snake_fruit_points(&before));
    assert_int_equal(game->snakes[0].length, before.snakes[0].length);
    assert_field(&play, "fruit", "null");
    scenario_end(&play);
}

TEST(a_fruit_loses_its_worth_and_goes)
{
    Scenario play = start_with_fruit();
    for (int move = 1; move < 38 + 19; move++)
        snake_run_fruit(play.state);
    assert_field(&play, "fruit.points", "1");
    snake_run_fruit(play.state);
    assert_field(&play, "fruit", "null");
    assert_int_equal(count_squares(play.state, SQUARE_FRUIT), 0);
    scenario_end(&play);
}

TEST(eight_snakes_fit_80_by_21_with_their_own_skins_and_enough_to_eat)
{
    static const char *const scores[] = {"P1 ██", "P2 <>", "P3 []", "P4 %%",
                                         "P5 ==", "P6 @@", "P7 &&", "P8 88"};
    Scenario play = start(8, 1, "{}");
    for (int seat = 0; seat < COUNT_OF(scores); seat++)
        assert_shows(&play, scores[seat]);
    assert_true(play.canvas.width <= 80 && play.canvas.height <= 21);
    assert_int_equal(count_squares(play.state, SQUARE_APPLE), 6);
    scenario_end(&play);
    play = start(8, 1, "{'apples':1}");
    assert_int_equal(count_squares(play.state, SQUARE_APPLE), 1);
    scenario_end(&play);
}

TEST(a_dead_snake_becomes_food_and_the_walls_begin_to_close)
{
    Scenario play = start(3, 1, "{'speed':10,'apples':1}");
    const SnakeState *game = play.state;
    scenario_play(&play, "up");
    while (game->snakes[0].alive) {
        assert_field(&play, "coming_walls", "[]");
        scenario_step(&play, 1);
    }
    assert_field(&play, "snakes.0.body", "[[9,0]]");
    assert_int_equal(game->squares[1][9], SQUARE_APPLE);
    assert_int_equal(game->squares[2][9], SQUARE_APPLE);
    assert_int_equal(game->ends_at, game->tick + 280);
    assert_true(scenario_has_cue(&play, CUE_DANGER, ANY_PHRASE));
    assert_shows(&play, "the walls close in");
    assert_field(&play, "coming_walls.0", "[0,0]");
    scenario_step(&play, 1);
    assert_field(&play, "walls", "[]");
    scenario_end(&play);
}

static void check_contest_ends(int seats, int seed, const char *options)
{
    Scenario play = start(seats, seed, options);
    const SnakeState *game = play.state;
    unsigned flown = seed % 3 ? ~0U : (unsigned)seed;
    int first_out = 0;
    while (fly(&play, flown)) {
        first_out =
            first_out || !scenario_has_cue(&play, CUE_OUT, ANY_PHRASE) ? first_out : game->tick;
        assert_int_equal(game->apples, count_squares(game, SQUARE_APPLE));
    }
    assert_in_range(game->tick, 1, 88 * game->hz);
    assert_true(!first_out || game->tick - first_out <= 28 * game->hz);
    assert_in_range(scenario_outcome(&play).winner, 0, seats - 1);
    assert_null(strstr(scenario_screen(&play), "close in"));
    scenario_end(&play);
}

TEST(every_contest_has_a_winner_in_88_seconds_and_within_28_of_the_first_death)
{
    static const char *const boards[] = {"{}", "{'speed':1}", "{'speed':5,'wrap':true}",
                                         "{'width':4,'height':4,'speed':3,'apples':100}",
                                         "{'width':9,'height':7,'speed':60,'wrap':true}"};
    for (int run = 0; run < 70; run++)
        check_contest_ends(2 + run % 7, run, boards[run % COUNT_OF(boards)]);
}

TEST(the_board_says_that_the_last_snake_alive_has_won)
{
    Scenario play = start(2, 1, "{'speed':10}");
    scenario_tap(&play, 0, "up");
    scenario_step(&play, 100);
    assert_int_equal(scenario_outcome(&play).winner, 1);
    assert_shows(&play, "the last snake alive wins");
    scenario_end(&play);
}

TEST(a_dead_heat_goes_by_lot_to_any_seat_and_says_so)
{
    int wins[GAME_MAX_SEATS] = {0};
    for (int seed = 0; seed < 200; seed++) {
        Scenario play = start(8, seed, "{'speed':10,'apples':1}");
        scenario_step(&play, 100);
        if (snake_verdict(play.state).by_lot) {
            assert_shows(&play, "decided by lot");
            wins[scenario_outcome(&play).winner]++;
        } else {
            assert_shows(&play, "score wins");
        }
        scenario_end(&play);
    }
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        assert_in_range(wins[seat], 6, 32);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_minute_alone_is_that_of_rules_2),
        cmocka_unit_test(classic_is_as_it_was),
        cmocka_unit_test(a_level_has_new_walls_that_are_marked_first_and_keep_away_from_the_head),
        cmocka_unit_test(a_wall_waits_for_a_snake_that_is_on_it_or_heading_for_it),
        cmocka_unit_test(sixteen_levels_have_sixteen_layouts_with_no_dead_end_on_any_board),
        cmocka_unit_test(a_small_board_has_no_levels_and_can_be_filled),
        cmocka_unit_test(a_fruit_scores_what_it_shows_and_adds_no_segment),
        cmocka_unit_test(a_fruit_loses_its_worth_and_goes),
        cmocka_unit_test(eight_snakes_fit_80_by_21_with_their_own_skins_and_enough_to_eat),
        cmocka_unit_test(a_dead_snake_becomes_food_and_the_walls_begin_to_close),
        cmocka_unit_test(every_contest_has_a_winner_in_88_seconds_and_within_28_of_the_first_death),
        cmocka_unit_test(the_board_says_that_the_last_snake_alive_has_won),
        cmocka_unit_test(a_dead_heat_goes_by_lot_to_any_seat_and_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
