/* Prints a replay file as a cast. */
#include "server/commands/commands.h"
#include "server/commands/replay_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS_AT_A_TIME = 100 };

static bool print_cast(const Replay *replay, CastRange range, Problem *problem)
{
    CastWriter writer = {0};
    Buffer text = {0};
    bool good =
        cast_writer_begin(&writer, &replay->timeline, &replay->label, range, &text, problem);
    while (good && !writer.finished && cast_writer_add(&writer, TICKS_AT_A_TIME, &text)) {
        fputs(buffer_text(&text), stdout);
        buffer_truncate(&text, 0);
    }
    cast_writer_free(&writer);
    buffer_free(&text);
    return good;
}

int command_cast(const Config *config)
{
    Replay replay;
    Problem problem;
    if (!replay_file_load(config->operands[0], &replay, &problem))
        return command_fail(&problem, EXIT_FAILURE);
    bool printed = print_cast(&replay, config->range, &problem);
    timeline_free(&replay.timeline);
    if (!printed)
        return command_fail(&problem, EXIT_USAGE);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return EXIT_SUCCESS;
    problem_set(&problem, "can't write the cast: %s", strerror(errno));
    return command_fail(&problem, EXIT_FAILURE);
}
