#include "client/commands/arguments.h"

#include "client/link/files.h"
#include "client/link/run_file.h"
#include "client/link/spelling.h"
#include "common/utf8.h"
#include "proto/validate.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMN = 26, FLAG_SIZE = 64, LAST_PORT = 65535 };

typedef struct {
    const char *name, *alias;
    const char *value; /* as --help shows it; NULL for a switch */
    const char *help;
    unsigned group;
    size_t field; /* the offset of its bool or its string, unless it has `take` */
    bool (*check)(const char *value, Problem *problem);
    bool (*take)(Arguments *arguments, const char *value, Problem *problem);
} Flag;

static bool check_control(const char *value, Problem *problem)
{
    return protocol_find_word(control_names, value) >= 0 ||
           problem_set(problem, "--control must be shared, vote or seats, not '%s'", value);
}

static bool check_autopilot(const char *value, Problem *problem)
{
    return protocol_find_word(skill_names, value) >= 0 ||
           problem_set(problem, "--autopilot must be easy, normal or hard, not '%s'", value);
}

static bool check_board(const char *value, Problem *problem)
{
    return protocol_find_word(board_names, value) >= 0 ||
           problem_set(problem,
                       "--board must be solo, daily, crowd, bot, rewound or team, not '%s'", value);
}

static bool check_rotate(const char *value, Problem *problem)
{
    return protocol_find_word(rotation_names, value) >= 0 ||
           problem_set(problem, "--rotate must be losers, all or none, not '%s'", value);
}

static bool take_number(const char *flag, const char *value, int low, int high, int *number,
                        Problem *problem)
{
    return parse_int(value, low, high, number) ||
           problem_set(problem, "%s must be a number from %d to %d, not '%s'", flag, low, high,
                       value);
}

static bool take_seats(Arguments *arguments, const char *value, Problem *problem)
{
    return take_number("--seats", value, 1, MAX_SEATS, &arguments->seats, problem);
}

static bool take_first_to(Arguments *arguments, const char *value, Problem *problem)
{
    return take_number("--first-to", value, 1, MAX_FIRST_TO, &arguments->first_to, problem);
}

static bool take_vote(Arguments *arguments, const char *value, Problem *problem)
{
    int seconds = 0;
    bool good = parse_int(value, 1, MAX_VOTE_MS / 1000, &seconds);
    arguments->vote_ms = seconds * 1000;
    return good || problem_set(problem, "--vote must be 1 to %d seconds, not '%s'",
                               MAX_VOTE_MS / 1000, value);
}

static bool take_seconds(Arguments *arguments, const char *value, Problem *problem)
{
    return take_number("--seconds", value, MIN_CUP_SECONDS, MAX_CUP_SECONDS, &arguments->seconds,
                       problem);
}

static bool take_rounds(Arguments *arguments, const char *value, Problem *problem)
{
    return take_number("--rounds", value, 1, MAX_CUP_ROUNDS, &arguments->rounds, problem);
}

static bool take_rules(Arguments *arguments, const char *value, Problem *problem)
{
    return parse_int(value, 1, INT_MAX, &arguments->rules) ||
           problem_set(problem, "--rules must be a version's number, from 1, not '%s'", value);
}

static bool take_at(Arguments *arguments, const char *value, Problem *problem)
{
    return parse_time("--at", value, &arguments->from_ms, problem);
}

static bool take_tick(Arguments *arguments, const char *value, Problem *problem)
{
    arguments->still = true;
    return take_number("--tick", value, 0, MAX_RUN_TICKS, &arguments->tick, problem);
}

static bool take_from(Arguments *arguments, const char *value, Problem *problem)
{
    arguments->has_from = true;
    return parse_time("--from", value, &arguments->from_ms, problem);
}

static bool take_to(Arguments *arguments, const char *value, Problem *problem)
{
    return parse_time("--to", value, &arguments->to_ms, problem) &&
           (arguments->to_ms > 0 || problem_set(problem, "--to must be later than the start"));
}

static bool take_option(Arguments *arguments, const char *value, Problem *problem)
{
    if (!strchr(value, '=') || !utf8_valid(value, strlen(value)))
        return problem_set(problem, "-o takes OPTION=VALUE, not '%s'; 'arcade games' lists them",
                           value);
    if (arguments->option_count == MAX_GAME_OPTIONS)
        return problem_set(problem, "-o can be given at most %d times", MAX_GAME_OPTIONS);
    arguments->options[arguments->option_count++] = value;
    return true;
}

