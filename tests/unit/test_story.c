/* What the engine makes of cues: a frame's list, commentary, highlights and the deciding moment. */
#include "server/games/heading.h"
#include "server/games/list.h"
#include "server/stage/scene.h"
#include "tests/support/random_run.h"
#include "tests/support/unit.h"

#include <string.h>

enum { HZ = 10, SEATS = 3 };
enum { SCORE, LOSE_LIFE };

/* A game without the hook, in which each seat does as it is told, and the last one left wins. */
typedef struct {
    int scores[SEATS], hits[SEATS];
} State;

static int hz(const GameOptions *options)
{
    (void)options;
    return HZ;
}

static void init(void *state, const GameOptions *options, uint64_t seed, int seats)
{
    (void)state, (void)options, (void)seed, (void)seats;
}

static bool step(void *state, const SeatInput inputs[])
{
    State *game = state;
    for (int seat = 0; seat < SEATS; seat++) {
        game->scores[seat] += input_holds(&inputs[seat], SCORE);
        game->hits[seat] += input_holds(&inputs[seat], LOSE_LIFE);
    }
    return true;
}

static void outcome(const void *state, GameOutcome *result)
{
    const State *game = state;
    int survivor = 0;
    for (int seat = 0; seat < SEATS; seat++) {
        result->scores[seat] = game->scores[seat];
        result->out[seat] = game->hits[seat] > 0;
        result->lives += !result->out[seat];
        survivor = result->out[seat] ? survivor : seat;
    }
    result->status = result->lives == 1 ? GAME_WON : GAME_PLAYING;
    result->winner = result->lives == 1 ? survivor : GAME_NO_WINNER;
}

static Game game = {
    .state_size = sizeof(State), .hz = hz, .init = init, .step = step, .outcome = outcome};
static Timeline timeline;
static Playhead head;
static Scene scene;
static FrameInfo shown;

static void begin(const Setup *setup)
{
    timeline_init(&timeline, setup);
    playhead_init(&head, &timeline);
    scene = (Scene){.names = {"ada", "bob"}};
}

static int end(void **fixture)
{
    (void)fixture;
    playhead_free(&head);
    timeline_free(&timeline);
    return 0;
}

static void play(const SeatInput inputs[MAX_SEATS])
{
    assert_true(timeline_record(&timeline, &head, inputs));
    scene_fill_info(&scene, &timeline, &head, &shown);
}

static void idle(int ticks)
{
    while (ticks-- > 0)
        play((SeatInput[MAX_SEATS]){0});
}

static void act(int seat, int action)
{
    SeatInput inputs[MAX_SEATS] = {0};
    input_hold(&inputs[seat], action);
    play(inputs);
}

TEST(the_lead_is_taken_by_passing_and_its_line_stands_for_three_seconds)
{
    begin(&(Setup){&game, .seats = SEATS});
    act(0, SCORE);
    act(2, SCORE);
    assert_string_equal(shown.commentary, "ada took the lead");
    act(2, SCORE);
    idle(3 * HZ - 1);
    assert_string_equal(shown.commentary, "P3 took the lead from ada");
    idle(1);
    assert_string_equal(shown.commentary, "");
    assert_memory_equal(shown.highlights.ticks, ((int[]){3, 0}), 2 * sizeof(int));
    assert_int_equal(timeline_deciding_tick(&timeline), 3);
}

TEST(a_lead_that_was_never_contested_decides_nothing_and_nor_does_an_early_knockout)
{
    begin(&(Setup){&game, .seats = SEATS});
    act(0, SCORE);
    act(1, LOSE_LIFE);
    idle(5 * HZ);
    assert_int_equal(timeline_deciding_tick(&timeline), head.tick);
}

TEST(a_team_has_no_leader)
{
    static Game team;
    team = game;
    team.cooperative = true;
    begin(&(Setup){&team, .seats = SEATS});
    act(0, SCORE);
    assert_string_equal(shown.commentary, "");
    assert_int_equal(shown.cues.count, 1);
}

TEST(a_knockout_outlasts_lighter_news_and_the_last_one_decides)
{
    begin(&(Setup){&game, .seats = SEATS});
    act(1, LOSE_LIFE);
    int excitement = story_excitement(&head.story, head.tick, HZ);
    assert_in_range(excitement, 50, 100);
    act(0, SCORE);
    assert_string_equal(shown.commentary, "bob is out");
    idle(5 * HZ);
    assert_int_equal(story_excitement(&head.story, head.tick, HZ), 0);
    act(0, LOSE_LIFE);
    assert_int_equal(timeline_deciding_tick(&timeline), head.tick);
    TimedCue last = shown.cues.list[shown.cues.count - 1];
    assert_true(last.kind == CUE_WIN && last.seat == 2);
    assert_memory_equal(&shown.deaths, &shown.highlights, sizeof shown.deaths);
    timeline_truncate(&timeline, 1);
    assert_int_equal(timeline.highlights.count, 1);
}

TEST(the_list_changes_only_for_a_new_cue_or_when_all_are_stale)
{
    begin(&(Setup){&game, .seats = SEATS});
    act(0, SCORE);
    idle(HZ / 2);
    act(0, SCORE);
    LatestCues cues = shown.cues;
    idle(HZ - 1);
    assert_int_equal(cues.count, 3);
    assert_memory_equal(&shown.cues, &cues, sizeof cues);
    idle(1);
    assert_int_equal(shown.cues.count, 0);
}

TEST(names_are_not_phrases_and_a_long_line_ends_at_a_whole_character)
{
    begin(&(Setup){&game, .seats = SEATS});
    char wide[NAME_SIZE] = "";
    for (size_t at = 0; at + 4 < sizeof wide; at += 4)
        memcpy(wide + at, "😀", sizeof "😀");
    scene = (Scene){.names = {"{by}%s", wide, wide}};
    act(0, SCORE);
    assert_string_equal(shown.commentary, "{by}%s took the lead");
    act(1, SCORE), act(1, SCORE);
    act(2, SCORE), act(2, SCORE), act(2, SCORE);
    size_t size = strlen(shown.commentary);
    assert_in_range(size, COMMENTARY_SIZE - 4, COMMENTARY_SIZE - 1);
    assert_string_equal(shown.commentary + size - 4, "😀");
}

/* Bob, on the lower row, turns up into the body of Ada, who is a square ahead by then. */
TEST(a_snake_says_who_cut_off_whom)
{
    Setup setup = random_run_setup(games_find_rules("snake", 1), "{\"height\":4}", 2, "1");
    begin(&setup);
    SeatInput inputs[MAX_SEATS] = {0};
    input_tap(&inputs[1], HEADING_UP);
    play(inputs);
    idle(1);
    assert_string_equal(shown.commentary, "ada cut off bob");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(
            the_lead_is_taken_by_passing_and_its_line_stands_for_three_seconds, end),
        cmocka_unit_test_teardown(a_team_has_no_leader, end),
        cmocka_unit_test_teardown(
            a_lead_that_was_never_contested_decides_nothing_and_nor_does_an_early_knockout, end),
        cmocka_unit_test_teardown(a_knockout_outlasts_lighter_news_and_the_last_one_decides, end),
        cmocka_unit_test_teardown(the_list_changes_only_for_a_new_cue_or_when_all_are_stale, end),
        cmocka_unit_test_teardown(names_are_not_phrases_and_a_long_line_ends_at_a_whole_character,
                                  end),
        cmocka_unit_test_teardown(a_snake_says_who_cut_off_whom, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
