#include "tests/sim/random_requests.h"

#include "server/games/list.h"
#include "server/games/options.h"

#include <stdio.h>
#include <string.h>

/* Where visitors gather. */
#define STAGE "stage"

enum { LONGEST_BURST = 30 };

static void add_word(World *world, cJSON *request, const char *name, const char *const words[])
{
    int count = 1;
    while (words[count])
        count++;
    json_add_text(request, name, words[rng_below(&world->rng, count)]);
}

static const Game *any_game(World *world)
{
    if (world->plan.party || world->plan.ranked)
        return games_find("snake");
    const Game *newest = games_at(rng_below(&world->rng, games_count()));
    return games_find_rules(newest->id, rng_between(&world->rng, 1, newest->rules));
}

static void add_options(World *world, const Game *game, cJSON *options)
{
    for (int i = 0; i < game_option_count(game); i++) {
        const GameOption *option = &game->options[i];
        if (!world_one_in(world, 8))
            continue;
        if (option->type == OPTION_BOOL)
            cJSON_AddTrueToObject(options, option->name);
        else if (option->type == OPTION_INT) /* small boards make for short games */
            json_add_int(options, option->name, option->min);
    }
}

static void fill_room_plan(World *world, cJSON *request)
{
    static const char *const names[] = {"red", "RED", "green", STAGE, NULL};
    if (world_one_in(world, 2) && !json_get(request, "room"))
        add_word(world, request, "room", names);
    add_word(world, request, "control", control_names);
    json_add_text(
        request, "clock",
        clock_names[world_one_in(world, 4) ? rng_between(&world->rng, CLOCK_LOCKSTEP, CLOCK_TURNS)
                                           : CLOCK_TIMER]);
}

static void add_format(World *world, cJSON *request)
{
    if (world_one_in(world, 2))
        return;
    json_add_int(request, "first_to", rng_below(&world->rng, 3));
    add_word(world, request, "rotate", rotation_names);
    json_add_int(request, "countdown", rng_below(&world->rng, 3));
    cJSON_AddBoolToObject(request, "locked", world_one_in(world, 4));
    json_add_int(request, "vote_ms", 700L * rng_below(&world->rng, 3));
}

/* A game for a board, or else a look at someone's seed. */
static void fill_ranked(World *world, cJSON *request)
{
    static const char *const days[] = {"2024-12-31", "2025-01-01", NULL};
    const char *seed = json_text(world_anyone(world)->visit.room, "seed", NULL);
    json_add_text(request, "game", "snake");
    if (seed && world_one_in(world, 4)) {
        json_add_text(request, "seed", seed);
        add_word(world, request, "role", role_names);
    } else if (world_one_in(world, 4)) {
        cJSON_AddTrueToObject(request, "daily");
        add_word(world, request, "day", days);
    }
}

static bool wants_cup(World *world)
{
    return !world->plan.party && !world->plan.ranked && world_one_in(world, 12) != world->plan.cups;
}

static void add_cup(World *world, cJSON *request)
{
    cJSON *cup = cJSON_AddObjectToObject(request, "cup");
    cJSON *games = cJSON_AddArrayToObject(cup, "games");
    for (int rounds = rng_between(&world->rng, 1, 2); rounds > 0; rounds--)
        cJSON_AddItemToArray(games, cJSON_CreateString(any_game(world)->id));
    json_add_int(cup, "seconds", rng_between(&world->rng, MIN_CUP_SECONDS, 5));
    cJSON_AddBoolToObject(cup, "final", !world_one_in(world, 3));
    json_add_int(request, "countdown", rng_below(&world->rng, 2));
}

static void fill_create(World *world, const Visitor *visitor, cJSON *request)
{
    (void)visitor;
    if (world->plan.ranked) {
        fill_ranked(world, request);
        return;
    }
    if (wants_cup(world)) {
        add_cup(world, request);
        fill_room_plan(world, request);
        return;
    }
    const Game *game = any_game(world);
    json_add_text(request, "game", game->id);
    json_add_int(request, "rules", game->rules);
    add_word(world, request, "autopilot", skill_names);
    json_add_int(request, "seats", rng_between(&world->rng, 1, game->max_seats));
    add_options(world, game, cJSON_AddObjectToObject(request, "options"));
    cJSON_AddBoolToObject(request, "private", !json_get(request, "room") && world_one_in(world, 8));
    cJSON_AddBoolToObject(request, "daily", world_one_in(world, 8));
    json_add_text(request, "role", role_names[!world_one_in(world, 5)]);
    add_word(world, request, "view", view_names);
    fill_room_plan(world, request);
    add_format(world, request);
    if (!world->plan.party)
        return;
    cJSON_AddTrueToObject(request, "party");
    cJSON_ReplaceItemInObject(request, "seats", json_new_int(2));
    cJSON_ReplaceItemInObject(request, "clock", cJSON_CreateString("lockstep"));
}