#define FIELD(name) .field = offsetof(Arguments, name)

static const Flag flags[] = {
    {"--server", NULL, "HOST[:PORT]", "the server to use; also ARCADE_SERVER", FIELD(server)},
    {"--name", NULL, "NAME", "what others call you", FIELD(name), .check = validate_name},
    {"--ascii", NULL, NULL, "draw with ASCII only", FIELD(ascii)},
    {"--kiosk", NULL, NULL, "for guests: no other server, files or suspending", FIELD(kiosk)},
    {"--help", "-h", NULL, "show this", FIELD(help)},
    {"--version", NULL, NULL, "show the version", FIELD(version)},
    {"--room", NULL, "NAME", "name the room", FLAGS_NEW_ROOM | FLAGS_CUP, FIELD(room),
     .check = validate_room_name},
    {"--seats", NULL, "N", "seats for several players", FLAGS_NEW_ROOM, .take = take_seats},
    {"--control", NULL, "MODE", "for further players: shared, vote or seats", FLAGS_NEW_ROOM,
     FIELD(control), .check = check_control},
    {"--autopilot", NULL, "SKILL", "for free seats: easy, normal or hard", FLAGS_NEW_ROOM,
     FIELD(autopilot), .check = check_autopilot},
    {"--first-to", NULL, "N", "the wins that take a match", FLAGS_NEW_ROOM, .take = take_first_to},
    {"--rotate", NULL, "WHO", "who gives way to the queue: losers, all or none", FLAGS_NEW_ROOM,
     FIELD(rotate), .check = check_rotate},
    {"--vote", NULL, "SECONDS", "steer by votes that take this long", FLAGS_NEW_ROOM,
     .take = take_vote},
    {"--seed", NULL, "SEED", "the same seed gives the same game", FLAGS_NEW_ROOM, FIELD(seed),
     .check = validate_seed},
    {"--daily", NULL, NULL, "today's challenge: one seed for everyone", FLAGS_NEW_ROOM,
     FIELD(daily)},
    {"--private", NULL, NULL, "keep the room off lists and leaderboards",
     FLAGS_NEW_ROOM | FLAGS_CUP, FIELD(private)},
    {"--option", "-o", "OPTION=VALUE", "set one of the game's options", FLAGS_NEW_ROOM,
     .take = take_option},
    {"--seconds", NULL, "N", "how long a round lasts", FLAGS_CUP, .take = take_seconds},
    {"--rounds", NULL, "N", "play the games in turn until there are N", FLAGS_CUP,
     .take = take_rounds},
    {"--no-final", NULL, NULL, "the points decide, without a final", FLAGS_CUP, FIELD(no_final)},
    {"--bots", NULL, NULL, "each board at its bot's pace, while you watch", FLAGS_CUP, FIELD(bots)},
    {"--rules", NULL, "N", "an earlier version of the game's rules", FLAGS_RULES,
     .take = take_rules},
    {"--follow", NULL, "NAME", "go wherever that person plays in public", FLAGS_WATCH,
     FIELD(follow), .check = validate_name},
    {"--at", NULL, "TIME", "begin there: seconds, or M:SS", FLAGS_REPLAY_FILE, .take = take_at},
    {"--tick", NULL, "N", "stand still at exactly that tick", FLAGS_REPLAY_FILE, .take = take_tick},
    {"--from", NULL, "TIME", "where a .gif or .cast begins: seconds, or M:SS", FLAGS_WRITES_FILE,
     .take = take_from},
    {"--to", NULL, "TIME", "where it ends", FLAGS_WRITES_FILE, .take = take_to},
    {"--json", NULL, NULL, "print JSON instead of a table", FLAGS_LISTING, FIELD(json)},
    {"--board", NULL, "BOARD", "solo, daily, crowd, bot, rewound or team", FLAGS_BOARD,
     FIELD(board), .check = check_board},
    {"--all", NULL, NULL, "every run, not only each person's best", FLAGS_BOARD, FIELD(all)},
    {"--day", NULL, "YYYY-MM-DD", "that day's daily board", FLAGS_BOARD, FIELD(day),
     .check = validate_day},
};

