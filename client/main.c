/* arcade: the terminal client. README.md beside this file is the player's manual. */
#include "client/commands/code.h"
#include "client/commands/download.h"
#include "client/commands/interactive.h"
#include "client/commands/kiosk.h"
#include "client/commands/kiosk_login.h"
#include "client/commands/listing.h"
#include "common/utf8.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const Command commands[] = {
    {"", "[HOST]", "open the lobby", FLAGS_PLAYS, interactive_lobby},
    {"play", "GAME", "start a game in a new room", FLAGS_PLAYS | FLAGS_NEW_ROOM | FLAGS_RULES,
     interactive_play},
    {"cup", "[GAME...]", "host a cup: everyone plays at once", FLAGS_PLAYS | FLAGS_CUP,
     interactive_cup},
    {"continue", "[RUN]", "go on with the game that you left", FLAGS_PLAYS, interactive_continue},
    {"race", "RUN", "play against that run's ghost", FLAGS_PLAYS, interactive_race},
    {"join", "[ROOM]", "take a seat, share one, or wait for one", FLAGS_PLAYS, interactive_join},
    {"watch", "[ROOM]", "watch a room, or whoever is playing", FLAGS_PLAYS | FLAGS_WATCH,
     interactive_watch},
    {"list", "", "print the rooms", FLAGS_LISTING, listing_rooms},
    {"games", "", "print the games and their options", FLAGS_LISTING, listing_games},
    {"scores", "GAME", "print a leaderboard", FLAGS_LISTING | FLAGS_BOARD | FLAGS_RULES,
     listing_scores},
    {"standings", "[ROOM]", "print a cup's standings", FLAGS_LISTING, listing_standings},
    {"runs", "[GAME]", "print your own runs", FLAGS_LISTING, listing_runs},
    {"replay", "RUN|FILE", "watch a run, or a replay file", FLAGS_PLAYS | FLAGS_REPLAY_FILE,
     interactive_replay},
    {"save", "RUN FILE", "download a replay, a .gif or an asciinema .cast", FLAGS_WRITES_FILE,
     download_run},
    {"code", "[CODE]", "print your code, or be the person who has that one", FLAGS_CODE,
     code_command},
    {0},
};

/* A word that is no command is taken for a host, so an unknown host may be a mistyped command. */
static int explain_unknown_host(const char *word, Problem *problem)
{
    const char *near = arguments_near_command(commands, word);
    if (near)
        problem_set(problem, "there is no command or host '%s'; did you mean '%s'?", word, near);
    else
        problem_set(problem, "there is no command or host '%s'; see 'arcade --help'", word);
    return near ? EXIT_USAGE : EXIT_FAILURE;
}

static int run_command(const Arguments *arguments, Problem *problem)
{
    Target target;
    if (!arguments_target(arguments, &target, problem))
        return EXIT_USAGE;
    uv_loop_t *loop = uv_default_loop();
    ClientState *client = must_alloc(sizeof *client);
    int status = EXIT_FAILURE;
    bool visiting = kiosk_login_find_address(&target) && arguments->command->flags & FLAGS_PLAYS &&
                    isatty(STDIN_FILENO);
    bool opened = (visiting && !target.name ? kiosk_login_open
                                            : client_state_open)(client, loop, &target, problem);
    if (opened)
        status = arguments->command->run(client, arguments, problem);
    else if (!visiting && !client->reconnect.link.candidates && arguments->command == commands &&
             arguments->operand)
        status = explain_unknown_host(arguments->operand, problem);
    if (visiting && opened && isatty(STDIN_FILENO))
        kiosk_login_say_goodbye(client);
    client_state_close(client);
    free(client);
    uv_loop_close(loop);
    return status;
}

static int run(char *const words[], Problem *problem)
{
    Arguments arguments;
    if (!arguments_parse(commands, words, &arguments, problem) ||
        (arguments.kiosk && !kiosk_enter(commands, &arguments, problem)))
        return EXIT_USAGE;
    if (!arguments.help && !arguments.version)
        return settings_load(&arguments.settings, problem) ? run_command(&arguments, problem)
                                                           : EXIT_USAGE;
    Buffer text = {0};
    if (arguments.help)
        arguments_add_help(&text, commands);
    else
        buffer_add_text(&text, "arcade " ARCADE_VERSION "\n");
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
    return EXIT_SUCCESS;
}

int main(int count, char *words[])
{
    signal(SIGPIPE, SIG_IGN);
    Problem problem = {0};
    int status = run(words + (count > 0), &problem);
    if (status == EXIT_SUCCESS && fflush(stdout) != 0 && errno != EPIPE) {
        problem_set(&problem, "can't write the output: %s", strerror(errno));
        status = EXIT_FAILURE;
    }
    if (status != EXIT_SUCCESS) {
        Buffer line = {0};
        utf8_add_escaped(&line, problem.text);
        fprintf(stderr, "arcade: %s\n", buffer_text(&line));
        buffer_free(&line);
    }
    return status;
}
