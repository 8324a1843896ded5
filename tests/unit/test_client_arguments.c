#include "client/commands/arguments.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

#define WORDS(...) ((char *const[]){__VA_ARGS__, NULL})

static const Command commands[] = {
    {"", "[HOST]", "", FLAGS_COMMON, NULL},
    {"play", "GAME", "", FLAGS_NEW_ROOM, NULL},
    {"cup", "[GAME...]", "", FLAGS_CUP, NULL},
    {"list", "", "", FLAGS_LISTING, NULL},
    {0},
};

static Arguments parse(char *const words[])
{
    Arguments arguments;
    Problem problem;
    assert_true(arguments_parse(commands, words, &arguments, &problem));
    return arguments;
}

static void assert_refused(char *const words[], const char *reason)
{
    Arguments arguments;
    Problem problem;
    assert_false(arguments_parse(commands, words, &arguments, &problem));
    if (!strstr(problem.text, reason))
        fail_msg("'%s' lacks '%s'", problem.text, reason);
}

TEST(flags_go_anywhere_and_take_values_either_way)
{
    Arguments arguments =
        parse(WORDS("--name", "ada", "play", "-oa=1", "list", "--seats=2", "-o", "b=x=y"));
    assert_string_equal(arguments.command->name, "play");
    assert_string_equal(arguments.operand, "list");
    assert_string_equal(arguments.name, "ada");
    assert_int_equal(arguments.seats, 2);
    assert_int_equal(arguments.option_count, 2);
    assert_string_equal(arguments.options[0], "a=1");
    assert_string_equal(arguments.options[1], "b=x=y");
    assert_string_equal(parse(WORDS("play", "--", "-x")).operand, "-x");
    assert_true(parse(WORDS("play", "--help")).help);
}

TEST(each_mistake_is_named)
{
    assert_refused(WORDS("play"), "arcade play GAME");
    assert_refused(WORDS("paly", "x"), "did you mean 'play'?");
    assert_refused(WORDS("list", "--jsno"), "did you mean --json?");
    assert_refused(WORDS("list", "--json=1"), "takes no value");
    assert_refused(WORDS("list", "x"), "one word too many");
    assert_refused(WORDS("list", "--seed", "1"), "doesn't go with 'arcade list'");
    assert_refused(WORDS("play", "x", "--room"), "needs a value");
    assert_refused(WORDS("play", "x", "--room", "a b"), "room name");
    assert_refused(WORDS("play", "x", "--seats", "0"), "from 1 to 8");
    assert_refused(WORDS("play", "x", "--control", "mob"), "shared, vote or seats");
    assert_refused(WORDS("play", "x", "-o", "wide"), "OPTION=VALUE");
}

TEST(a_cup_takes_any_number_of_games_and_some_options_of_play)
{
    Arguments arguments = parse(WORDS("cup", "a", "--room", "here", "cup", "a", "--rounds", "9"));
    assert_int_equal(arguments.game_count, 3);
    assert_string_equal(arguments.games[1], "cup");
    assert_string_equal(arguments.room, "here");
    assert_refused(WORDS("cup", "--seed", "1"), "doesn't go with 'arcade cup'");
    assert_refused(WORDS("play", "x", "--bots"), "doesn't go with 'arcade play'");
    assert_refused(WORDS("cup", "--seconds", "2"), "from 3 to 600");
    assert_refused(WORDS("cup", "a", "b", "--rounds", "1"), "too few");
}

static Target target_of(char *const words[])
{
    Arguments arguments = parse(words);
    Target target;
    Problem problem;
    assert_true(arguments_target(&arguments, &target, &problem));
    return target;
}

TEST(the_command_line_names_the_server_before_the_environment_does)
{
    unsetenv("ARCADE_SERVER");
    unsetenv("ARCADE_LOCAL_PORT");
    assert_true(target_of(WORDS("list")).local);
    assert_int_equal(target_of(WORDS("list")).address.port, DEFAULT_PORT);
    setenv("ARCADE_SERVER", "a:1", true);
    assert_false(target_of(WORDS("list")).local);
    assert_int_equal(target_of(WORDS("list")).address.port, 1);
    assert_int_equal(target_of(WORDS("list", "--server", "b:2")).address.port, 2);
    assert_int_equal(target_of(WORDS("[::1]:3")).address.port, 3);
}

TEST(tls_is_for_every_host_but_loopback_unless_the_address_says_otherwise)
{
    static const struct {
        char *server;
        bool tls;
    } cases[] = {{"LocalHost", false},       {"127.8.0.1:5", false}, {"::1", false},
                 {"tcp://a.example", false}, {"a.example", true},    {"127.example", true},
                 {"[2001:db8::1]:5", true},  {"tls://::1", true}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Target target = target_of(WORDS("list", "--server", cases[i].server));
        assert_int_equal(target.tls, cases[i].tls);
        assert_string_equal(target_format_server(&target, (char[SERVER_TEXT_SIZE]){0}),
                            cases[i].server);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flags_go_anywhere_and_take_values_either_way),
        cmocka_unit_test(each_mistake_is_named),
        cmocka_unit_test(a_cup_takes_any_number_of_games_and_some_options_of_play),
        cmocka_unit_test(the_command_line_names_the_server_before_the_environment_does),
        cmocka_unit_test(tls_is_for_every_host_but_loopback_unless_the_address_says_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
