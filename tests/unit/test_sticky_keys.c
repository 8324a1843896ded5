/* A script has a character per tick: `l` `r` `s` `f` tap left, right, step and fire, `L` presses
 * left as a terminal with releases would, and `.` is nothing. */
#include "server/input/controls.h"
#include "tests/support/unit.h"

#include <string.h>

enum { LEFT, RIGHT, STEP, FIRE };

static const Game game = {
    .actions = {
        [LEFT] = {.label = "left", .kind = ACTION_HOLD, .axis = 1, .sticky = STICKY_GO},
        [RIGHT] = {.label = "right", .kind = ACTION_HOLD, .axis = 1, .sticky = STICKY_GO},
        [STEP] = {.label = "step", .kind = ACTION_HOLD, .step = 3},
        [FIRE] = {.label = "fire", .kind = ACTION_HOLD, .sticky = STICKY_SWITCH},
    }};

/* `expected` has a # for each tick in which the action is held. */
static void assert_held(int action, const char *script, const char *expected)
{
    static const char keys[] = "lrsf";
    Controls controls = {.game = &game};
    PressedActions pressed_actions = 0;
    Buffer held = {0};
    for (; *script; script++) {
        if (*script == 'L')
            controls_key(&controls, &pressed_actions, LEFT, KEY_PRESS);
        else if (*script != '.')
            controls_key(&controls, &pressed_actions, (int)(strchr(keys, *script) - keys),
                         KEY_STICKY);
        SeatInput input = controls_take(&controls);
        buffer_add_char(&held, input_holds(&input, action) ? '#' : '.');
    }
    assert_string_equal(buffer_text(&held), expected);
    buffer_free(&held);
}

TEST(a_step_lasts_its_ticks_whatever_else_is_tapped)
{
    assert_held(STEP, "s.....sf.f..", "###...###...");
    assert_held(STEP, "s.s..sss.f...", "##########...");
}

TEST(one_tap_goes_and_the_next_of_either_key_stops)
{
    assert_held(LEFT, "l..f.s....l...", "##########....");
    assert_held(LEFT, "l.r...", "##....");
    assert_held(RIGHT, "l.r...r.........", "......##########");
}

TEST(a_key_that_is_held_all_the_same_stops_when_its_repeats_do)
{
    assert_held(LEFT, "l.......llll......", "########.#####....");
    assert_held(LEFT, "l.......l....l....l..........", "########.....############....");
}

TEST(fire_stays_on_until_a_lone_tap)
{
    assert_held(FIRE, "f.l.s......................f..", "###########################...");
    assert_held(FIRE, "f...................fff...f...", "##############################");
}

TEST(a_real_press_takes_over)
{
    assert_held(RIGHT, "r..L..", "###...");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_lasts_its_ticks_whatever_else_is_tapped),
        cmocka_unit_test(one_tap_goes_and_the_next_of_either_key_stops),
        cmocka_unit_test(a_key_that_is_held_all_the_same_stops_when_its_repeats_do),
        cmocka_unit_test(fire_stays_on_until_a_lone_tap),
        cmocka_unit_test(a_real_press_takes_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
