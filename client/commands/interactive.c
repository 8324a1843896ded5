#include "client/commands/interactive.h"

#include "client/commands/user_request.h"
#include "client/link/catalog.h"
#include "client/screens/app.h"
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
    return app_run(client, look, &arguments->settings.keymap, first, problem) ? EXIT_SUCCESS
                                                                              : EXIT_FAILURE;
}

static int enter(ClientState *client, const Arguments *arguments, cJSON *request, FirstScreen first,
                 Problem *problem)
{
    const char *advice = json_get(request, "run")
                             ? "no file has that name either, and 'arcade runs' shows your runs"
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

int interactive_play(ClientState *client, const Arguments *arguments, Problem *problem)
{
    const cJSON *game =
        catalog_choose_game(client->games, arguments->operand, arguments->rules, problem);
    if (!game)
        return EXIT_USAGE;
    cJSON *request = client_state_create_request(game);
    if (arguments->room)
        json_add_text(request, "room", arguments->room);
    if (arguments->control)
        json_add_text(request, "control", arguments->control);
    if (arguments->autopilot)
        cJSON_SetValuestring(json_get(request, "autopilot"), arguments->autopilot);
    if (arguments->seed)
        json_add_text(request, "seed", arguments->seed);
    if (arguments->daily)
        cJSON_AddTrueToObject(request, "daily");
    if (arguments->private)
        cJSON_AddTrueToObject(request, "private");
    if (arguments->seats)
        json_add_int(request, "seats", arguments->seats);
    if (add_options(request, game, arguments, problem))
        return enter(client, arguments, request, room_open, problem);
    cJSON_Delete(request);
    return EXIT_USAGE;
}

int interactive_replay(ClientState *client, const Arguments *arguments, Problem *problem)
{
    const char *run = client->reconnect.target.file ? LOCAL_SERVER_FILE_RUN : arguments->operand;
    return enter(client, arguments, client_state_open_request(run), room_open, problem);
}

/* Joins the first listed room that lets us in with that role. The problem is the last refusal. */
static bool join_first(ClientState *client, Role role, Problem *problem)
{
    cJSON *reply = client_state_ask(client, protocol_message("rooms"), NULL, problem);
    if (!reply)
        return false;
    problem_set(problem, "no room is open yet; start one with 'arcade' or 'arcade play GAME'");
    const cJSON *rooms = catalog_list(reply, "rooms");
    const cJSON *room;
    bool joined = false;
    cJSON_ArrayForEach (room, rooms) {
        if (joined || (role == ROLE_PLAY && catalog_is_demo(room)))
            continue;
        cJSON *request = client_state_join_request(json_text(room, "room", ""), role);
        cJSON *place = client_state_ask(client, request, NULL, problem);
        joined = place;
        cJSON_Delete(place);
    }
    cJSON_Delete(reply);
    return joined;
}

static int join_as(ClientState *client, const Arguments *arguments, Role role, FirstScreen first,
                   Problem *problem)
{
    if (arguments->operand)
        return enter(client, arguments, client_state_join_request(arguments->operand, role), first,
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
    FirstScreen first = arguments->operand ? room_open : tour_open;
    return join_as(client, arguments, ROLE_WATCH, first, problem);
}
