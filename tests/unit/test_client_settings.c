#include "client/commands/settings.h"
#include "tests/support/unit.h"

#include <string.h>

static Settings parse_bytes(const char *bytes, size_t size)
{
    Settings settings;
    Problem problem;
    if (!settings_parse(bytes, size, &settings, &problem))
        fail_msg("%s", problem.text);
    return settings;
}

static Settings parse(const char *text)
{
    return parse_bytes(text, strlen(text));
}

static uint32_t meaning(const Settings *settings, uint32_t key)
{
    return keymap_apply(&settings->keymap, (Input){.code = key}).code;
}

TEST(the_template_sets_nothing_and_each_of_its_examples_works)
{
    Settings settings = parse(settings_template);
    assert_false(settings.name[0] || settings.server[0] || settings.keymap.count);
    Buffer examples = {0};
    for (const char *line = settings_template; *line; line = strchr(line, '\n') + 1) {
        size_t size = strcspn(line, "\n");
        if (memchr(line, '=', size) && line[2] >= 'a')
            buffer_add(&examples, line + 1, size);
    }
    settings = parse(buffer_text(&examples));
    assert_string_equal(settings.name, "ada");
    assert_string_equal(settings.server, "arcade.example.org");
    assert_int_equal(meaning(&settings, INPUT_BACKSPACE), 't');
    buffer_free(&examples);
}

TEST(a_line_means_the_same_however_it_is_typed)
{
    static const char *const ways[] = {"name=Ada L",
                                       "  NAME :\tAda L  \r\n",
                                       "name Ada L # me",
                                       "name = \"Ada L\" ; me",
                                       "\xEF\xBB\xBFname = 'Ada L'",
                                       "name\u00A0=\u00A0“Ada L”",
                                       "# caf\xE9\r[me]\rname = Ada L\r",
                                       "name = Ada L\nname = Ada L"};
    for (int i = 0; i < COUNT_OF(ways); i++)
        assert_string_equal(parse(ways[i]).name, "Ada L");
    static const char wide[] = "\xFF\xFEn\0a\0m\0e\0=\0\x3D\xD8\x42\xDE\r\0\n\0";
    assert_string_equal(parse_bytes(wide, sizeof wide - 1).name, "🙂");
    assert_string_equal(parse("name = O'Neil#1").name, "O'Neil#1");
    assert_string_equal(parse("server ::1").server, "::1");
    assert_true(parse("Ascii: ON").look.ascii);
    assert_int_equal(parse("background = Light").look.background, BACKGROUND_LIGHT);
}

TEST(keys_are_rebound_swapped_and_turned_off)
{
    Settings settings =
        parse("key A = d\nkey d = a\nkey n none\nkey = = ←\nkey ; = '#'\nkey z left");
    assert_int_equal(meaning(&settings, 'A'), 'd');
    assert_int_equal(meaning(&settings, 'd'), 'a');
    assert_int_equal(meaning(&settings, 'n'), 0);
    assert_int_equal(meaning(&settings, '='), INPUT_LEFT);
    assert_int_equal(meaning(&settings, ';'), '#');
    assert_int_equal(meaning(&settings, 'x'), 'x');
    assert_int_equal(keymap_apply(&settings.keymap, (Input){.code = 'Z'}).modifiers, INPUT_SHIFT);
    assert_int_equal(keymap_key_for(&settings.keymap, 'a'), 'd');
    assert_int_equal(keymap_key_for(&settings.keymap, 'n'), 0);
}

TEST(a_mistake_names_its_line)
{
    static const char *const mistakes[][2] = {
        {"\r\n# a\r\nnmae = ada", "line 3: there is no setting 'nmae'; did you mean 'name'?"},
        {"volume = 11", "line 1: there is no setting 'volume'; use name"},
        {"ascii = maybe", "line 1: ascii must be yes or no, not 'maybe'"},
        {"name = #1", "line 1: name has no value"},
        {"name = \"ada", "line 1: the quotes"},
        {"name = Jos\xE9", "line 1: this isn't UTF-8"},
        {"name = a\033b", "line 1: a name can't contain"},
        {"name = a\n\nname = b", "line 3: name is already set on line 1"},
        {"server = http://a", "line 1: a server is HOST"},
        {"server = ,[::1]:9", "line 1: a server is HOST"},
        {"server = a:99999", "line 1: "},
        {"key z = fire", "line 1: 'fire' is no key"},
        {"key z", "line 1: a key is set as in"},
        {"key z = up\nkey Z = down", "line 2: key Z is already set on line 1"},
    };
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        Settings settings;
        Problem problem;
        assert_false(settings_parse(mistakes[i][0], strlen(mistakes[i][0]), &settings, &problem));
        if (strncmp(problem.text, mistakes[i][1], strlen(mistakes[i][1])) != 0)
            fail_msg("'%s' isn't '%s'", problem.text, mistakes[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_template_sets_nothing_and_each_of_its_examples_works),
        cmocka_unit_test(a_line_means_the_same_however_it_is_typed),
        cmocka_unit_test(keys_are_rebound_swapped_and_turned_off),
        cmocka_unit_test(a_mistake_names_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
