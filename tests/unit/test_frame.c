#include "common/rng.h"
#include "proto/frame.h"
#include "tests/support/unit.h"

#include <string.h>

static bool apply_text(Frame *frame, const char *text)
{
    JsonError error;
    cJSON *message = json_parse(text, strlen(text), MAX_JSON_DEPTH, &error);
    assert_non_null(message);
    bool applied = frame_apply(frame, message);
    cJSON_Delete(message);
    return applied;
}

static void scribble(Canvas *canvas, Rng *rng)
{
    static const uint32_t glyphs[] = {' ', ' ', ' ', 'a', '"', '\\', 0x2588};
    for (int strokes = rng_below(rng, 60); strokes > 0; strokes--) {
        int place = rng_below(rng, canvas->width * canvas->height);
        int fg = rng_between(rng, -1, 1);
        int bg = rng_below(rng, 6) ? COLOUR_DEFAULT : 4;
        canvas_put(canvas, place % canvas->width, place / canvas->width,
                   glyphs[rng_below(rng, COUNT_OF(glyphs))], style_on(fg, bg));
    }
}

TEST(any_diff_applied_to_its_base_gives_the_next_frame)
{
    Frame frames[2] = {0};
    Frame shown = {0};
    Rng rng = {7};
    for (int seq = 0; seq < 2000; seq++) {
        Frame *next = &frames[seq % 2];
        next->info = (FrameInfo){.tick = seq, .seats = 1, .winner = NO_SEAT, .marks = seq / 9 % 64};
        canvas_reset(&next->canvas, 20 + seq / 500, 3);
        scribble(&next->canvas, &rng);
        Buffer line = {0};
        assert_true(frame_encode(&line, seq ? &frames[!(seq % 2)] : NULL, next, VIEW_SCREEN, seq));
        assert_true(apply_text(&shown, line.bytes));
        assert_memory_equal(shown.canvas.cells, next->canvas.cells,
                            sizeof(Cell) * next->canvas.width * next->canvas.height);
        assert_int_equal(shown.info.marks, next->info.marks);
        assert_false(frame_encode(&line, next, next, VIEW_SCREEN, seq));
        buffer_free(&line);
    }
    frame_free(&frames[0]);
    frame_free(&frames[1]);
    frame_free(&shown);
}

TEST(a_diff_without_its_base_is_refused_until_a_full_frame)
{
    Frame frame = {0};
    assert_false(apply_text(&frame, "{\"seq\":1}"));
    assert_true(apply_text(&frame, "{\"seq\":5,\"full\":true}"));
    assert_false(apply_text(&frame, "{\"seq\":7}"));
    assert_false(apply_text(&frame, "{\"seq\":6}"));
    frame_free(&frame);
}

TEST(nonsense_stays_on_the_canvas_and_printable)
{
    Frame frame = {0};
    assert_true(apply_text(&frame,
                           "{\"seq\":0,\"full\":true,\"width\":3,\"height\":1e9,\"cells\":["
                           "[0,0,\"\\u001b語ab\",999],[-1,0,\"x\"],7,[],[0]],\"tick\":-4}"));
    assert_int_equal(frame.canvas.height, CANVAS_MAX_HEIGHT);
    assert_int_equal(frame.info.tick, 0);
    for (int x = 0; x < 3; x++)
        assert_true(cell_equal(canvas_get(&frame.canvas, x, 0),
                               (Cell){"??a"[x], style_fg(COLOUR_DEFAULT)}));
    frame_free(&frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_diff_applied_to_its_base_gives_the_next_frame),
        cmocka_unit_test(a_diff_without_its_base_is_refused_until_a_full_frame),
        cmocka_unit_test(nonsense_stays_on_the_canvas_and_printable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