static void fill_rename(World *world, const Visitor *visitor, cJSON *request)
{
    static const char *const names[] = {"guest", "ada", "ADA", "аda", "v0", "autopilot", NULL};
    (void)visitor;
    add_word(world, request, "name", names);
}

static void fill_fork(World *world, const Visitor *visitor, cJSON *request)
{
    (void)visitor;
    fill_room_plan(world, request);
}

/* A friend's room, a demo, or their own with another role or view. */
static void fill_join(World *world, const Visitor *visitor, cJSON *request)
{
    char demo[ROOM_NAME_SIZE];
    snprintf(demo, sizeof demo, "demo-%s", any_game(world)->id);
    const Visitor *host = world_one_in(world, 3) ? visitor : world_anyone(world);
    json_add_text(request, "room", json_text(host->visit.room, "room", demo));
    add_word(world, request, "role", role_names);
    cJSON_AddBoolToObject(request, world_one_in(world, 2) ? "queue" : "queue_if_full",
                          world_one_in(world, 2));
    add_word(world, request, "view", view_names);
}

static void fill_key(World *world, const Visitor *visitor, cJSON *request)
{
    const Game *game = games_find(json_text(visitor->visit.room, "game", games_at(0)->id));
    int action = rng_below(&world->rng, game_action_count(game));
    json_add_text(request, "key", game->actions[action].keys[0]);
    add_word(world, request, "event", key_event_names);
    if (!world_one_in(world, 4))
        json_add_int(request, "tick", visitor->visit.frame.info.tick);
}

/* What it claims has nothing to do with how late its keys really are. */
static void fill_ping(World *world, const Visitor *visitor, cJSON *request)
{
    (void)visitor;
    json_add_int(request, "round_trip_ms",
                 world_one_in(world, 4) ? 0 : rng_below(&world->rng, 400));
}

static void fill_click(World *world, const Visitor *visitor, cJSON *request)
{
    const Canvas *canvas = &visitor->visit.frame.canvas;
    json_add_int(request, "x", rng_below(&world->rng, canvas->width + 2));
    json_add_int(request, "y", rng_below(&world->rng, canvas->height + 2));
}

static void fill_move(World *world, const Visitor *visitor, cJSON *request)
{
    static const char *const keys[] = {"up", "left", "space"};
    json_add_int(request, "tick", visitor->visit.frame.info.tick);
    cJSON_AddItemToObject(
        request, "keys",
        cJSON_CreateStringArray(keys, rng_between(&world->rng, 1, COUNT_OF(keys))));
}

static void fill_step(World *world, const Visitor *visitor, cJSON *request)
{
    (void)visitor;
    int most = world->plan.party || world_one_in(world, 10) ? MAX_STEP_TICKS : 10;
    json_add_int(request, "ticks", rng_between(&world->rng, 1, most));
}

/* As a plain number, so that the visitor can read it back. */
static void fill_seek(World *world, const Visitor *visitor, cJSON *request)
{
    int past_the_end = visitor->visit.frame.info.length + 5;
    cJSON_AddNumberToObject(request, "tick", rng_below(&world->rng, past_the_end));
}

static void fill_playback(World *world, const Visitor *visitor, cJSON *request)
{
    (void)visitor;
    cJSON_AddNumberToObject(request, "speed", rng_below(&world->rng, 35) / 4.0);
    cJSON_AddBoolToObject(request, "again", world_one_in(world, 3));
}

static void fill_restart(World *world, const Visitor *visitor, cJSON *request)
{
    (void)visitor;
    cJSON_AddBoolToObject(request, "fresh", world_one_in(world, 2));
    cJSON_AddBoolToObject(request, "start", world_one_in(world, 2));
}

