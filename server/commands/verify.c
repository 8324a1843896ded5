/* Plays replay files through, and prints how each ends. */
#include "common/utf8.h"
#include "server/commands/commands.h"
#include "server/commands/replay_file.h"

#include <stdlib.h>

static void report(const char *path, const Timeline *timeline)
{
    GameOutcome outcome = timeline_final_outcome(timeline);
    Buffer line = {0};
    utf8_add_escaped(&line, path);
    buffer_printf(&line, ": ok: %s, %s after %d %s, score%s", timeline->setup.game->id,
                  outcome.status == GAME_PLAYING ? "unfinished"
                                                 : status_names[outcome_status(&outcome)],
                  timeline->length, timeline_hz(timeline) ? "ticks" : "moves",
                  timeline->setup.seats > 1 ? "s" : "");
    for (int seat = 0; seat < timeline->setup.seats; seat++)
        buffer_printf(&line, " %d", outcome.scores[seat]);
    puts(line.bytes);
    fflush(stdout);
    buffer_free(&line);
}

int command_verify(const Config *config)
{
    int status = EXIT_SUCCESS;
    for (int i = 0; i < config->operand_count; i++) {
        Replay replay;
        Problem problem;
        if (replay_file_load(config->operands[i], &replay, &problem)) {
            report(config->operands[i], &replay.timeline);
            timeline_free(&replay.timeline);
        } else {
            status = command_fail(&problem, EXIT_FAILURE);
        }
    }
    return status;
}
