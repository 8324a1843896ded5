#include "client/screens/board.h"
#include "client/screens/field.h"
#include "client/screens/history_bar.h"
#include "client/screens/widgets.h"
#include "client/terminal/contrast.h"
#include "client/terminal/fallback.h"
#include "common/utf8.h"
#include "tests/support/unit.h"

/* Rows end in '|'. Frees the surface. */
static void assert_shows(Surface *surface, const char *expected)
{
    Buffer text = {0};
    for (int i = 0; i < surface->width * surface->height; i++) {
        const Spot *spot = &surface->spots[i];
        if (spot->glyph)
            utf8_add(&text, spot->glyph);
        if (spot->marks[0])
            utf8_add(&text, spot->marks[0]);
        if ((i + 1) % surface->width == 0)
            buffer_add_char(&text, '|');
    }
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
    surface_free(surface);
}

static const ClientState *showing(FrameInfo info)
{
    static ClientState client;
    client.frame.info = info;
    return &client;
}

TEST(text_is_measured_in_columns_and_stays_in_its_area)
{
    Surface surface = {0};
    Area area = area_inset(surface_reset(&surface, 7, 4), 1, 0);
    assert_int_equal(area_text(area, 0, 0, theme_plain, "世e\u0301"), 3);
    area_text(area, 0, 1, theme_plain, "abcdefg");
    area_text(area, 0, 2, theme_plain, "a世界世");
    area_text(area, -1, 3, theme_plain, "世\033[m");
    area_text(area, 0, 4, theme_plain, "below");
    assert_shows(&surface, " 世e\u0301   | abcd… | a世 … |  ?[m  |");
}

TEST(covering_half_of_a_wide_character_blanks_the_rest)
{
    Surface surface = {0};
    Area area = surface_reset(&surface, 6, 1);
    area_text(area, 0, 0, theme_plain, "世界世");
    area_text(area, 1, 0, theme_plain, "界");
    area_put(area, 4, 0, 'x', theme_plain);
    assert_shows(&surface, " 界 x |");
}

TEST(a_paragraph_breaks_between_words_where_it_can)
{
    Surface surface = {0};
    Area area = surface_reset(&surface, 5, 5);
    assert_int_equal(area_paragraph(area, 0, 0, theme_plain, "ab cd ef\ng toolong"), 5);
    assert_shows(&surface, "ab cd|ef   |g    |toolo|ng   |");
}

TEST(a_board_is_centred_or_else_follows_its_focus)
{
    assert_int_equal(board_origin(10, 20, 3, 0), -5);
    assert_int_equal(board_origin(50, 20, 3, 9), 0);
    assert_int_equal(board_origin(50, 20, 25, 14), 14);
    assert_int_equal(board_origin(50, 20, 49, 0), 30);
    for (int view = 1; view < 50; view++)
        for (int focus = 0; focus < 50; focus++)
            assert_in_range(focus - board_origin(50, view, focus, 25), 0, view - 1);
}

TEST(the_history_bar_rescales_for_a_long_run)
{
    FrameInfo info = {.hz = 10, .tick = 450, .length = 900};
    assert_int_equal(history_bar_span(&info), 1200);
    Surface surface = {0};
    history_bar_draw(showing(info), "G", surface_reset(&surface, 34, 1));
    assert_shows(&surface, "G ━━━●━━━── 0:45.0 / 1:30.0   live|");
    history_bar_draw(showing(info), "G", surface_reset(&surface, 25, 1));
    assert_shows(&surface, "G ━━━●━━━── 0:45.0   live|");
}

TEST(the_marker_lands_under_the_mouse_and_never_in_the_future)
{
    Surface surface = {0};
    for (int x = 0; x < 80; x++) {
        FrameInfo info = {.hz = 30, .length = 1234};
        Area track = history_bar_draw(showing(info), "G", surface_reset(&surface, 80, 1));
        info.tick = history_bar_tick_at(&info, track, x);
        history_bar_draw(showing(info), "G", surface_reset(&surface, 80, 1));
        assert_in_range(info.tick, 0, info.length);
        if (x >= track.x && info.tick < info.length)
            assert_int_equal(surface.spots[x].glyph, U'●');
        if (x == 0 || x == 79)
            assert_int_equal(info.tick, x ? info.length : 0);
    }
    surface_free(&surface);
}

