#include "common/address.h"
#include "common/json.h"
#include "common/lines.h"
#include "common/rng.h"
#include "common/utf8.h"
#include "tests/support/unit.h"

#include <string.h>

TEST(utf8_round_trips_every_code_point)
{
    for (uint32_t code = 1; code <= 0x10FFFF; code++) {
        char bytes[UTF8_MAX_BYTES];
        uint32_t back = 0;
        int size = utf8_encode(code, bytes);
        bool surrogate = code >= 0xD800 && code <= 0xDFFF;
        assert_int_equal(utf8_decode(bytes, size, &back), surrogate ? 0 : size);
        assert_int_equal(back, surrogate ? 0 : code);
        assert_int_equal(utf8_decode(bytes, size - 1, &back), 0);
    }
}

TEST(utf8_refuses_overlong_and_stray_bytes)
{
    const char *bad[] = {"\xC0\x80", "\xE0\x80\xAF", "\x80", "\xF4\x90\x80\x80", "\xFF", "\xC3("};
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_false(utf8_valid(bad[i], strlen(bad[i])));
}

TEST(widths_and_escapes_need_no_locale)
{
    assert_int_equal(utf8_columns("a語e\xCC\x81"), 4);
    Buffer out = {0};
    utf8_add_escaped(&out, "é\x1B[2J\xFF");
    assert_string_equal(out.bytes, "é\\u001b[2J\\ufffd");
    buffer_free(&out);
}

TEST(lines_are_the_same_however_they_arrive)
{
    const char text[] = "\xEF\xBB\xBFone\r\n\n  \r\ntwo 2\nthree";
    for (size_t piece = 1; piece < sizeof text; piece++) {
        LineReader reader = {.limit = 5};
        Buffer seen = {0};
        for (size_t at = 0; at < sizeof text - 1; at += piece) {
            lines_feed(&reader, text + at, strnlen(text + at, piece));
            for (Line line; lines_next(&reader, &line) == LINE_READY;)
                buffer_printf(&seen, "%d:%s;", reader.number, line.text);
        }
        assert_string_equal(seen.bytes, "1:one;4:two 2;");
        lines_feed(&reader, "!", 1);
        assert_int_equal(lines_next(&reader, &(Line){0}), LINE_TOO_LONG);
        lines_free(&reader);
        buffer_free(&seen);
    }
}

TEST(json_integers_are_whole_and_in_range)
{
    const char text[] = "{\"a\":3,\"b\":3.5,\"c\":1e999,\"d\":4294967296,\"e\":\"3\"}";
    JsonError error;
    cJSON *object = json_parse(text, sizeof text - 1, 1, &error);
    assert_int_equal(json_int(object, "a", -1), 3);
    for (const char *name = "Abcde"; *name; name++)
        assert_int_equal(json_int(object, (char[]){*name, 0}, -1), -1);
    cJSON_Delete(object);
}

TEST(addresses_parse_and_print)
{
    const char *cases[][2] = {
        {"host", "host:7"}, {"host:0", "host:0"}, {"::1", "[::1]:7"}, {"[::1]:9", "[::1]:9"},
        {":9", NULL},       {"host:65536", NULL}, {"[::1", NULL},     {"host:", NULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Address address;
        char text[ADDRESS_TEXT_SIZE];
        assert_int_equal(address_parse(cases[i][0], 7, &address, &(Problem){0}), !!cases[i][1]);
        if (cases[i][1])
            assert_string_equal(address_format(&address, text), cases[i][1]);
    }
}

/* The published first values of SplitMix64 and FNV-1a. */
TEST(random_numbers_never_change)
{
    assert_true(rng_next(&(Rng){0}) == 0xE220A8397B1DCDAFU);
    assert_true(rng_seed_from_text("a") == 0xAF63DC4C8601EC8CU);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf8_round_trips_every_code_point),
        cmocka_unit_test(utf8_refuses_overlong_and_stray_bytes),
        cmocka_unit_test(widths_and_escapes_need_no_locale),
        cmocka_unit_test(lines_are_the_same_however_they_arrive),
        cmocka_unit_test(json_integers_are_whole_and_in_range),
        cmocka_unit_test(addresses_parse_and_print),
        cmocka_unit_test(random_numbers_never_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
