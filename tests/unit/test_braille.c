#include "common/braille.h"
#include "tests/support/unit.h"

/* Four dots each way, inside a margin of one cell. */
static BraillePen start(Canvas *canvas)
{
    canvas_reset(canvas, 4, 3);
    return (BraillePen){canvas, {1, 1}, 4, 4, COLOUR_DEFAULT};
}

static void end_with(Canvas *canvas, uint32_t left, uint32_t right)
{
    assert_int_equal(canvas_get(canvas, 1, 1).glyph, left);
    assert_int_equal(canvas_get(canvas, 2, 1).glyph, right);
    assert_int_equal(canvas->strays, 0);
    canvas_free(canvas);
}

TEST(dots_replace_text_and_share_a_cell_in_the_last_colour)
{
    Canvas canvas = {0};
    BraillePen pen = start(&canvas);
    canvas_text(&canvas, 1, 1, style_on(1, 2), "ab");
    braille_dot(&pen, (Point){0, 0});
    pen.colour = 5;
    braille_dot(&pen, (Point){1, 3});
    assert_true(cell_equal(canvas_get(&canvas, 1, 1), (Cell){U'⢁', style_fg(5)}));
    end_with(&canvas, U'⢁', 'b');
}

TEST(a_line_wraps_round_the_edges)
{
    Canvas canvas = {0};
    BraillePen pen = start(&canvas);
    braille_line(&pen, (Point){-2, -2}, (Point){1, 1});
    assert_int_equal(braille_cell(&pen, (Point){-1, 9}).x, 2);
    end_with(&canvas, U'⠑', U'⢄');
}

TEST(a_line_is_the_same_from_either_end)
{
    for (int i = 0; i < 16; i++) {
        Canvas there = {0};
        Canvas back = {0};
        BraillePen pens[] = {start(&there), start(&back)};
        braille_line(&pens[0], (Point){1, 1}, (Point){i % 4, i / 4});
        braille_line(&pens[1], (Point){i % 4, i / 4}, (Point){1, 1});
        end_with(&there, canvas_get(&back, 1, 1).glyph, canvas_get(&back, 2, 1).glyph);
        canvas_free(&back);
    }
}

TEST(a_polygon_is_closed)
{
    Canvas canvas = {0};
    BraillePen pen = start(&canvas);
    braille_polygon(&pen, (Point){1, 1}, (Point[]){{-1, -1}, {2, -1}, {2, 2}, {-1, 2}}, 4);
    end_with(&canvas, U'⣏', U'⣹');
}

TEST(a_dot_off_the_canvas_is_a_stray)
{
    Canvas canvas = {0};
    braille_dot(&(BraillePen){&canvas, {0, 0}, 2, 4, COLOUR_DEFAULT}, (Point){0, 0});
    assert_int_equal(canvas.strays, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dots_replace_text_and_share_a_cell_in_the_last_colour),
        cmocka_unit_test(a_line_wraps_round_the_edges),
        cmocka_unit_test(a_line_is_the_same_from_either_end),
        cmocka_unit_test(a_polygon_is_closed),
        cmocka_unit_test(a_dot_off_the_canvas_is_a_stray),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
