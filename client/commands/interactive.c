#include "client/commands/interactive.h"

#include "client/commands/user_request.h"
#include "client/link/catalog.h"
#include "client/link/room_request.h"
#include "client/link/runs.h"
#include "client/screens/app.h"
#include "client/screens/invitation.h"
#include "client/screens/screens.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void (*FirstScreen)(App *app);

static int show(ClientState *client, const Arguments *arguments, FirstScreen first,
                Problem *problem)
{
    Look look = arguments->settings.look;
    look.ascii |= arguments->ascii;
    settings_offer();
    if (!app_run(client, look, &arguments->settings.keymap, arguments->follow, first, problem))
        return EXIT_FAILURE;
    if (!client->keeps_seat && (first != lobby_open || client->role == ROLE_PLAY) &&
        client_state_leave_and_wait(client)) {
        Buffer line = {0};
        invitation_add_command(&line, &client->reconnect.target, "continue");
        printf("Your game is kept. To go on with it: %s\n", buffer_text(&line));
        buffer_free(&line);
    }
    return EXIT_SUCCESS;
}

static int enter(ClientState *client, const Arguments *arguments, cJSON *request, FirstScreen first,
                 Problem *problem)
{
    const char *advice = arguments->command->flags & FLAGS_REPLAY_FILE
                             ? "no file has that name either, and 'arcade runs' shows your runs"
                         : json_get(request, "run") || json_get(request, "ghost")
                             ? "'arcade runs' and 'arcade scores GAME' show runs"
                             : "'arcade list' shows the rooms";
    cJSON *reply;
    int status = user_request_send(client, request, advice, &reply, problem);
    cJSON_Delete(reply);
    return status == EXIT_SUCCESS ? show(client, arguments, first, problem) : status;
}

int interactive_lobby(ClientState *client, const Arguments *arguments, Problem *problem)
{
    return show(client, arguments, lobby_open, problem);
}

static bool add_options(cJSON *request, const cJSON *game, const Arguments *arguments,
                        Problem *problem)
{
    cJSON *options = cJSON_AddObjectToObject(request, "options");
    bool good = true;
    for (int i = 0; good && i < arguments->option_count; i++) {
        char *name = must_strdup(arguments->options[i]);
        size_t equals = strcspn(name, "=");
        name[equals] = '\0';
        good = catalog_set_option(game, options, name, name + equals + 1, problem);
        free(name);
    }
    return good;
}

static void add_format(cJSON *request, const Arguments *arguments)
{
    if (arguments->control || arguments->vote_ms)
        json_add_text(request, "control", arguments->vote_ms ? "vote" : arguments->control);
    if (arguments->vote_ms)
        json_add_int(request, "vote_ms", arguments->vote_ms);
    if (arguments->first_to)
        json_add_int(request, "first_to", arguments->first_to);
    if (arguments->rotate)
        json_add_text(request, "rotate", arguments->rotate);
    if (arguments->first_to || arguments->rotate)
        cJSON_AddTrueToObject(request, "party");
}

static void add_room(cJSON *request, const Arguments *arguments)
{
    if (arguments->room)
        json_add_text(request, "room", arguments->room);
    if (arguments->private)
        cJSON_AddTrueToObject(request, "private");
}

int interactive_play(ClientState *client, const Arguments *arguments, Problem *problem)
{
    const cJSON *game =
        catalog_choose_game(client->games, arguments->operand, arguments->rules, problem);
    if (!game)
        return EXIT_USAGE;
    cJSON *request = room_request_game("create", game);
    add_room(request, arguments);
    if (arguments->autopilot)
        json_add_text(request, "autopilot", arguments->autopilot);
    if (arguments->seed)
        json_add_text(request, "seed", arguments->seed);
    if (arguments->daily)
        runs_ask_for_daily(request);
    if (arguments->seats)
        json_add_int(request, "seats", arguments->seats);
    add_format(request, arguments);
    if (add_options(request, game, arguments, problem))
        return enter(client, arguments, request, room_open, problem);
    cJSON_Delete(request);
    return EXIT_USAGE;
}

/* Those that were named, or else all, in turn until there are as many as the rounds. */
static bool add_games(cJSON *cup, const cJSON *all, const Arguments *arguments, Problem *problem)
{
    int named = arguments->game_count;
    int rounds = max_int(arguments->rounds, named);
    cJSON *ids = rounds ? cJSON_AddArrayToObject(cup, "games") : NULL;
    for (int i = 0; i < rounds; i++) {
        const cJSON *game = named
                                ? catalog_choose_game(all, arguments->games[i % named], 0, problem)
                                : cJSON_GetArrayItem(all, i % max_int(1, cJSON_GetArraySize(all)));
        if (named && !game)
            return false;
        cJSON_AddItemToArray(ids, cJSON_CreateString(json_text(game, "id", "")));
    }
    return true;
}

