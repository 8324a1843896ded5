/* History at its limits: the fastest clock, a full team, and the largest state of any game. */
#include "common/rng.h"
#include "server/games/list.h"
#include "server/history/timeline.h"
#include "tests/support/unit.h"

#include <stdlib.h>

enum { HZ = 60, HOUR = 3600 * HZ, MOST_BYTES_AN_HOUR = 8 * 1000 * 1000, SEEKS = 300 };
enum { SEATS = 4 }; /* only contests have more, and they last minutes */

/* A game that never ends, and whose state is a digest of all its input so far. */

static int hz(const GameOptions *options)
{
    (void)options;
    return HZ;
}

static void init(void *state, const GameOptions *options, uint64_t seed, int seats)
{
    (void)options;
    (void)seats;
    *(uint64_t *)state = seed;
}

static bool step(void *state, const SeatInput inputs[])
{
    uint64_t *digest = state;
    for (int seat = 0; seat < SEATS; seat++)
        *digest = *digest * 1000003 + input_pack(&inputs[seat]) + 1;
    return true;
}

static void outcome(const void *state, GameOutcome *result)
{
    (void)state;
    (void)result;
}

typedef struct {
    Game game;
    Timeline timeline;
    Playhead head;
    Rng rng;
    uint64_t digests[MAX_RUN_TICKS + 1]; /* as each tick was played */
} Run;

static int start(void **fixture)
{
    Run *run = *fixture = must_alloc(sizeof *run);
    run->game = (Game){.hz = hz, .init = init, .step = step, .outcome = outcome};
    for (int i = 0; i < games_count(); i++)
        if (games_at(i)->state_size > run->game.state_size)
            run->game.state_size = games_at(i)->state_size;
    timeline_init(&run->timeline, &(Setup){.game = &run->game, .seats = SEATS});
    playhead_init(&run->head, &run->timeline);
    run->digests[0] = *(uint64_t *)run->head.state;
    return 0;
}

static int end(void **fixture)
{
    Run *run = *fixture;
    playhead_free(&run->head);
    timeline_free(&run->timeline);
    free(run);
    return 0;
}

static void play_to(Run *run, int tick)
{
    timeline_seek(&run->timeline, &run->head, run->timeline.length);
    while (run->head.tick < tick) {
        SeatInput inputs[SEATS] = {0};
        for (int seat = 0; seat < SEATS; seat++) {
            inputs[seat].held = (uint8_t)rng_next(&run->rng);
            input_tap(&inputs[seat], rng_below(&run->rng, GAME_MAX_ACTIONS));
        }
        assert_true(timeline_record(&run->timeline, &run->head, inputs));
        run->digests[run->head.tick] = *(uint64_t *)run->head.state;
    }
}

/* Half of the seeks land on a snapshot, or just beside one. */
static void assert_seeks_agree(Run *run)
{
    const Timeline *timeline = &run->timeline;
    assert_int_equal(timeline->snapshot_count, timeline->length / timeline->interval + 1);
    for (int i = 0; i < SEEKS; i++) {
        int tick = rng_below(&run->rng, timeline->length + 1);
        if (i % 2)
            tick += rng_between(&run->rng, -1, 1) - tick % timeline->interval;
        timeline_seek(timeline, &run->head, tick);
        assert_int_equal(run->head.tick, clamp_int(tick, 0, timeline->length));
        assert_int_equal(*(uint64_t *)run->head.state, run->digests[run->head.tick]);
    }
}

static void an_hour_fits_in_8_mb_with_its_snapshots_as_close_as_at_first(void **fixture)
{
    Run *run = *fixture;
    int interval = run->timeline.interval;
    play_to(run, HOUR);
    assert_in_range(timeline_bytes(&run->timeline), 1, MOST_BYTES_AN_HOUR - 1);
    assert_int_equal(run->timeline.interval, interval);
    assert_seeks_agree(run);
}

static void snapshots_thin_out_after_an_hour_and_the_longest_run_is_lost(void **fixture)
{
    Run *run = *fixture;
    int interval = run->timeline.interval;
    play_to(run, HOUR);
    int after_an_hour = run->timeline.snapshot_count;
    for (int tick = HOUR; tick < MAX_RUN_TICKS; tick += HZ) {
        play_to(run, tick);
        assert_in_range(run->timeline.snapshot_count, after_an_hour / 2, after_an_hour * 11 / 10);
    }
    assert_int_equal(timeline_outcome(&run->timeline, &run->head).status, GAME_PLAYING);
    play_to(run, MAX_RUN_TICKS);
    assert_int_equal(timeline_outcome(&run->timeline, &run->head).status, GAME_LOST);
    assert_int_equal(run->timeline.interval, 4 * interval);
    assert_seeks_agree(run);
}

static void a_thinned_history_can_be_forked_rewound_and_played_on(void **fixture)
{
    Run *run = *fixture;
    play_to(run, HOUR * 3 / 2);
    Timeline source = run->timeline;
    timeline_copy(&run->timeline, &source, HOUR + 1);
    timeline_free(&source);
    assert_seeks_agree(run);
    timeline_seek(&run->timeline, &run->head, HOUR / 2 + 1);
    timeline_truncate(&run->timeline, run->head.tick);
    play_to(run, HOUR);
    assert_seeks_agree(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            an_hour_fits_in_8_mb_with_its_snapshots_as_close_as_at_first, start, end),
        cmocka_unit_test_setup_teardown(
            snapshots_thin_out_after_an_hour_and_the_longest_run_is_lost, start, end),
        cmocka_unit_test_setup_teardown(a_thinned_history_can_be_forked_rewound_and_played_on,
                                        start, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