/* Takes --name, --name=VALUE, -n and -nVALUE. `value` is NULL unless it is in the word. */
static const Flag *find_flag(const char *word, const char **value, Problem *problem)
{
    bool is_long = word[1] == '-';
    size_t size = is_long ? strcspn(word, "=") : 2;
    *value = word[size] ? word + size + is_long : NULL;
    char name[FLAG_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)size, word);
    Spelling spelling = {.typed = is_long ? name : word};
    for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        if (strcmp(name, flag->name) == 0 || (flag->alias && strcmp(name, flag->alias) == 0))
            return flag;
        spelling_consider(&spelling, flag->name);
    }
    if (spelling.nearest)
        problem_set(problem, "unknown option '%s'; did you mean %s?", word, spelling.nearest);
    else
        problem_set(problem, "unknown option '%s'; see 'arcade --help'", word);
    return NULL;
}

static bool take_flag(const Flag *flag, const char *value, Arguments *arguments, Problem *problem)
{
    char *field = (char *)arguments + flag->field;
    if (!flag->value) {
        *(bool *)field = true;
        return !value || problem_set(problem, "%s takes no value", flag->name);
    }
    if (!value)
        return problem_set(problem, "%s needs a value: %s %s", flag->name, flag->name, flag->value);
    if (flag->take)
        return flag->take(arguments, value, problem);
    memcpy(field, &value, sizeof value);
    return !flag->check || flag->check(value, problem);
}

const char *arguments_near_command(const Command commands[], const char *word)
{
    Spelling spelling = {.typed = word};
    for (const Command *command = commands + 1; command->name; command++)
        spelling_consider(&spelling, command->name);
    return spelling.nearest;
}

static bool lacks_second_operand(const Arguments *arguments)
{
    return strchr(arguments->command->operand, ' ') && !arguments->second_operand;
}

static bool take_game(const char *word, Arguments *arguments, Problem *problem)
{
    if (arguments->game_count == MAX_CUP_ROUNDS)
        return problem_set(problem, "a cup has at most %d rounds", MAX_CUP_ROUNDS);
    arguments->games[arguments->game_count++] = word;
    return true;
}

static bool take_word(const Command commands[], const char *word, Arguments *arguments,
                      Problem *problem)
{
    bool unnamed = arguments->command == commands;
    for (const Command *named = commands + 1; unnamed && !arguments->operand && named->name;
         named++) {
        if (strcmp(word, named->name) == 0) {
            arguments->command = named;
            return true;
        }
    }
    if (arguments->command->flags & FLAGS_CUP)
        return take_game(word, arguments, problem);
    if (!arguments->operand && arguments->command->operand[0]) {
        arguments->operand = word;
        return true;
    }
    if (lacks_second_operand(arguments)) {
        arguments->second_operand = word;
        return true;
    }
    if (!unnamed || !arguments->operand)
        return problem_set(problem, "'%s' is one word too many; see 'arcade --help'", word);
    const char *near = arguments_near_command(commands, arguments->operand);
    if (near)
        return problem_set(problem, "unknown command '%s'; did you mean '%s'?", arguments->operand,
                           near);
    return problem_set(problem, "unknown command '%s'; see 'arcade --help'", arguments->operand);
}

static bool check_fit(const Arguments *arguments, const bool given[], Problem *problem)
{
    const Command *command = arguments->command;
    for (int i = 0; i < COUNT_OF(flags); i++)
        if (given[i] && flags[i].group && !(flags[i].group & command->flags))
            return problem_set(problem, "%s doesn't go with 'arcade%s%s'; see 'arcade --help'",
                               flags[i].name, command->name[0] ? " " : "", command->name);
    if (arguments->daily && arguments->seed)
        return problem_set(problem, "--daily has its own seed, so it doesn't go with --seed");
    if (arguments->follow && arguments->operand)
        return problem_set(problem, "--follow finds the room itself, so it doesn't go with one");
    if (arguments->vote_ms && arguments->control && strcmp(arguments->control, "vote") != 0)
        return problem_set(problem, "--vote doesn't go with --control %s", arguments->control);
    if (arguments->private && arguments->room)
        return problem_set(problem,
                           "the server names a private room, so --private doesn't go with --room");
    if (arguments->rounds && arguments->rounds < arguments->game_count)
        return problem_set(problem, "--rounds %d is too few for the %d games named",
                           arguments->rounds, arguments->game_count);
    if (arguments->day && arguments->board && strcmp(arguments->board, "daily") != 0)
        return problem_set(problem, "--day goes only with the daily board");
    bool lacks_operand = !arguments->operand && command->operand[0] && command->operand[0] != '[';
    if (lacks_operand || lacks_second_operand(arguments))
        return problem_set(problem, "usage: arcade %s %s; see 'arcade --help'", command->name,
                           command->operand);
    return !(command->flags & FLAGS_WRITES_FILE) ||
           run_file_format(arguments->second_operand, problem);
}

