#include "client/link/pacer.h"
#include "tests/support/unit.h"

enum { HZ = 25, TICK_MS = 1000 / HZ, MOST_FRAMES = 800 };

typedef struct {
    Pacer pacer;
    uint64_t now;
    int sent, shown;
    int shown_at[MOST_FRAMES];
} Watcher;

static void show_due(Watcher *watcher)
{
    for (cJSON *frame; (frame = pacer_take(&watcher->pacer, watcher->now)); cJSON_Delete(frame)) {
        assert_int_equal(frame->valueint, watcher->shown);
        watcher->shown_at[watcher->shown++] = (int)watcher->now;
    }
}

static void receive(Watcher *watcher, int count, int hz)
{
    for (int i = 0; i < count; i++) {
        cJSON *frame = cJSON_CreateNumber(watcher->sent++);
        pacer_add(&watcher->pacer, frame, hz, watcher->now);
        cJSON_Delete(frame);
        show_due(watcher);
    }
}

static void wait_ms(Watcher *watcher, int ms)
{
    for (int i = 0; i < ms; i++) {
        watcher->now++;
        show_due(watcher);
    }
}

TEST(batches_show_evenly_and_never_fall_behind)
{
    for (int batch = 1; batch <= 8; batch++) {
        Watcher watcher = {0};
        while (watcher.sent + batch <= MOST_FRAMES) {
            receive(&watcher, batch, HZ);
            wait_ms(&watcher, batch * TICK_MS);
            assert_int_equal(watcher.shown, watcher.sent);
        }
        for (int i = 1; i < watcher.shown; i++)
            assert_in_range(watcher.shown_at[i] - watcher.shown_at[i - 1], TICK_MS * 3 / 4,
                            2 * TICK_MS);
    }
}

TEST(a_frame_that_is_on_time_is_not_held)
{
    Watcher watcher = {0};
    for (int i = 1; i <= 10; i++) {
        receive(&watcher, 1, HZ);
        assert_int_equal(watcher.shown, i);
        wait_ms(&watcher, TICK_MS + (i % 2 ? -1 : 1));
    }
}

TEST(a_backlog_is_skipped_and_then_pacing_goes_on)
{
    Watcher watcher = {0};
    receive(&watcher, 100, HZ);
    assert_int_equal(watcher.shown, 100);
    wait_ms(&watcher, TICK_MS);
    receive(&watcher, 4, HZ);
    assert_int_equal(watcher.shown, 101);
    pacer_clear(&watcher.pacer);
}

TEST(a_frame_without_a_pace_shows_at_once_after_those_before_it)
{
    Watcher watcher = {0};
    receive(&watcher, 5, HZ);
    receive(&watcher, 1, 0);
    assert_int_equal(watcher.shown, 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_show_evenly_and_never_fall_behind),
        cmocka_unit_test(a_frame_that_is_on_time_is_not_held),
        cmocka_unit_test(a_backlog_is_skipped_and_then_pacing_goes_on),
        cmocka_unit_test(a_frame_without_a_pace_shows_at_once_after_those_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
