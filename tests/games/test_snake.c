#include "server/games/snake/snake.h"
#include "tests/support/scenario.h"

#include <stdlib.h>
#include <string.h>

extern const Game snake_game;

static Scenario start(int seats, const char *options)
{
    return scenario_start(&snake_game, seats, 1, options);
}

/* A board with nothing on it, for `lay` and `lay_apple`. */
static Scenario start_bare(int seats, const char *options)
{
    Scenario play = start(seats, options);
    SnakeState *game = play.state;
    memset(game->squares, SQUARE_EMPTY, sizeof game->squares);
    game->apples = game->apples_wanted = 0;
    return play;
}

/* `path` has an arrow per segment, from the tail; the last is the head's heading. */
static void lay(Scenario *play, int seat, Point tail, const char *path)
{
    static const char arrows[] = "<>^v";
    SnakeState *game = play->state;
    Snake *snake = &game->snakes[seat];
    *snake = (Snake){.alive = true, .tail = tail};
    for (Point at = tail; *path; path++) {
        snake_extend(game, snake, at);
        snake->heading = (uint8_t)(strchr(arrows, *path) - arrows);
        at = snake_neighbour(game, at, snake->heading);
    }
}

static void lay_apple(Scenario *play, int x, int y)
{
    SnakeState *game = play->state;
    game->squares[y][x] = SQUARE_APPLE;
    game->apples_wanted = ++game->apples;
}

static void end_with(Scenario *play, GameStatus status, int winner)
{
    assert_int_equal(scenario_outcome(play).status, status);
    assert_int_equal(scenario_outcome(play).winner, winner);
    scenario_end(play);
}

TEST(starts_three_long_and_moves_a_square_a_tick)
{
    Scenario play = start(1, "{}");
    assert_int_equal(snake_game.hz(&play.options), 10);
    assert_field(&play, "width", "38");
    assert_field(&play, "height", "19");
    assert_field(&play, "snakes", "[{'body':[[9,9],[8,9],[7,9]],'heading':'right','alive':true}]");
    scenario_step(&play, 1);
    assert_field(&play, "snakes.0.body", "[[10,9],[9,9],[8,9]]");
    end_with(&play, GAME_PLAYING, GAME_NO_WINNER);
}

TEST(four_snakes_and_a_heap_of_apples_fit_the_smallest_board)
{
    Scenario play = start(4, "{'width':4,'height':4,'apples':100}");
    assert_field(&play, "snakes.0.body", "[[1,0],[0,0]]");
    assert_field(&play, "snakes.3.body", "[[1,3],[0,3]]");
    assert_field(&play, "apples", "[[2,0],[3,0],[2,1],[3,1],[2,2],[3,2],[2,3],[3,3]]");
    assert_int_equal(scenario_step(&play, 10), 2);
    assert_field(&play, "apples", "[]");
    end_with(&play, GAME_WON, GAME_NO_WINNER);
}

TEST(an_apple_adds_a_segment_and_a_point_and_is_replaced)
{
    Scenario play = start_bare(1, "{}");
    lay(&play, 0, (Point){0, 0}, ">>");
    lay_apple(&play, 2, 0);
    scenario_step(&play, 1);
    assert_field(&play, "snakes.0.body", "[[2,0],[1,0],[0,0]]");
    assert_int_equal(scenario_outcome(&play).scores[0], 1);
    assert_string_not_equal(scenario_field(&play, "apples.0"), "[2,0]");
    assert_shows(&play, " Score 1 ");
    scenario_end(&play);
}

TEST(a_full_board_wins)
{
    Scenario play = start_bare(1, "{'width':4,'height':4}");
    lay(&play, 0, (Point){0, 0}, ">>>v<<<v>>>v<<");
    lay_apple(&play, 1, 3);
    scenario_step(&play, 1);
    assert_field(&play, "apples", "[[0,3]]");
    scenario_step(&play, 1);
    end_with(&play, GAME_WON, GAME_NO_WINNER);
}

TEST(a_full_board_goes_to_the_best_score)
{
    Scenario play = start_bare(2, "{'width':4,'height':4}");
    lay(&play, 0, (Point){0, 0}, ">>>v<<<^");
    lay(&play, 1, (Point){0, 2}, ">>>v<<<");
    lay_apple(&play, 0, 3);
    scenario_step(&play, 1);
    assert_field(&play, "snakes.0.alive", "true");
    end_with(&play, GAME_WON, 1);
}