bool arguments_parse(const Command commands[], char *const words[], Arguments *arguments,
                     Problem *problem)
{
    *arguments = (Arguments){.command = commands};
    bool given[COUNT_OF(flags)] = {0};
    bool flags_ended = false;
    while (*words) {
        const char *word = *words++;
        if (flags_ended || word[0] != '-' || !word[1]) {
            if (!take_word(commands, word, arguments, problem))
                return false;
        } else if (strcmp(word, "--") == 0) {
            flags_ended = true;
        } else {
            const char *value;
            const Flag *flag = find_flag(word, &value, problem);
            if (flag && flag->value && !value && *words)
                value = *words++;
            if (!flag || !take_flag(flag, value, arguments, problem))
                return false;
            given[flag - flags] = true;
        }
    }
    return arguments->help || arguments->version || check_fit(arguments, given, problem);
}

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

bool arguments_target(const Arguments *arguments, Target *target, Problem *problem)
{
    const char *host = arguments->command->name[0] ? NULL : arguments->operand;
    if (host && arguments->server)
        return problem_set(problem,
                           "'%s' isn't a command, and --server already names the server; "
                           "see 'arcade --help'",
                           host);
    const char *server = host                ? host
                         : arguments->server ? arguments->server
                                             : variable("ARCADE_SERVER");
    const Settings *settings = &arguments->settings;
    if (!server && settings->server[0])
        server = settings->server;
    *target = (Target){{"127.0.0.1", DEFAULT_PORT},
                       .local = !server,
                       .kiosk = arguments->kiosk,
                       .name = arguments->name,
                       .password = variable("ARCADE_PASSWORD")};
    if (arguments->command->flags & FLAGS_CODE)
        target->code = arguments->operand;
    if (!target->name && settings->name[0])
        target->name = settings->name;
    const char *login = arguments->kiosk ? NULL : variable("USER");
    if (login && validate_name(login, &(Problem){0}))
        target->login = login;
    if (arguments->command->flags & FLAGS_REPLAY_FILE && files_is_path(arguments->operand)) {
        *target =
            (Target){.name = target->name, .login = target->login, .file = arguments->operand};
        return true;
    }
    if (server)
        return target_read_server(target, server, problem);
    const char *port = variable("ARCADE_LOCAL_PORT");
    return !port || parse_int(port, 1, LAST_PORT, &target->address.port) ||
           problem_set(problem, "ARCADE_LOCAL_PORT must be a number from 1 to %d", LAST_PORT);
}

static void add_flags(Buffer *out, const char *heading, unsigned group)
{
    buffer_printf(out, "\n%s:\n", heading);
    for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        char usage[FLAG_SIZE];
        snprintf(usage, sizeof usage, "%s%s%s %s", flag->alias ? flag->alias : "",
                 flag->alias ? ", " : "", flag->name, flag->value ? flag->value : "");
        if (flag->group == group)
            buffer_printf(out, "  %-*s %s\n", HELP_COLUMN, usage, flag->help);
    }
}

void arguments_add_help(Buffer *out, const Command commands[])
{
    buffer_add_text(out, "Play, watch and share games in a terminal.\n\nUsage:\n");
    for (const Command *command = commands; command->name; command++) {
        char usage[FLAG_SIZE];
        snprintf(usage, sizeof usage, "arcade %s%s%s", command->name, command->name[0] ? " " : "",
                 command->operand);
        buffer_printf(out, "  %-*s %s\n", HELP_COLUMN, usage, command->summary);
    }
    add_flags(out, "Options", FLAGS_COMMON);
    add_flags(out, "Options of play", FLAGS_NEW_ROOM);
    add_flags(out, "Options of cup", FLAGS_CUP);
    add_flags(out, "Options of play and cup", FLAGS_NEW_ROOM | FLAGS_CUP);
    add_flags(out, "Options of watch", FLAGS_WATCH);
    add_flags(out, "Options of replay", FLAGS_REPLAY_FILE);
    add_flags(out, "Options of save", FLAGS_WRITES_FILE);
    add_flags(out, "Options of play and scores", FLAGS_RULES);
    add_flags(out, "Options of list, games, runs, scores and standings", FLAGS_LISTING);
    add_flags(out, "Options of scores", FLAGS_BOARD);
    buffer_add_text(out,
                    "\nWith no server named and none running, one is started for you.\n"
                    "In a game, press ? for its keys.\n"
                    "Settings are in ~/.config/arcade/settings.conf, or under XDG_CONFIG_HOME.\n");
}
