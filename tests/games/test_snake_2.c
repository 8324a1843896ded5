/* What Snake's second rules change. */
#include "server/games/snake/snake.h"
#include "tests/support/scenario.h"

extern const Game snake_game, snake_game_2;

#define SLOW(options) "{'speed':10," options "}"

static Scenario start(int seats, const char *options)
{
    return scenario_start(&snake_game_2, seats, 1, options);
}

static Scenario start_without_apples(int seats, const char *options)
{
    Scenario play = start(seats, options);
    SnakeState *game = play.state;
    for (int y = 0; y < game->height; y++)
        for (int x = 0; x < game->width; x++)
            if (game->squares[y][x] == SQUARE_APPLE)
                game->squares[y][x] = SQUARE_EMPTY;
    game->apples = game->apples_wanted = 0;
    return play;
}

static Snake *snake_of(const Scenario *play, int seat)
{
    return &((SnakeState *)play->state)->snakes[seat];
}

static void end_with(Scenario *play, GameStatus status, int winner)
{
    assert_int_equal(scenario_outcome(play).status, status);
    assert_int_equal(scenario_outcome(play).winner, winner);
    scenario_end(play);
}

TEST(a_snake_waits_two_moves_at_a_wall_and_a_turn_saves_it)
{
    enum { TO_THE_WALL = 8 };
    Scenario play = start_without_apples(1, SLOW("'width':12"));
    assert_int_equal(scenario_step(&play, 100), TO_THE_WALL + 3);
    end_with(&play, GAME_LOST, GAME_NO_WINNER);

    play = start_without_apples(1, SLOW("'width':12"));
    scenario_step(&play, TO_THE_WALL + 2);
    assert_shows(&play, "!!");
    scenario_play(&play, "up");
    assert_field(&play, "snakes.0.body", "[[11,8],[11,9],[10,9]]");
    scenario_play(&play, "right");
    scenario_step(&play, 1);
    end_with(&play, GAME_PLAYING, GAME_NO_WINNER);
}

TEST(a_turn_into_a_wall_can_be_taken_back_but_not_into_the_neck)
{
    Scenario play = start_without_apples(1, SLOW("'width':12"));
    scenario_step(&play, 8);
    scenario_play(&play, "up right down left");
    assert_field(&play, "snakes.0.body", "[[10,8],[11,8],[11,9]]");
    end_with(&play, GAME_PLAYING, GAME_NO_WINNER);
}

TEST(the_pace_starts_gently_and_rises_with_the_score)
{
    static const int moves_in_three_seconds[][2] = {{0, 20}, {20, 25}, {35, 30}, {500, 36}};
    for (int i = 0; i < COUNT_OF(moves_in_three_seconds); i++) {
        Scenario play = start_without_apples(1, "{'wrap':true}");
        snake_of(&play, 0)->score = moves_in_three_seconds[i][0];
        scenario_step(&play, 9);
        int before = snake_of(&play, 0)->moves;
        scenario_step(&play, 3 * snake_game_2.hz(&play.options));
        assert_int_equal(snake_of(&play, 0)->moves - before, moves_in_three_seconds[i][1]);
        scenario_end(&play);
    }
}

TEST(a_given_speed_is_a_move_a_tick_at_any_score)
{
    Scenario play = start_without_apples(1, "{'speed':15}");
    snake_of(&play, 0)->score = 500;
    scenario_step(&play, 5);
    assert_int_equal(snake_game_2.hz(&play.options), 15);
    assert_field(&play, "snakes.0.body.0", "[14,9]");
    scenario_end(&play);
}

TEST(classic_is_as_it_was)
{
    Scenario old = scenario_start(&snake_game, 2, 1, "{'classic':true}");
    Scenario play = start(2, "{'classic':true,'speed':0}");
    assert_int_equal(snake_game_2.hz(&play.options), 8);
    assert_memory_equal(old.state, play.state, sizeof(SnakeState));
    scenario_end(&old);
    scenario_end(&play);
}

TEST(of_those_who_die_last_the_longest_wins_and_then_whoever_was_first)
{
    static const struct {
        int score, scored_at, winner; /* of seat 1, against 2 apples by tick 5 */
    } cases[] = {{3, 9, 1}, {1, 1, 0}, {2, 4, 1}, {2, 6, 0}, {2, 5, GAME_NO_WINNER}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Scenario play = start_without_apples(2, SLOW("'width':12"));
        snake_of(&play, 0)->score = 2;
        snake_of(&play, 0)->scored_at = 5;
        snake_of(&play, 1)->score = cases[i].score;
        snake_of(&play, 1)->scored_at = cases[i].scored_at;
        scenario_step(&play, 100);
        end_with(&play, cases[i].winner == GAME_NO_WINNER ? GAME_LOST : GAME_WON, cases[i].winner);
    }
}

TEST(a_contest_ends_when_its_clock_does)
{
    Scenario play = start_without_apples(2, SLOW("'wrap':true"));
    snake_of(&play, 1)->score = 1;
    assert_shows(&play, "longest wins in 1:30");
    assert_int_equal(scenario_step(&play, 10000), 900);
    assert_null(strstr(scenario_screen(&play), "longest wins"));
    end_with(&play, GAME_WON, 1);
}

TEST(the_first_one_out_waits_fifteen_seconds_and_cannot_win)
{
    Scenario play = start_without_apples(3, SLOW("'wrap':true"));
    snake_of(&play, 0)->score = 9;
    snake_of(&play, 0)->alive = false;
    snake_of(&play, 2)->score = 1;
    assert_int_equal(scenario_step(&play, 10000), 151);
    end_with(&play, GAME_WON, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snake_waits_two_moves_at_a_wall_and_a_turn_saves_it),
        cmocka_unit_test(a_turn_into_a_wall_can_be_taken_back_but_not_into_the_neck),
        cmocka_unit_test(the_pace_starts_gently_and_rises_with_the_score),
        cmocka_unit_test(a_given_speed_is_a_move_a_tick_at_any_score),
        cmocka_unit_test(classic_is_as_it_was),
        cmocka_unit_test(of_those_who_die_last_the_longest_wins_and_then_whoever_was_first),
        cmocka_unit_test(a_contest_ends_when_its_clock_does),
        cmocka_unit_test(the_first_one_out_waits_fifteen_seconds_and_cannot_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