TEST(a_wall_ends_the_snake_where_it_stands)
{
    Scenario play = start_bare(1, "{}");
    lay(&play, 0, (Point){35, 0}, ">>");
    assert_int_equal(scenario_step(&play, 10), 2);
    assert_field(&play, "snakes.0", "{'body':[[37,0],[36,0]],'heading':'right','alive':false}");
    assert_shows(&play, "XX▌");
    end_with(&play, GAME_LOST, GAME_NO_WINNER);
}

TEST(every_edge_wraps)
{
    Scenario play = start_bare(1, "{'wrap':true}");
    lay(&play, 0, (Point){36, 0}, ">>");
    scenario_play(&play, "right up");
    assert_field(&play, "snakes.0.body", "[[0,18],[0,0]]");
    scenario_play(&play, "left down");
    assert_field(&play, "snakes.0.body", "[[37,0],[37,18]]");
    assert_shows(&play, "wraps");
    end_with(&play, GAME_PLAYING, GAME_NO_WINNER);
}

/* One tick of snakes laid by hand. */
typedef struct {
    const char *name;
    struct {
        Point tail;
        const char *path;
    } snakes[GAME_MAX_SEATS];
    Point apple;       /* none at (0, 0) */
    const char *fates; /* per seat: + lives, x dies */
} Encounter;

static const Encounter encounters[] = {
    {"own tail", {{{1, 1}, ">v<^"}}, {0}, "+"},
    {"own body", {{{0, 1}, ">>v<^"}}, {0}, "x"},
    {"another's body", {{{1, 1}, ">>>"}, {{2, 3}, "^^"}}, {0}, "+x"},
    {"another's head as it moves on", {{{1, 1}, ">>"}, {{2, 3}, "^^"}}, {0}, "+x"},
    {"a leaving tail", {{{2, 1}, ">>"}, {{2, 3}, "^^"}}, {0}, "++"},
    {"a growing tail", {{{2, 1}, ">>"}, {{2, 3}, "^^"}}, {4, 1}, "+x"},
    {"a crashing snake's tail", {{{2, 1}, "^^"}, {{2, 3}, "^^"}}, {0}, "x+"},
    {"head-on", {{{0, 1}, ">>"}, {{4, 1}, "<<"}}, {0}, "xx"},
    {"head-on for an apple", {{{0, 1}, ">>"}, {{4, 1}, "<<"}}, {2, 1}, "xx"},
    {"heads swap", {{{0, 1}, ">>"}, {{3, 1}, "<<"}}, {0}, "xx"},
    {"lone heads swap", {{{1, 1}, ">"}, {{2, 1}, "<"}}, {0}, "xx"},
    {"lone heads follow", {{{1, 1}, ">"}, {{2, 1}, ">"}}, {0}, "++"},
    {"a pile-up", {{{1, 2}, "^"}, {{1, 1}, "^"}, {{1, 0}, "^"}, {{5, 5}, ">"}}, {0}, "xxx+"},
    {"three meet", {{{1, 2}, ">"}, {{3, 2}, "<"}, {{2, 1}, "v"}, {{5, 5}, ">"}}, {0}, "xxx+"},
};

static void check_encounter(const Encounter *encounter, int rotation)
{
    int seats = (int)strlen(encounter->fates);
    Scenario play = start_bare(seats, "{}");
    for (int i = 0; i < seats; i++)
        lay(&play, (i + rotation) % seats, encounter->snakes[i].tail, encounter->snakes[i].path);
    if (encounter->apple.x)
        lay_apple(&play, encounter->apple.x, encounter->apple.y);
    scenario_step(&play, 1);
    const SnakeState *game = play.state;
    for (int i = 0; i < seats; i++)
        if (game->snakes[(i + rotation) % seats].alive != (encounter->fates[i] == '+'))
            fail_msg("%s: snake %d has the wrong fate", encounter->name, i);
    scenario_end(&play);
}

