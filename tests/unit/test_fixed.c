#include "common/fixed.h"
#include "tests/support/unit.h"

static void assert_point(Point point, int x, int y)
{
    assert_int_equal(point.x, x);
    assert_int_equal(point.y, y);
}

TEST(sines_and_cosines_lie_on_the_circle_at_any_angle)
{
    assert_int_equal(fixed_sin(FIXED_TURN / 8), 11585);
    assert_int_equal(fixed_sin(INT32_MIN), 0);
    assert_int_equal(fixed_cos(INT32_MAX), fixed_cos(-1));
    for (int angle = -FIXED_TURN; angle <= FIXED_TURN; angle++) {
        Point unit = {fixed_cos(angle), fixed_sin(angle)};
        assert_in_range(fixed_length(unit), FIXED_ONE - 1, FIXED_ONE);
        assert_int_equal(fixed_sin(-angle), -unit.y);
    }
}

TEST(rotation_is_clockwise_on_a_screen_and_symmetrical)
{
    assert_point(fixed_rotate((Point){5, 2}, FIXED_TURN / 4), -2, 5);
    assert_point(fixed_polar(5, FIXED_TURN / 8), 4, 4);
    assert_point(fixed_polar(-5, FIXED_TURN / 8), -4, -4);
}

TEST(a_vector_gives_back_its_angle)
{
    for (int angle = 0; angle < FIXED_TURN; angle++)
        assert_int_equal(fixed_angle(fixed_polar(1000, angle)), angle);
    assert_int_equal(fixed_angle((Point){0, 0}), 0);
    assert_int_equal(fixed_angle((Point){INT32_MIN, INT32_MIN}), FIXED_TURN * 5 / 8);
}

TEST(roots_round_down)
{
    assert_int_equal(fixed_sqrt(0), 0);
    assert_int_equal(fixed_sqrt(UINT64_MAX), UINT32_MAX);
    for (uint64_t root = 1; root <= UINT32_MAX; root += root / 2 + 1) {
        assert_int_equal(fixed_sqrt(root * root), root);
        assert_int_equal(fixed_sqrt(root * root - 1), root - 1);
    }
}

TEST(the_shortest_way_may_be_round_the_back)
{
    assert_int_equal(fixed_shortest(30, 100), 30);
    assert_int_equal(fixed_shortest(70, 100), -30);
    assert_int_equal(fixed_shortest(-270, 100), 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sines_and_cosines_lie_on_the_circle_at_any_angle),
        cmocka_unit_test(rotation_is_clockwise_on_a_screen_and_symmetrical),
        cmocka_unit_test(a_vector_gives_back_its_angle),
        cmocka_unit_test(roots_round_down),
        cmocka_unit_test(the_shortest_way_may_be_round_the_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