int interactive_cup(ClientState *client, const Arguments *arguments, Problem *problem)
{
    cJSON *request = room_request_cup("create");
    cJSON *cup = json_get(request, "cup");
    add_room(request, arguments);
    if (arguments->seconds)
        json_add_int(cup, "seconds", arguments->seconds);
    if (arguments->no_final)
        cJSON_AddFalseToObject(cup, "final");
    if (arguments->bots) {
        json_add_text(request, "clock", clock_names[CLOCK_TURNS]);
        json_add_text(request, "role", role_names[ROLE_WATCH]);
    }
    if (add_games(cup, client->games, arguments, problem))
        return enter(client, arguments, request, room_open, problem);
    cJSON_Delete(request);
    return EXIT_USAGE;
}

int interactive_replay(ClientState *client, const Arguments *arguments, Problem *problem)
{
    const char *run = client->reconnect.target.file ? LOCAL_SERVER_FILE_RUN : arguments->operand;
    cJSON *request = room_request_run("open", run);
    if (arguments->from_ms)
        json_add_int(request, "at_ms", arguments->from_ms);
    if (arguments->still) {
        json_add_int(request, "tick", arguments->tick);
        cJSON_AddTrueToObject(request, "still");
    }
    return enter(client, arguments, request, room_open, problem);
}

int interactive_race(ClientState *client, const Arguments *arguments, Problem *problem)
{
    return enter(client, arguments, room_request_race(arguments->operand), room_open, problem);
}

int interactive_continue(ClientState *client, const Arguments *arguments, Problem *problem)
{
    if (arguments->operand)
        return enter(client, arguments, room_request_run("continue", arguments->operand), room_open,
                     problem);
    cJSON *reply = client_state_ask(client, protocol_message("unfinished"), problem);
    if (!reply)
        return EXIT_FAILURE;
    cJSON *request = runs_unfinished(reply) ? room_request_continue(runs_unfinished(reply)) : NULL;
    cJSON_Delete(reply);
    if (request)
        return enter(client, arguments, request, room_open, problem);
    problem_set(problem, "you have no game to continue; start one with 'arcade'");
    return EXIT_FAILURE;
}

/* The user didn't name this room, so they pay nothing to see it. */
static bool try_room(ClientState *client, const char *room, Role role, bool may_wait,
                     Problem *problem)
{
    cJSON *request = room_request_join(room, role);
    cJSON_AddTrueToObject(request, "careful");
    if (!may_wait)
        cJSON_DeleteItemFromObject(request, "queue_if_full");
    cJSON *place = client_state_ask(client, request, problem);
    bool joined = place;
    cJSON_Delete(place);
    return joined;
}

/* A room that waits for us comes first, then a cup, one with a place, and one with a queue. One
 * that nobody is connected to is passed over. */
static bool play_somewhere(ClientState *client, const cJSON *rooms, Problem *problem)
{
    const cJSON *room;
    cJSON_ArrayForEach (room, rooms)
        if (json_true(room, "waits_for_you") &&
            try_room(client, json_text(room, "room", ""), ROLE_PLAY, true, problem))
            return true;
    cJSON_ArrayForEach (room, rooms)
        if (catalog_cup(room) && !json_true(room, "deserted") &&
            try_room(client, json_text(room, "room", ""), ROLE_PLAY, false, problem))
            return true;
    for (int may_wait = 0; may_wait <= 1; may_wait++)
        cJSON_ArrayForEach (room, rooms)
            if (!catalog_is_demo(room) && !json_true(room, "deserted") &&
                try_room(client, json_text(room, "room", ""), ROLE_PLAY, may_wait, problem))
                return true;
    return false;
}

/* The problem is the last refusal. */
static bool join_first(ClientState *client, Role role, Problem *problem)
{
    cJSON *reply = client_state_ask(client, protocol_message("rooms"), problem);
    if (!reply)
        return false;
    problem_set(problem, "no room is open yet; start one with 'arcade' or 'arcade play GAME'");
    const char *featured = json_text(reply, "featured", NULL);
    bool joined = role == ROLE_PLAY ? play_somewhere(client, catalog_list(reply, "rooms"), problem)
                                    : featured && try_room(client, featured, role, false, problem);
    cJSON_Delete(reply);
    return joined;
}

static int join_as(ClientState *client, const Arguments *arguments, Role role, FirstScreen first,
                   Problem *problem)
{
    if (arguments->operand)
        return enter(client, arguments, room_request_join(arguments->operand, role), first,
                     problem);
    return join_first(client, role, problem) ? show(client, arguments, first, problem)
                                             : EXIT_FAILURE;
}

int interactive_join(ClientState *client, const Arguments *arguments, Problem *problem)
{
    return join_as(client, arguments, ROLE_PLAY, room_open, problem);
}

int interactive_watch(ClientState *client, const Arguments *arguments, Problem *problem)
{
    FirstScreen first = arguments->operand ? room_open : big_screen_open;
    return join_as(client, arguments, ROLE_WATCH, first, problem);
}
