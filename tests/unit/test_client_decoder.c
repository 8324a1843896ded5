#include "client/terminal/decoder.h"
#include "tests/support/unit.h"

#include <string.h>

enum { MAX_INPUTS = 32 };

typedef struct {
    Decoder decoder;
    Input inputs[MAX_INPUTS];
    int count;
} Keyboard;

static void record(void *context, const Input *input)
{
    Keyboard *keyboard = context;
    assert_true(keyboard->count < MAX_INPUTS);
    keyboard->inputs[keyboard->count++] = *input;
}

static void type_in_pieces(Keyboard *keyboard, const char *bytes, size_t piece)
{
    *keyboard = (Keyboard){.decoder = {.emit = record, .context = keyboard}};
    for (size_t at = 0; at < strlen(bytes); at += piece)
        decoder_feed(&keyboard->decoder, bytes + at, strnlen(bytes + at, piece));
}

TEST(a_key_is_the_same_however_its_bytes_are_split)
{
    static const struct {
        const char *bytes;
        uint32_t code;
        unsigned modifiers;
    } keys[] = {
        {"\033[A", INPUT_UP, 0},
        {"\033OD", INPUT_LEFT, 0},
        {"\033[1;2C", INPUT_RIGHT, INPUT_SHIFT},
        {"\033[4~", INPUT_END, 0},
        {"\033[3;5~", INPUT_DELETE, INPUT_CONTROL},
        {"\033q", 'q', INPUT_ALT},
        {"\025", 'u', INPUT_CONTROL},
        {"\n", INPUT_ENTER, 0},
        {"\b", INPUT_BACKSPACE, 0},
        {"\033OM", INPUT_ENTER, 0},
        {"\033[1;193:1A", INPUT_UP, 0},
        {"\033[97;65u", 'A', 0},
        {"\033[97;66u", 'a', 0},
        {"\033[47:63;2u", '?', 0},
        {"\033[113;3;64u", '@', 0},
        {"\033[113;9u", 'q', INPUT_ALT},
        {"\033[1089::99;133u", 'c', INPUT_CONTROL},
        {"\033[27u", INPUT_ESCAPE, 0},
        {"\033[9;2u", INPUT_BACK_TAB, INPUT_SHIFT},
        {"\033[57417;129u", INPUT_LEFT, 0},
        {"\033[M q!", MOUSE_DOWN, 0},
        {"\033]11;rgb:ffff/ffff/dddd\033\\", ANSWER_LIGHT, 0},
        {"\033]11;rgb:28/2c/34\a", ANSWER_DARK, 0},
        {"é", 0xE9, 0},
        {"🙂", 0x1F642, 0},
    };
    for (int i = 0; i < COUNT_OF(keys); i++) {
        for (size_t piece = 1; piece <= strlen(keys[i].bytes); piece++) {
            Keyboard keyboard;
            type_in_pieces(&keyboard, keys[i].bytes, piece);
            assert_int_equal(keyboard.count, 1);
            assert_int_equal(keyboard.inputs[0].code, keys[i].code);
            assert_int_equal(keyboard.inputs[0].modifiers, keys[i].modifiers);
            assert_int_equal(decoder_patience_ms(&keyboard.decoder), 0);
        }
    }
}

TEST(a_lone_escape_is_a_key_once_nothing_follows)
{
    Keyboard keyboard;
    type_in_pieces(&keyboard, "\033", 1);
    assert_int_equal(keyboard.count, 0);
    assert_true(decoder_patience_ms(&keyboard.decoder) > 0);
    decoder_expire(&keyboard.decoder);
    assert_int_equal(keyboard.count, 1);
    assert_int_equal(keyboard.inputs[0].code, INPUT_ESCAPE);
}

TEST(what_is_unknown_or_broken_is_swallowed_and_the_next_key_counts)
{
    static const char *const noises[] = {
        "\033[15~x",    "\033OPx",
        "\033[[Ax",     "\033[<2;3;4Mx",
        "\033[>1;2cx",  "\033[57441;2ux",
        "\033[55296ux", "\033]0;q\ax",
        "\033]x",       "\xC3x",
        "\xFF\x80x",    "\033[99999999999999999999999999999999999999999999999999;1~x",
    };
    for (int i = 0; i < COUNT_OF(noises); i++) {
        Keyboard keyboard;
        type_in_pieces(&keyboard, noises[i], 1);
        assert_int_equal(keyboard.count, 1);
        assert_int_equal(input_plain_key(&keyboard.inputs[0]), 'x');
    }
}

TEST(a_release_is_promised_only_by_a_terminal_that_reports_them)
{
    Keyboard keyboard;
    type_in_pieces(&keyboard, "\033[A\033[?1u\033[97u\033[?31ub\033[49:33;2;33u\033[49;1:3u", 1);
    assert_int_equal(keyboard.count, 5);
    for (int i = 0; i < 3; i++)
        assert_int_equal(keyboard.inputs[i].physical, 0);
    assert_int_equal(keyboard.inputs[3].code, '!');
    assert_int_equal(keyboard.inputs[4].kind, INPUT_RELEASE);
    assert_int_equal(keyboard.inputs[4].physical, keyboard.inputs[3].physical);
}

TEST(pasted_text_is_never_a_key)
{
    Keyboard keyboard;
    type_in_pieces(&keyboard, "\033[200~q\r\033[A\003\033[201~Q", 1);
    assert_int_equal(keyboard.count, 3);
    assert_int_equal(keyboard.inputs[0].kind, INPUT_PASTE);
    assert_int_equal(input_plain_key(&keyboard.inputs[0]), 0);
    assert_int_equal(keyboard.inputs[1].code, ' ');
    assert_int_equal(input_plain_key(&keyboard.inputs[2]), 'q');
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_is_the_same_however_its_bytes_are_split),
        cmocka_unit_test(a_lone_escape_is_a_key_once_nothing_follows),
        cmocka_unit_test(what_is_unknown_or_broken_is_swallowed_and_the_next_key_counts),
        cmocka_unit_test(a_release_is_promised_only_by_a_terminal_that_reports_them),
        cmocka_unit_test(pasted_text_is_never_a_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
