#include "server/tables/ranking.h"

#include "server/games/options.h"

/* Several seats are all that sets it apart, and people played them all. */
static bool is_team_effort(const Run *run, const Settings *settings)
{
    const Setup *setup = &run->timeline.setup;
    return settings_is_party(settings) && setup_is_cooperative(setup) && setup->seats > 1 &&
           run->marks == MARK_CUSTOM && !run->seed_chosen &&
           options_are_default(setup->game, &setup->options);
}

static const char *why_custom(const Run *run)
{
    const Setup *setup = &run->timeline.setup;
    if (run->ghost_id[0])
        return "it is a race, on its ghost's seed";
    if (setup->seats > 1)
        return "it has several seats";
    return options_are_default(setup->game, &setup->options) ? "it has a chosen seed"
                                                             : "it has its own options";
}

Ranking ranking_of(const Run *run, const Settings *settings)
{
    static const char *const rewindings[] = {
        [REWOUND_BY_GOING_BACK] = "it was rewound",
        [REWOUND_BY_FORKING] = "it was taken over from another game",
        [REWOUND_BY_REPEATING] = "its seed was played before",
        [REWOUND_BY_COPYING] = "it is a second copy of an unfinished game",
        [REWOUND_BY_LOOKING] = "its player saw more of its seed, as in a fork",
        [REWOUND_BY_SPENDING] = "this daily seed was played or watched before",
    };
    if (settings->kind == ROOM_CUP)
        return (Ranking){NO_BOARD, "it was played in a cup"};
    if (settings->kind != ROOM_GAME)
        return (Ranking){NO_BOARD, "nobody played it here"};
    if (settings->private)
        return (Ranking){NO_BOARD, "its room is private"};
    if (run->timeline.setup.game->low_score_wins && run_outcome(run).status == GAME_LOST)
        return (Ranking){NO_BOARD, "it wasn't solved"};
    if (run->marks & MARK_SLOWED)
        return (Ranking){NO_BOARD, "the server couldn't keep up, so it ran slowly"};
    if (is_team_effort(run, settings))
        return (Ranking){BOARD_TEAM, NULL};
    if (run->marks & MARK_CUSTOM)
        return (Ranking){NO_BOARD, why_custom(run)};
    if (run->marks & MARK_HINTED)
        return (Ranking){NO_BOARD, "it took a hint"};
    if (run->marks & MARK_BOT)
        return (Ranking){BOARD_BOT, "a bot or the autopilot played, or it wasn't on a timer"};
    if (run->marks & MARK_REWOUND)
        return (Ranking){BOARD_REWOUND, rewindings[run->rewinding]};
    if (run->marks & MARK_CROWD)
        return (Ranking){BOARD_CROWD, "several people steered"};
    return (Ranking){run->marks & MARK_DAILY ? BOARD_DAILY : BOARD_SOLO, NULL};
}

bool ranking_is_at_stake(const Run *run, const Settings *settings)
{
    int board = ranking_of(run, settings).board;
    return board != NO_BOARD && board != BOARD_BOT && board != BOARD_REWOUND;
}

bool ranking_is_for_one(const Run *run, const Settings *settings)
{
    return settings->kind == ROOM_GAME && !settings->private && settings->clock == CLOCK_TIMER &&
           !(run->marks & MARK_CUSTOM);
}