static void fill_configure(World *world, const Visitor *visitor, cJSON *request)
{
    /* A cup is mostly left to reach its podium. */
    if (cJSON_IsObject(json_get(visitor->visit.room, "cup")) && !world_one_in(world, 8)) {
        json_add_int(request, "max_hz", 40L * rng_below(&world->rng, 2));
        return;
    }
    if (wants_cup(world) && world_one_in(world, 2)) {
        add_cup(world, request);
        return;
    }
    add_word(world, request, "control", control_names);
    add_word(world, request, "autopilot", skill_names);
    add_format(world, request);
    if (world_one_in(world, 4))
        json_add_text(
            request, "owner",
            json_text(cJSON_GetArrayItem(json_get(visitor->visit.room, "seats"), 1), "name", "v0"));
    if (world_one_in(world, 2)) {
        const Game *game = any_game(world);
        json_add_text(request, "game", game->id);
        json_add_int(request, "rules", game->rules);
        add_options(world, game, cJSON_AddObjectToObject(request, "options"));
    }
}

static void fill_say(World *world, const Visitor *visitor, cJSON *request)
{
    static const char *const texts[] = {"gg", "très \"bien\" \\o/ 🎉", NULL};
    (void)visitor;
    add_word(world, request, "text", texts);
}

static void fill_kick(World *world, const Visitor *visitor, cJSON *request)
{
    const cJSON *seats = json_get(visitor->visit.room, "seats");
    const cJSON *seat = cJSON_GetArrayItem(seats, rng_below(&world->rng, MAX_SEATS));
    char anyone[NAME_SIZE];
    snprintf(anyone, sizeof anyone, "v%d", rng_below(&world->rng, world->visitor_count / 2));
    json_add_text(request, "name", json_text(seat, "name", anyone));
}

static void fill_look(World *world, const Visitor *visitor, cJSON *request)
{
    (void)visitor;
    if (world_one_in(world, 3))
        json_add_int(request, "step", world_one_in(world, 2) ? 1 : -1);
    else if (!world_one_in(world, 3))
        json_add_text(request, "person", world_anyone(world)->person);
}

static void fill_view(World *world, const Visitor *visitor, cJSON *request)
{
    (void)visitor;
    add_word(world, request, "view", view_names);
}

static void fill_run(World *world, const Visitor *visitor, cJSON *request)
{
    json_add_text(request, "run", (visitor->run[0] ? visitor : world_anyone(world))->run);
}

static void fill_race(World *world, const Visitor *visitor, cJSON *request)
{
    json_add_text(request, "ghost", (visitor->run[0] ? visitor : world_anyone(world))->run);
    fill_room_plan(world, request);
}

static void fill_leave(World *world, const Visitor *visitor, cJSON *request)
{
    (void)visitor;
    cJSON_AddBoolToObject(request, "keep", !world_one_in(world, 3));
}

static void fill_retry(World *world, const Visitor *visitor, cJSON *request)
{
    (void)visitor;
    cJSON_AddBoolToObject(request, "from_fork", world_one_in(world, 2));
}

typedef struct {
    const char *type;
    int weight;
    void (*fill)(World *world, const Visitor *visitor, cJSON *request);
} RandomRequest;

static const RandomRequest kinds[] = {
    {"key", 50, fill_key},      {"ping", 6, fill_ping},
    {"click", 2, fill_click},   {"create", 2, fill_create},
    {"join", 8, fill_join},     {"leave", 2, fill_leave},
    {"continue", 2, fill_run},  {"create", 1, fill_race},
    {"retry", 1, fill_retry},   {"par", 1, NULL},
    {"forks", 1, fill_run},     {"dismiss", 1, fill_run},
    {"unfinished", 1, NULL},    {"step", 8, fill_step},
    {"freeze", 2, NULL},        {"seek", 5, fill_seek},
    {"resume", 14, NULL},       {"restart", 3, fill_restart},
    {"fork", 1, fill_fork},     {"configure", 3, fill_configure},
    {"say", 3, fill_say},       {"kick", 2, fill_kick},
    {"unkick", 1, fill_kick},   {"mute", 1, fill_kick},
    {"unmute", 1, fill_kick},   {"admit", 2, fill_kick},
    {"decline", 1, fill_kick},  {"people", 1, NULL},
    {"recent_chat", 1, NULL},   {"move", 8, fill_move},
    {"save", 1, NULL},          {"open", 1, fill_run},
    {"download", 1, fill_run},  {"rooms", 1, NULL},
    {"nonsense", 1, NULL},      {"start", 6, NULL},
    {"rename", 2, fill_rename}, {"look", 3, fill_look},
    {"standings", 1, NULL},     {"playback", 4, fill_playback},
    {"rounds", 3, NULL},        {"view", 2, fill_view},
};

