/* Each script is a tick per word. In a word, `l` `r` `f` `j` tap left, right, fire and jump; `L`
 * presses left and `U` releases it; `.` is nothing. */
#include "server/input/controls.h"
#include "tests/support/unit.h"

#include <string.h>

enum { LEFT, RIGHT, FIRE, JUMP, DUCK };

static const Game game = {
    .actions = {
        [LEFT] = {.label = "left", .kind = ACTION_HOLD, .nudge = 2, .coast = 4, .axis = 1},
        [RIGHT] = {.label = "right", .kind = ACTION_HOLD, .nudge = 2, .coast = 4, .axis = 1},
        [FIRE] = {.label = "fire", .kind = ACTION_HOLD},
        [JUMP] = {.label = "jump"},
        [DUCK] = {.label = "duck"},
    }};

/* `expected` has a character per tick: # if left is held. */
static void assert_left(const char *script, const char *expected)
{
    static const char taps[] = "lrfj";
    Controls controls = {.game = &game};
    PressedActions pressed_actions = 0;
    Buffer held = {0};
    for (; held.size < strlen(expected); script += *script == ' ') {
        for (; *script && *script != ' '; script++) {
            if (strchr(taps, *script))
                controls_key(&controls, &pressed_actions, (int)(strchr(taps, *script) - taps),
                             KEY_TAP);
            else if (*script != '.')
                controls_key(&controls, &pressed_actions, LEFT,
                             *script == 'L' ? KEY_PRESS : KEY_RELEASE);
        }
        SeatInput input = controls_take(&controls);
        buffer_add_char(&held, input_holds(&input, LEFT) ? '#' : '.');
    }
    assert_string_equal(buffer_text(&held), expected);
    buffer_free(&held);
}

TEST(press_and_release_are_exact)
{
    assert_left("L . f r . . . . U", "########..");
    assert_left("LU", "#..");
}

TEST(one_tap_nudges_and_so_does_each_of_a_fingers)
{
    assert_left("l", "##...");
    assert_left("l . . . . l . . . . l", "##...##...##...");
}

TEST(auto_repeat_holds_without_a_break_and_stops_promptly)
{
    assert_left("l l . ll l . l l", "##########...");
    assert_left("l . l . . l . . . l", "###############..");
}

TEST(firing_does_not_stop_a_held_key_dead)
{
    assert_left("l l l f . . f", "##########..");
    assert_left("l l l . j", "########..");
}

TEST(a_coast_ends_however_long_the_firing_goes_on)
{
    assert_left("l l f f f f f f f f f f f f f f f f f f", "##############......");
}

TEST(a_shot_after_a_nudge_does_not_spoil_the_aim)
{
    assert_left("l f f", "##...");
}

TEST(the_opposite_key_wins_at_once)
{
    assert_left("l l l f r", "####...");
}

TEST(a_key_is_down_while_any_sharer_holds_it)
{
    Controls controls = {.game = &game};
    PressedActions hands[2] = {0};
    for (int i = 0; i < 4; i++)
        controls_key(&controls, &hands[i % 2], LEFT, KEY_PRESS);
    controls_take(&controls);
    controls_key(&controls, &hands[0], LEFT, KEY_RELEASE);
    assert_int_equal(controls_take(&controls).held, 1 << LEFT);
    controls_let_go(&controls, &hands[1]);
    assert_int_equal(controls_take(&controls).held, 0);
}

TEST(a_repeating_key_never_crowds_out_another)
{
    Controls controls = {.game = &game};
    for (int i = 0; i < 20; i++)
        controls_key(&controls, &(PressedActions){0}, i == 10 ? DUCK : JUMP, KEY_TAP);
    SeatInput input = controls_take(&controls);
    assert_memory_equal(input.taps, ((uint8_t[]){JUMP, JUMP, DUCK, JUMP}), GAME_MAX_TAPS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(press_and_release_are_exact),
        cmocka_unit_test(one_tap_nudges_and_so_does_each_of_a_fingers),
        cmocka_unit_test(auto_repeat_holds_without_a_break_and_stops_promptly),
        cmocka_unit_test(firing_does_not_stop_a_held_key_dead),
        cmocka_unit_test(a_coast_ends_however_long_the_firing_goes_on),
        cmocka_unit_test(a_shot_after_a_nudge_does_not_spoil_the_aim),
        cmocka_unit_test(the_opposite_key_wins_at_once),
        cmocka_unit_test(a_key_is_down_while_any_sharer_holds_it),
        cmocka_unit_test(a_repeating_key_never_crowds_out_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
