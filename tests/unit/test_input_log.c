/* Logs that share blocks, each held against a plain array. */
#include "common/rng.h"
#include "server/history/input_log.h"
#include "tests/support/unit.h"

enum { LOGS = 5, LONGEST = 4 * BLOCK_TICKS, CHANGES = 3000 };

static InputLog logs[LOGS];
static PackedInput truth[LOGS][LONGEST];

static void add(int which, PackedInput input, int ticks)
{
    for (; ticks > 0 && logs[which].length < LONGEST; ticks--) {
        truth[which][logs[which].length] = input;
        input_log_add(&logs[which], &input);
    }
}

/* As a run is loaded: its inputs come from the disk, and then it finds what it can share. */
static void reload(int which, const InputLog *relative)
{
    int length = logs[which].length;
    input_log_free(&logs[which]);
    for (int tick = 0; tick < length; tick++)
        add(which, truth[which][tick], 1);
    input_log_share(&logs[which], relative);
}

static void change_one(Rng *rng)
{
    int which = rng_below(rng, LOGS);
    int other = (which + rng_between(rng, 1, LOGS - 1)) % LOGS;
    int kind = rng_below(rng, 6);
    if (kind == 0) {
        input_log_truncate(&logs[which], rng_below(rng, logs[which].length + 1));
    } else if (kind == 1) {
        input_log_free(&logs[which]);
        logs[which] =
            input_log_copy(&logs[other], max_int(0, logs[other].length - rng_below(rng, 2)));
        memcpy(truth[which], truth[other], sizeof truth[which]);
    } else if (kind == 2) {
        reload(which, &logs[other]);
    } else {
        PackedInput input = rng_below(rng, 3);
        add(which, input, rng_below(rng, BLOCK_TICKS));
    }
}

TEST(no_log_sees_anothers_changes_and_all_memory_is_counted_back)
{
    Meter meter = {0};
    Rng rng = {1};
    for (int i = 0; i < LOGS; i++)
        logs[i] = (InputLog){.seats = 1};
    for (int change = 0; change < CHANGES; change++) {
        change_one(&rng);
        for (int i = 0; i < LOGS; i++) {
            input_log_set_meter(&logs[i], &meter);
            for (int tick = 1; tick <= logs[i].length; tick += 7)
                assert_int_equal(*input_log_at(&logs[i], tick), truth[i][tick - 1]);
        }
        int common = input_log_common_blocks(&logs[0], &logs[1]);
        assert_memory_equal(truth[0], truth[1], sizeof(PackedInput) * common * BLOCK_TICKS);
    }
    for (int i = 0; i < LOGS; i++)
        input_log_free(&logs[i]);
    assert_int_equal(meter.bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_log_sees_anothers_changes_and_all_memory_is_counted_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