TEST(encounters_end_alike_whoever_has_which_seat)
{
    for (int i = 0; i < COUNT_OF(encounters); i++)
        for (int rotation = 0; rotation < snake_game.max_seats; rotation++)
            check_encounter(&encounters[i], rotation);
}

TEST(a_wreck_stays_in_the_way_and_the_last_one_alive_wins)
{
    Scenario play = start_bare(3, "{}");
    lay(&play, 0, (Point){3, 1}, "^^");
    lay(&play, 1, (Point){0, 1}, ">>");
    lay(&play, 2, (Point){0, 5}, ">>");
    scenario_step(&play, 1);
    scenario_tap(&play, 0, "left");
    assert_int_equal(scenario_step(&play, 10), 1);
    assert_field(&play, "snakes.0", "{'body':[[3,0],[3,1]],'heading':'up','alive':false}");
    end_with(&play, GAME_WON, 2);
}

TEST(nobody_wins_if_the_last_two_die_together)
{
    Scenario play = start(2, "{}");
    scenario_step(&play, 100);
    end_with(&play, GAME_LOST, GAME_NO_WINNER);
}

static void check_turns(const char *keys, const char *headings)
{
    Scenario play = start(1, "{}");
    const SnakeState *game = play.state;
    scenario_tap(&play, 0, keys);
    for (; *headings; headings++) {
        scenario_step(&play, 1);
        assert_int_equal(heading_name(game->snakes[0].heading)[0], *headings);
    }
    scenario_end(&play);
}

TEST(turns_queue_three_deep_without_repeats_or_reversals)
{
    check_turns("up left", "ull");
    check_turns("up left down right", "uldd");
    check_turns("right right right up", "uu");
    check_turns("left", "rr");
    check_turns("up down up left", "ull");
    check_turns("w a s", "uld");
    check_turns("j h k", "dlu");
    check_turns("w d s l", "urd");
}

TEST(classic_is_a_small_wrapping_board_of_letters)
{
    Scenario play = start(1, "{'classic':true}");
    assert_int_equal(snake_game.hz(&play.options), 8);
    assert_field(&play, "width", "15");
    assert_field(&play, "height", "15");
    assert_field(&play, "wrap", "true");
    assert_field(&play, "snakes.0.body", "[[2,2]]");
    assert_field(&play, "apples", "[[5,5]]");
    assert_shows(&play, "╎ . . X . .");
    assert_shows(&play, "╎ . . . . . O .");
    scenario_play(&play, "right right right down down down");
    assert_field(&play, "snakes.0.body", "[[5,5],[5,4]]");
    scenario_end(&play);
}

TEST(classic_yields_to_given_options)
{
    Scenario play = start(1, "{'classic':true,'width':4,'wrap':false,'speed':10}");
    assert_int_equal(snake_game.hz(&play.options), 10);
    assert_field(&play, "height", "15");
    assert_field(&play, "wrap", "false");
    assert_field(&play, "apples", "[[3,5]]");
    scenario_end(&play);
}

TEST(each_seat_has_its_own_shape_and_focus)
{
    Scenario play = start(4, "{}");
    scenario_tap(&play, 3, "up");
    scenario_step(&play, 1);
    assert_shows(&play, "▒▒██►►");
    assert_shows(&play, "<><>►►");
    assert_shows(&play, "[][]►►");
    assert_shows(&play, "%%%% ");
    assert_true(play.canvas.width <= 80 && play.canvas.height <= 21);
    Point focus = play.canvas.focus[3];
    assert_int_equal(canvas_get(&play.canvas, focus.x, focus.y).glyph, U'▲');
    scenario_end(&play);
}

TEST(a_long_snake_redraws_only_its_ends)
{
    Scenario play = start_bare(1, "{}");
    lay(&play, 0, (Point){0, 0}, ">>>>>>>>>>>>>>>>>>>>>>>>>>>>>>v<<<<<<<<<<<<<<<<<<<<");
    Canvas before = {0};
    snake_game.draw(play.state, &before);
    scenario_step(&play, 1);
    scenario_screen(&play);
    int changed = 0;
    for (int i = 0; i < before.width * before.height; i++)
        changed += !cell_equal(before.cells[i], play.canvas.cells[i]);
    assert_int_equal(changed, 8);
    canvas_free(&before);
    scenario_end(&play);
}

