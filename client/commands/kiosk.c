#include "client/commands/kiosk.h"

#include "client/link/files.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { MAX_WORDS = 32, MAX_COMMAND_BYTES = 1024 };

/* The words are cut at spaces, and no shell ever sees them. */
static bool take_ssh_command(const Command commands[], const char *line, Arguments *arguments,
                             Problem *problem)
{
    static char text[MAX_COMMAND_BYTES]; /* the arguments point into it */
    char *words[MAX_WORDS + 1] = {0};
    bool fits = (size_t)snprintf(text, sizeof text, "%s", line) < sizeof text;
    char *rest = NULL;
    for (int i = 0; i <= MAX_WORDS; i++)
        words[i] = strtok_r(i ? NULL : text, " ", &rest);
    if (!fits || words[MAX_WORDS])
        return problem_set(problem, "that command is too long");

    Arguments host = *arguments;
    bool names_us = words[0] && strcmp(words[0], "arcade") == 0;
    if (!arguments_parse(commands, words + names_us, arguments, problem))
        return false;
    if (arguments->server)
        return problem_set(problem, "a guest can't choose the server");
    arguments->server = host.server;
    arguments->ascii |= host.ascii;
    arguments->kiosk = true;
    return true;
}

bool kiosk_enter(const Command commands[], Arguments *arguments, Problem *problem)
{
    files_seal();
    signal(SIGTSTP, SIG_IGN);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    const char *line = getenv("SSH_ORIGINAL_COMMAND");
    if (line && !take_ssh_command(commands, line, arguments, problem))
        return false;
    const Command *command = arguments->command;
    if (!arguments->operand)
        return true;
    if (command == commands)
        return problem_set(problem, "'%s' is no command, and a guest can't choose the server",
                           arguments->operand);
    bool names_file = command->flags & FLAGS_WRITES_FILE ||
                      (command->flags & FLAGS_REPLAY_FILE && files_is_path(arguments->operand));
    return !names_file || problem_set(problem, "a guest can't read or write files");
}
