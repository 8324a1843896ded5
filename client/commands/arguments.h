/* The command line, checked as far as it can be without a server. */
#pragma once

#include "client/commands/settings.h"
#include "client/link/client_state.h"

enum { MAX_GAME_OPTIONS = 32, EXIT_USAGE = 2 };

/* A flag is in one group or several, and each command says which groups it takes. */
enum {
    FLAGS_COMMON = 0,
    FLAGS_NEW_ROOM = 1,
    FLAGS_LISTING = 2,
    FLAGS_BOARD = 4,
    FLAGS_REPLAY_FILE = 8, /* the operand may be a file, which then is the server */
    FLAGS_WRITES_FILE = 16,
    FLAGS_RULES = 32,
    FLAGS_CODE = 64,   /* no flags: the operand is a code to say hello with */
    FLAGS_PLAYS = 128, /* no flags: it takes over the terminal */
    FLAGS_WATCH = 256,
    FLAGS_CUP = 512, /* and the operands are any number of games */
};

typedef struct Arguments Arguments;

typedef struct {
    const char *name;    /* "" for the command that runs when none is named */
    const char *operand; /* as --help shows it, in brackets if it is optional; or two; or "" */
    const char *summary;
    unsigned flags;
    /* Returns the exit code, with a problem unless that is 0. */
    int (*run)(ClientState *client, const Arguments *arguments, Problem *problem);
} Command;

/* Its strings point into the command line, and are NULL if not given. */
struct Arguments {
    const Command *command;
    const char *operand, *second_operand;
    const char *server, *name;
    bool help, version, ascii, kiosk, json, all, daily, private, no_final, bots;
    const char *room, *control, *autopilot, *rotate, *follow, *seed, *board, *day;
    int seats, rules, first_to, vote_ms; /* or 0 */
    int seconds, rounds;                 /* or 0 */
    int from_ms, to_ms;                  /* or 0 */
    bool has_from;                       /* even one of 0 */
    bool still;                          /* a replay stands still at `tick` */
    int tick;
    const char *options[MAX_GAME_OPTIONS]; /* NAME=VALUE */
    int option_count;
    const char *games[MAX_CUP_ROUNDS];
    int game_count;
    Settings settings; /* the defaults, until the caller loads them */
};

/* `words` follow the program's name, and end with NULL. `commands` begin with the unnamed one, and
 * end with a NULL name. */
bool arguments_parse(const Command commands[], char *const words[], Arguments *arguments,
                     Problem *problem);
/* Which server to use, and under what name, from the arguments, environment and settings. */
bool arguments_target(const Arguments *arguments, Target *target, Problem *problem);
/* The command that `word` may be a slip for, or NULL. */
const char *arguments_near_command(const Command commands[], const char *word);
void arguments_add_help(Buffer *out, const Command commands[]);