/* Every segment has a square to itself, and apples fill what they may of the rest. */
static void check_board(const SnakeState *game)
{
    int segments = 0;
    int apples = 0;
    for (int y = 0; y < game->height; y++) {
        for (int x = 0; x < game->width; x++) {
            segments += game->squares[y][x] >= SQUARE_SEGMENT;
            apples += game->squares[y][x] == SQUARE_APPLE;
        }
    }
    assert_int_equal(apples, min_int(game->apples_wanted, game->width * game->height - segments));
    for (int seat = 0; seat < game->seats; seat++) {
        const Snake *snake = &game->snakes[seat];
        Point at = snake->tail;
        for (int i = 1; i < snake->length; i++)
            at = snake_towards_head(game, at);
        assert_true(point_equal(at, snake->head));
        segments -= snake->length;
    }
    assert_int_equal(segments, 0);
}

TEST(random_play_keeps_the_board_and_the_picture_whole)
{
    static const char *const boards[] = {
        "{'width':4,'height':4}",
        "{'width':4,'height':4,'wrap':true,'apples':100}",
        "{'width':4,'height':4,'classic':true}",
        "{'width':7,'height':5,'classic':true,'apples':3}",
        "{'width':100,'height':4,'apples':100}",
        "{'width':4,'height':60,'wrap':true,'apples':20}",
    };
    Rng rng = {1};
    for (int run = 0; run < 600; run++) {
        int seats = rng_between(&rng, 1, snake_game.max_seats);
        Scenario play = scenario_start(&snake_game, seats, run, boards[run % COUNT_OF(boards)]);
        for (int tick = 0; tick < 40; tick++) {
            check_board(play.state);
            for (int seat = 0; seat < seats; seat++)
                input_tap(&play.inputs[seat], rng_below(&rng, HEADING_COUNT));
            if (!scenario_step(&play, 1))
                break;
        }
        scenario_screen(&play);
        scenario_end(&play);
    }
}

TEST(eating_shows_a_point_for_a_moment_and_the_length)
{
    Scenario play = start_bare(1, "{}");
    lay(&play, 0, (Point){0, 5}, ">>");
    lay_apple(&play, 2, 5);
    scenario_step(&play, 1);
    assert_shows(&play, "+1");
    assert_shows(&play, " Score 1  Length 3 ");
    scenario_step(&play, SNAKE_EFFECT_TICKS);
    assert_null(strstr(scenario_screen(&play), "+1"));
    scenario_end(&play);
}

TEST(a_crash_bursts_and_then_clears)
{
    Scenario play = start_bare(3, "{}");
    lay(&play, 0, (Point){9, 1}, "^^");
    lay(&play, 1, (Point){0, 8}, ">>");
    lay(&play, 2, (Point){0, 9}, ">>");
    scenario_step(&play, 1);
    assert_shows(&play, "--XX--");
    scenario_step(&play, SNAKE_EFFECT_TICKS);
    assert_shows(&play, "    XX    ");
    scenario_end(&play);
}

/* The autopilot plays every seat, until the game ends or seat 0 has that score. */
static void fly(Scenario *play, int enough, int max_ticks)
{
    const SnakeState *game = play->state;
    void *notes[GAME_MAX_SEATS];
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        notes[seat] = must_alloc(snake_game.pilot_size);
    for (int tick = 0; tick < max_ticks && game->snakes[0].score < enough; tick++) {
        for (int seat = 0; seat < game->seats; seat++)
            assert_true(snake_game.autopilot(game, seat, notes[seat], &play->inputs[seat]));
        if (!scenario_step(play, 1))
            break;
    }
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        free(notes[seat]);
}

TEST(the_autopilot_eats_forty_apples_on_every_seed)
{
    for (int seed = 1; seed <= 20; seed++) {
        Scenario play = scenario_start(&snake_game, 1, seed, "{}");
        fly(&play, 40, 5000);
        assert_int_equal(scenario_outcome(&play).scores[0], 40);
        scenario_end(&play);
    }
}

