#include "client/terminal/receipts.h"
#include "tests/support/unit.h"

enum { FRAME_MS = 33, FRAMES = 300 };

typedef struct {
    int shown;        /* how many pictures */
    int longest_wait; /* from a picture being sent until it is known to be on screen */
} Result;

/* Offers a picture every frame to a terminal that is `round_trip` away and takes `each` per
 * picture.
 */
static Result run(int round_trip, int each)
{
    Receipts receipts = {0};
    receipts_note_picture(&receipts, 0, 0);
    receipts_note_answer(&receipts, round_trip);
    Result result = {0};
    int answer_at[FRAMES];
    int sent = 0;
    int busy_until = 0;
    for (int now = round_trip; now < FRAMES * FRAME_MS; now++) {
        while (result.shown < sent && answer_at[result.shown] <= now) {
            receipts_note_answer(&receipts, now);
            result.longest_wait = max_int(result.longest_wait, now - receipts.shown);
            result.shown++;
        }
        if (now % FRAME_MS == 0 && receipts_allow_picture(&receipts, now)) {
            assert_true(receipts_note_picture(&receipts, now, now));
            busy_until = max_int(busy_until, now) + each;
            answer_at[sent++] = busy_until + round_trip;
        }
    }
    return result;
}

TEST(a_slow_terminal_gets_fewer_pictures_and_none_waits)
{
    Result result = run(1, 200);
    assert_in_range(result.shown, 40, 50);
    assert_int_equal(result.longest_wait, 201);
}

TEST(a_fast_terminal_far_away_gets_them_all)
{
    assert_in_range(run(250, 1).shown, FRAMES - 16, FRAMES);
}

TEST(a_terminal_that_never_answers_is_asked_once_and_not_waited_for)
{
    Receipts receipts = {0};
    for (int i = 0; i < 100; i++) {
        assert_true(receipts_allow_picture(&receipts, i * 100L));
        assert_int_equal(receipts_note_picture(&receipts, i, i * 100L), i == 0);
        assert_int_equal(receipts.shown, i);
    }
}

TEST(a_lost_answer_is_given_up)
{
    Receipts receipts = {0};
    receipts_note_picture(&receipts, 0, 0);
    receipts_note_answer(&receipts, 1);
    receipts_note_picture(&receipts, 1, 2);
    assert_false(receipts_allow_picture(&receipts, 1000));
    assert_true(receipts_allow_picture(&receipts, 6000));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_terminal_gets_fewer_pictures_and_none_waits),
        cmocka_unit_test(a_fast_terminal_far_away_gets_them_all),
        cmocka_unit_test(a_terminal_that_never_answers_is_asked_once_and_not_waited_for),
        cmocka_unit_test(a_lost_answer_is_given_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
