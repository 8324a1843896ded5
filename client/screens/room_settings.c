#include "client/screens/room_settings.h"

#include "client/link/catalog.h"
#include "client/link/room_request.h"
#include "client/screens/requests.h"
#include "client/screens/widgets.h"

/* Which of `words` that field of the room is; the first if it is none. */
static int word_of(const ClientState *client, const char *field, const char *const words[])
{
    return max_int(0, protocol_find_word(words, json_text(client->room, field, NULL)));
}

static void next_word(Screen *screen, const char *field, const char *const words[])
{
    const char *next = words[word_of(screen->client, field, words) + 1];
    cJSON *request = protocol_message("configure");
    json_add_text(request, field, next ? next : words[0]);
    screen_request(screen, request);
}

/* `choices` rise, and end with 0. */
static int next_larger(int number, const int *choices)
{
    while (*choices && *choices <= number)
        choices++;
    return *choices;
}

static void next_number(Screen *screen, const char *field, const int *choices)
{
    cJSON *request = protocol_message("configure");
    json_add_int(request, field, next_larger(json_int(screen->client->room, field, 0), choices));
    screen_request(screen, request);
}

void room_settings_say_control(const ClientState *client, Buffer *out)
{
    Control control = word_of(client, "control", control_names);
    buffer_printf(out, "%s: %s", control_names[control], widget_control_help(control));
}

void room_settings_next_control(Screen *screen)
{
    next_word(screen, "control", control_names);
}

void room_settings_say_autopilot(const ClientState *client, Buffer *out)
{
    buffer_printf(out, "%s: how well it plays a free seat",
                  skill_names[word_of(client, "autopilot", skill_names)]);
}

void room_settings_next_autopilot(Screen *screen)
{
    next_word(screen, "autopilot", skill_names);
}

void room_settings_say_match(const ClientState *client, Buffer *out)
{
    int wins = json_int(client->room, "first_to", 0);
    if (wins)
        buffer_printf(out, "first to %d", wins);
    else
        buffer_add_text(out, "no end: just keep the tally");
}

void room_settings_next_match(Screen *screen)
{
    next_number(screen, "first_to", (const int[]){2, 3, 5, 10, 0});
}

void room_settings_say_queue(const ClientState *client, Buffer *out)
{
    static const char *const abouts[] = {
        [ROTATE_NONE] = "players keep their seats",
        [ROTATE_LOSERS] = "the winner stays, and losers give way",
        [ROTATE_ALL] = "everyone gives way in turn",
    };
    buffer_add_text(out, abouts[word_of(client, "rotate", rotation_names)]);
}

void room_settings_next_queue(Screen *screen)
{
    next_word(screen, "rotate", rotation_names);
}

void room_settings_say_vote(const ClientState *client, Buffer *out)
{
    int ms = json_int(client->room, "vote_ms", 0);
    if (ms)
        buffer_printf(out, "each takes %g s", ms / 1000.0);
    else
        buffer_add_text(out, "each takes a moment");
}

void room_settings_next_vote(Screen *screen)
{
    next_number(screen, "vote_ms", (const int[]){1000, 2000, 5000, 10000, 20000, MAX_VOTE_MS, 0});
}

void room_settings_say_pace(const ClientState *client, Buffer *out)
{
    int hz = json_int(client->room, "max_hz", 0);
    if (hz)
        buffer_printf(out, "at most %d ticks a second", hz);
    else
        buffer_add_text(out, "as fast as the bots can move");
}

void room_settings_next_pace(Screen *screen)
{
    next_number(screen, "max_hz", (const int[]){5, 10, 30, 100, 0});
}

void room_settings_say_round(const ClientState *client, Buffer *out)
{
    buffer_printf(out, "each lasts %d s", json_int(client_state_cup(client), "seconds", 0));
}

void room_settings_next_round(Screen *screen)
{
    static const int choices[] = {30, 60, 90, 120, 180, 0};
    const cJSON *now = client_state_cup(screen->client);
    int seconds = next_larger(json_int(now, "seconds", 0), choices);
    cJSON *request = room_request_cup("configure");
    cJSON *cup = json_get(request, "cup");
    cJSON_AddItemToObject(cup, "games", catalog_copy_list(now, "games"));
    json_add_int(cup, "seconds", seconds ? seconds : choices[0]);
    cJSON_AddBoolToObject(cup, "final", json_true(now, "final"));
    screen_request(screen, request);
}
