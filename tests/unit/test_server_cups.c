/* What depends on the clock in a cup. */
#include "tests/support/callers.h"

#define CUP                                                                                        \
    "{\"type\":\"create\",\"room\":\"a\",\"countdown\":0,"                                         \
    "\"cup\":{\"games\":[\"snake\",\"snake\"],\"seconds\":20}}\n"
#define START "{\"type\":\"start\",\"careful\":true}\n"

static void mash(FakeTransport *host, int seconds)
{
    enum { PRESSES_PER_SECOND = 4 };
    for (int i = 0; i < seconds * PRESSES_PER_SECOND; i++) {
        say(host, START);
        pass(SECOND / PRESSES_PER_SECOND);
    }
}

TEST(a_host_who_keeps_pressing_for_another_try_skips_no_break)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") CUP);
    const Cup *cup = hub_find_room(&hub, "a")->cup;
    mash(ada, 27);
    assert_true(cup->stage == CUP_BREAK && cup->round == 1);
    pass(SECOND / 2);
    say(ada, START);
    assert_true(cup->stage == CUP_ROUND && cup->round == 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HUB_TEST(a_host_who_keeps_pressing_for_another_try_skips_no_break),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