static const RandomRequest *any_kind(World *world)
{
    int total = 0;
    for (int i = 0; i < COUNT_OF(kinds); i++)
        total += kinds[i].weight;
    const RandomRequest *kind = kinds;
    for (int lot = rng_below(&world->rng, total); lot >= kind->weight; kind++)
        lot -= kind->weight;
    return kind;
}

static void send_kind(World *world, Visitor *visitor, const RandomRequest *kind)
{
    cJSON *request = protocol_message(kind->type);
    if (kind->fill)
        kind->fill(world, visitor, request);
    if (world_one_in(world, 8))
        cJSON_AddTrueToObject(request, "careful");
    if (kind->fill == fill_key && world_one_in(world, 2))
        visitor_tell(visitor, request);
    else
        visitor_ask(visitor, request);
}

static void send_named(World *world, Visitor *visitor, const char *type)
{
    const RandomRequest *kind = kinds;
    while (strcmp(kind->type, type) != 0)
        kind++;
    send_kind(world, visitor, kind);
}

/* Requests that are wholly random leave few games that can rank, so these come in sequences, which
 * depend on whether the visitor has such a game under way. */
static void follow_a_habit(World *world, Visitor *visitor)
{
    enum { HABITS = 6, LONGEST = 5 };
    static const char *const at_play[HABITS][LONGEST] = {
        {"resume"}, {"resume"}, {"key"},
        {"leave"},  {"save"},   {"fork", "resume", "key", "step", "unfinished"},
    };
    static const char *const idle[HABITS][LONGEST] = {
        {"create", "key"},      {"create", "key"}, {"continue", "resume"},
        {"continue", "resume"}, {"open", "save"},  {"join", "resume", "key"},
    };
    const FrameInfo *info = &visitor->visit.frame.info;
    bool plays = json_int(visitor->visit.you, "seat", NO_SEAT) != NO_SEAT &&
                 info->status == STATUS_PLAYING &&
                 (info->board == BOARD_SOLO || info->board == BOARD_DAILY);
    const char *const *habit = (plays ? at_play : idle)[rng_below(&world->rng, HABITS)];
    for (int i = 0; i < LONGEST && habit[i]; i++)
        send_named(world, visitor, habit[i]);
}

void random_requests_all_leave(World *world)
{
    for (int i = 0; i < world->visitor_count; i++)
        send_named(world, &world->visitors[i], "leave");
}

/* The first to come creates it, and the others are refused that and join. */
static void go_to_the_stage(World *world, Visitor *visitor)
{
    cJSON *create = protocol_message("create");
    json_add_text(create, "room", STAGE);
    fill_create(world, visitor, create);
    visitor_ask(visitor, create);
    for (int role = ROLE_WATCH; role <= (int)world_one_in(world, 2); role++) {
        cJSON *join = protocol_message("join");
        json_add_text(join, "room", STAGE);
        json_add_text(join, "role", role_names[role]);
        add_word(world, join, "view", view_names);
        visitor_ask(visitor, join);
    }
}

void random_requests_send(World *world, Visitor *visitor)
{
    const Visit *visit = &visitor->visit;
    if (!visitor_can_ask(visitor))
        return;
    bool adrift = !visit->room && visit->answered == visit->asked;
    if (adrift && !world->plan.ranked &&
        world_one_in(world, world->plan.crowded || world->plan.cups ? 1 : 10)) {
        go_to_the_stage(world, visitor);
        return;
    }
    if (world->plan.ranked && !world_one_in(world, 50)) {
        if (visit->answered == visit->asked && world_one_in(world, world->request_odds))
            follow_a_habit(world, visitor);
        return;
    }
    /* In a crowd, it is the owner who can change things for everyone. */
    bool busy = world->plan.crowded && json_true(visit->you, "owner");
    if (!world_one_in(world, busy ? 4 : world->request_odds))
        return;
    int count = world_one_in(world, 40) ? rng_between(&world->rng, 2, LONGEST_BURST) : 1;
    while (count-- > 0)
        send_kind(world, visitor, any_kind(world));
}