TEST(a_field_edits_by_character_and_has_a_limit)
{
    Field field = {0};
    field_set(&field, "olá 世界");
    field_input(&field, &(Input){.kind = INPUT_KEY, .code = INPUT_LEFT, .modifiers = 0});
    field_input(&field, &(Input){.kind = INPUT_KEY, .code = INPUT_BACKSPACE, .modifiers = 0});
    assert_string_equal(field.text, "olá 界");
    field_input(&field, &(Input){.kind = INPUT_KEY, .code = 'w', .modifiers = INPUT_CONTROL});
    assert_string_equal(field.text, "界");
    for (int i = 0; i < 2 * MAX_CHAT_CHARACTERS; i++)
        field_input(&field, &(Input){.kind = INPUT_PASTE, .code = 0x1F642, .modifiers = 0});
    assert_int_equal(utf8_columns(field.text), 2 * MAX_CHAT_CHARACTERS);
}

TEST(every_block_line_and_dot_has_an_ascii_stand_in)
{
    for (uint32_t glyph = 0x2500; glyph <= 0x25FF; glyph++)
        assert_true(fallback_ascii(glyph, false) > ' ' && fallback_ascii(glyph, true) != '?');
    for (uint32_t glyph = 0x2801; glyph <= 0x28FF; glyph++)
        assert_true(fallback_ascii(glyph, false) > ' ' && fallback_ascii(glyph, true) != '?');
}

TEST(fewer_colours_keep_the_hue_and_none_keep_the_shape)
{
    enum { DARK_GREEN = 22, GREEN = 2, RED = 196 };
    Spot ink = {.glyph = 'x', .pen.style = style_fg(DARK_GREEN)};
    assert_int_equal(fallback_colours(ink, 256).pen.style.fg, DARK_GREEN);
    assert_int_equal(fallback_colours(ink, 8).pen.style.fg, GREEN);
    Spot dots = {.glyph = U'⠃', .pen.style = style_fg(RED)};
    assert_int_equal(fallback_colours(dots, 0).pen.flags, PEN_BOLD);
    Spot patch = {.glyph = ' ', .pen.style = style_on(COLOUR_DEFAULT, RED)};
    assert_int_equal(fallback_colours(patch, 0).pen.flags, PEN_REVERSE);
    assert_int_equal(fallback_colours(patch, 0).pen.style.bg, COLOUR_DEFAULT);
}

static int brightness(int colour)
{
    int rgb = fallback_rgb(colour);
    return (30 * (rgb >> 16) + 59 * (rgb >> 8 & 0xFF) + 11 * (rgb & 0xFF)) / 100;
}

TEST(every_colour_stands_out_from_either_background)
{
    enum { YELLOW = 226, GREY = 240 };
    for (int colour = 0; colour < 256; colour++) {
        int on_light = contrast_mend((Pen){style_fg(colour), 0}, true, 256).style.fg;
        assert_in_range(brightness(on_light), 0, on_light > 231 ? 210 : 150);
        assert_in_range(brightness(contrast_mend((Pen){style_fg(colour), 0}, false, 256).style.fg),
                        30, 255);
    }
    for (int basic = 1; basic < 16; basic++) {
        Pen pen = contrast_mend((Pen){style_fg(basic), PEN_BOLD}, true, 16);
        assert_true(pen.style.fg == COLOUR_DEFAULT ||
                    (pen.flags == 0 && pen.style.fg != 3 && pen.style.fg != 6 && pen.style.fg < 8));
    }
    assert_int_equal(contrast_mend((Pen){style_fg(YELLOW), 0}, false, 256).style.fg, YELLOW);
    assert_int_equal(contrast_mend((Pen){style_on(YELLOW, GREY), 0}, true, 256).style.fg, YELLOW);
}

TEST(a_joined_emoji_is_cut_and_deleted_whole)
{
    Field field = {0};
    field_set(&field, "a👩\u200D🚀");
    Surface surface = {0};
    Area area = surface_reset(&surface, 4, 1);
    area_text(area, 0, 0, (Pen){0}, field.text);
    assert_int_equal(surface.spots[1].glyph, U'…');
    surface_free(&surface);
    field_input(&field, &(Input){.kind = INPUT_KEY, .code = INPUT_BACKSPACE});
    assert_string_equal(field.text, "a");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_joined_emoji_is_cut_and_deleted_whole),
        cmocka_unit_test(text_is_measured_in_columns_and_stays_in_its_area),
        cmocka_unit_test(covering_half_of_a_wide_character_blanks_the_rest),
        cmocka_unit_test(a_paragraph_breaks_between_words_where_it_can),
        cmocka_unit_test(a_board_is_centred_or_else_follows_its_focus),
        cmocka_unit_test(the_history_bar_rescales_for_a_long_run),
        cmocka_unit_test(the_marker_lands_under_the_mouse_and_never_in_the_future),
        cmocka_unit_test(a_field_edits_by_character_and_has_a_limit),
        cmocka_unit_test(every_block_line_and_dot_has_an_ascii_stand_in),
        cmocka_unit_test(fewer_colours_keep_the_hue_and_none_keep_the_shape),
        cmocka_unit_test(every_colour_stands_out_from_either_background),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