TEST(the_autopilot_fills_most_of_a_small_board_and_never_circles_for_ever)
{
    static const char *const boards[] = {
        "{'width':7,'height':7}",
        "{'width':7,'height':7,'classic':true}",
        "{'width':12,'height':4,'apples':5}",
    };
    for (int run = 0; run < 48; run++) {
        int seats = 1 + run % snake_game.max_seats;
        Scenario play = scenario_start(&snake_game, seats, run, boards[run % COUNT_OF(boards)]);
        fly(&play, INT16_MAX, 20000);
        assert_int_not_equal(scenario_outcome(&play).status, GAME_PLAYING);
        assert_true(seats > 1 || scenario_outcome(&play).scores[0] > 25);
        scenario_screen(&play);
        scenario_end(&play);
    }
}

TEST(the_autopilot_gives_up_when_a_wreck_walls_off_the_apple)
{
    Scenario play = start_bare(3, "{'width':8,'height':8}");
    lay(&play, 0, (Point){2, 4}, ">>");
    lay(&play, 1, (Point){2, 6}, ">>");
    lay(&play, 2, (Point){0, 1}, ">^^");
    ((SnakeState *)play.state)->snakes[2].alive = false;
    lay_apple(&play, 0, 0);
    fly(&play, 1, 5000);
    assert_int_not_equal(scenario_outcome(&play).status, GAME_PLAYING);
    scenario_end(&play);
}

TEST(the_autopilot_leaves_an_apple_that_could_mean_a_head_on)
{
    Scenario play = start_bare(2, "{}");
    lay(&play, 0, (Point){3, 5}, ">>");
    lay(&play, 1, (Point){7, 5}, "<<");
    lay_apple(&play, 5, 5);
    fly(&play, 1, 1);
    assert_field(&play, "apples", "[[5,5]]");
    end_with(&play, GAME_PLAYING, GAME_NO_WINNER);
}

TEST(the_autopilot_takes_over_from_turns_left_in_the_queue)
{
    Scenario play = start_bare(1, "{}");
    lay(&play, 0, (Point){4, 2}, ">>>");
    lay_apple(&play, 20, 10);
    scenario_tap(&play, 0, "up left up");
    scenario_step(&play, 1);
    fly(&play, 1, 2);
    assert_field(&play, "snakes.0.body.0", "[5,0]");
    fly(&play, 1, 40);
    assert_int_equal(scenario_outcome(&play).scores[0], 1);
    scenario_end(&play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(starts_three_long_and_moves_a_square_a_tick),
        cmocka_unit_test(four_snakes_and_a_heap_of_apples_fit_the_smallest_board),
        cmocka_unit_test(an_apple_adds_a_segment_and_a_point_and_is_replaced),
        cmocka_unit_test(a_full_board_wins),
        cmocka_unit_test(a_full_board_goes_to_the_best_score),
        cmocka_unit_test(a_wall_ends_the_snake_where_it_stands),
        cmocka_unit_test(every_edge_wraps),
        cmocka_unit_test(encounters_end_alike_whoever_has_which_seat),
        cmocka_unit_test(a_wreck_stays_in_the_way_and_the_last_one_alive_wins),
        cmocka_unit_test(nobody_wins_if_the_last_two_die_together),
        cmocka_unit_test(turns_queue_three_deep_without_repeats_or_reversals),
        cmocka_unit_test(classic_is_a_small_wrapping_board_of_letters),
        cmocka_unit_test(classic_yields_to_given_options),
        cmocka_unit_test(each_seat_has_its_own_shape_and_focus),
        cmocka_unit_test(a_long_snake_redraws_only_its_ends),
        cmocka_unit_test(random_play_keeps_the_board_and_the_picture_whole),
        cmocka_unit_test(eating_shows_a_point_for_a_moment_and_the_length),
        cmocka_unit_test(a_crash_bursts_and_then_clears),
        cmocka_unit_test(the_autopilot_eats_forty_apples_on_every_seed),
        cmocka_unit_test(the_autopilot_fills_most_of_a_small_board_and_never_circles_for_ever),
        cmocka_unit_test(the_autopilot_gives_up_when_a_wreck_walls_off_the_apple),
        cmocka_unit_test(the_autopilot_leaves_an_apple_that_could_mean_a_head_on),
        cmocka_unit_test(the_autopilot_takes_over_from_turns_left_in_the_queue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
