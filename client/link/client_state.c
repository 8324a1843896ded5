#include "client/link/client_state.h"

#include "client/link/catalog.h"
#include "client/link/room_request.h"

#include <stdio.h>
#include <string.h>

static void forget_saved(ClientState *client)
{
    cJSON_Delete(client->saved);
    client->saved = NULL;
}

static void forget_invite(ClientState *client)
{
    cJSON_Delete(client->invite);
    client->invite = NULL;
    client->invite_asked = false;
}

static void tell(ClientState *client, const char *type, const cJSON *event)
{
    if (client->listener.event)
        client->listener.event(client->listener.context, type, event);
}

/* An event of our own making, which has only a message. */
static void tell_problem(ClientState *client, const char *type, const Problem *problem)
{
    cJSON *event = protocol_message(type);
    json_add_text(event, "message", problem->text);
    tell(client, type, event);
    cJSON_Delete(event);
}

static void on_goals(Goals *goals)
{
    tell(CONTAINER_OF(goals, ClientState, goals), "goals", NULL);
}

static void apply_frame(ClientState *client, const cJSON *event)
{
    FrameInfo before = client->frame.info;
    const FrameInfo *now = &client->frame.info;
    frame_apply(&client->frame, event);
    if (now->played_ms != before.played_ms || now->mode != before.mode ||
        now->length != before.length)
        client->moved_at = uv_now(client->pace.loop);
    if (client->room && !client->previewing && client->frame.whole && !client_state_cup(client))
        goals_follow(&client->goals, &client->reconnect.link, client->room, now,
                     client->role == ROLE_PLAY);
    if (now->mode != before.mode || (now->tick == 0 && before.tick > 0))
        pressed_keys_release_all(&client->pressed, &client->reconnect.link);
    if (now->mode == MODE_LIVE && !client_state_game_over(client))
        forget_saved(client);
}

static void on_frame_due(uv_timer_t *timer);

static void show_due_frames(ClientState *client)
{
    uint64_t now = uv_now(client->pace.loop);
    for (cJSON *frame; (frame = pacer_take(&client->pacer, now)); cJSON_Delete(frame)) {
        apply_frame(client, frame);
        tell(client, "frame", frame);
    }
    if (client->pacer.count > 0)
        uv_timer_start(&client->pace, on_frame_due, client->pacer.due - now, 0);
}

static void on_frame_due(uv_timer_t *timer)
{
    show_due_frames(CONTAINER_OF(timer, ClientState, pace));
}

/* Only a running game that we merely watch is paced. */
static void take_frame(ClientState *client, const cJSON *event)
{
    const FrameInfo *info = &client->frame.info;
    bool paced = client->role == ROLE_WATCH &&
                 (info->mode == MODE_LIVE || info->mode == MODE_REPLAY) &&
                 !json_true(event, "full") && !json_get(event, "mode");
    pacer_add(&client->pacer, event, paced ? info->hz : 0, uv_now(client->pace.loop));
    show_due_frames(client);
}

static void catch_up(ClientState *client)
{
    pacer_hurry(&client->pacer);
    show_due_frames(client);
}

static void take_room(ClientState *client, const cJSON *event)
{
    if (strcmp(json_text(event, "room", ""), client_state_room_name(client)) != 0) {
        client->chat_count = 0;
        client->chat_is_due = true;
        forget_invite(client);
        pacer_clear(&client->pacer);
        show_change_room(&client->show);
        forget_saved(client);
    }
    if (catalog_cup(event)) {
        goals_forget(&client->goals, &client->reconnect.link);
        forget_saved(client);
    }
    cJSON_Delete(client->room);
    client->room = cJSON_Duplicate(event, true);
}

static void take_chat(ClientState *client, const cJSON *event)
{
    if (client->chat_count == CHAT_LINES)
        memmove(client->chat, client->chat + 1, --client->chat_count * sizeof(ChatLine));
    ChatLine *line = &client->chat[client->chat_count++];
    snprintf(line->name, sizeof line->name, "%s", json_text(event, "name", "?"));
    snprintf(line->text, sizeof line->text, "%s", json_text(event, "text", ""));
}

/* The reply has every line that came before it, so it takes their place. */
static void on_recent_chat(void *context, const cJSON *reply)
{
    ClientState *client = context;
    const cJSON *lines = catalog_list(reply, "lines");
    const cJSON *line;
    if (cJSON_GetArraySize(lines) <= client->chat_count)
        return;
    client->chat_count = 0;
    cJSON_ArrayForEach (line, lines)
        take_chat(client, line);
    tell(client, "chat", lines->child->prev);
}

static void fetch_chat(ClientState *client)
{
    client_state_request(client, protocol_message("recent_chat"), on_recent_chat, client);
}

static void take_you(ClientState *client, const cJSON *event)
{
    bool playing = protocol_find_word(role_names, json_text(event, "role", NULL)) == ROLE_PLAY;
    catch_up(client);
    if (!playing)
        client->pressed = (PressedKeys){0};
    if (client->chat_is_due && !client_state_in_replay(client))
        fetch_chat(client);
    client->rooms_entered += client->previewing || client->chat_is_due;
    problem_set(&client->news, "%s", json_text(event, "news", ""));
    client->previewing = client->chat_is_due = false;
    client->role = playing ? ROLE_PLAY : ROLE_WATCH;
    client->seat = clamp_int(json_int(event, "seat", NO_SEAT), NO_SEAT, MAX_SEATS - 1);
    client->place = json_int(event, "place", 0);
    client->entered = json_true(event, "entered");
    client->looking = json_text(event, "looks_at", NULL);
    snprintf(client->standing, sizeof client->standing, "%s", json_text(event, "standing", ""));
    client->may = protocol_words_from_json(right_names, json_get(event, "may"));
    show_take_you(&client->show, event);
}

static void take_tile(ClientState *client, const cJSON *event)
{
    show_take_tile(&client->show, event);
}

static void take_director(ClientState *client, const cJSON *event)
{
    show_take_director(&client->show, event);
}

static void take_renamed(ClientState *client, const cJSON *event)
{
    snprintf(client->name, sizeof client->name, "%s", json_text(event, "name", "?"));
    client->guest = false;
    identity_take_name(&client->reconnect.identity, client->name);
}

static void doubt_invite(ClientState *client, const cJSON *event)
{
    (void)event;
    client->invite_asked = false;
}

/* The disk may answer after the next game has begun, or in another room. */
static void take_saved(ClientState *client, const cJSON *event)
{
    catch_up(client);
    const char *here = client_state_room_name(client);
    if (!client_state_game_over(client) || client_state_cup(client) ||
        strcmp(json_text(event, "room", here), here) != 0)
        return;
    forget_saved(client);
    client->saved = cJSON_Duplicate(event, true);
}

static void take_left(ClientState *client, const cJSON *event)
{
    if (event && !client->previewing)
        frame_free(&client->frame);
    cJSON_Delete(client->room);
    client->room = NULL;
    goals_forget(&client->goals, &client->reconnect.link);
    forget_invite(client);
    show_clear(&client->show);
    client->returning = client->entered = client->looking = false;
    client->may = client->place = 0;
    client->role = ROLE_WATCH;
    client->seat = NO_SEAT;
    client->pressed = (PressedKeys){0};
    pacer_clear(&client->pacer);
    forget_saved(client);
}

static void on_message(Link *link, const cJSON *message)
{
    static const struct {
        const char *type;
        void (*take)(ClientState *client, const cJSON *event);
    } events[] = {{"room", take_room},        {"you", take_you},       {"renamed", take_renamed},
                  {"chat", take_chat},        {"saved", take_saved},   {"left", take_left},
                  {"network", doubt_invite},  {"stale", doubt_invite}, {"tile", take_tile},
                  {"director", take_director}};
    ClientState *client = CONTAINER_OF(link, ClientState, reconnect.link);
    const char *type = json_text(message, "type", "");
    if (client->room && !client->previewing)
        lag_measure(&client->lag, link);
    if (strcmp(type, "beat") == 0)
        return;
    if (strcmp(type, "frame") == 0) {
        take_frame(client, message);
        return;
    }
    for (int i = 0; i < COUNT_OF(events); i++)
        if (strcmp(type, events[i].type) == 0)
            events[i].take(client, message);
    tell(client, type, message);
}

static void on_rejoined(void *context, const cJSON *reply)
{
    ClientState *client = context;
    if (link_reply_ok(reply) || !client->room || client->reconnect.link.state != LINK_OPEN)
        return;
    Problem why;
    if (link_reply_code(reply) == ERROR_NOT_FOUND)
        problem_set(&why, "connected again, but the room is gone");
    else
        problem_set(&why, "connected again, but not to the room: %s", link_reply_message(reply));
    take_left(client, NULL);
    tell_problem(client, "gone", &why);
}

/* The ticket brings a player back to their seat. Nobody waits for a watcher, who joins again. */
static void take_welcome(ClientState *client, const cJSON *welcome)
{
    snprintf(client->name, sizeof client->name, "%s", json_text(welcome, "name", "?"));
    client->guest = json_true(welcome, "guest");
    client->invite_asked = false;
    goals_forget(&client->goals, &client->reconnect.link);
    bool restored = json_text(welcome, "room", NULL);
    if (restored && !client->returning)
        client_state_leave(client);
    else if (!restored && client->returning)
        client_state_request(client,
                             room_request_return(client->room, client_state_wanted_role(client)),
                             on_rejoined, client);
}

static void on_changed(Reconnect *reconnect, const cJSON *welcome)
{
    ClientState *client = CONTAINER_OF(reconnect, ClientState, reconnect);
    client->pressed = (PressedKeys){0};
    if (welcome)
        take_welcome(client, welcome);
    else
        client->returning = client->room && !client->previewing;
    if (client->listener.changed)
        client->listener.changed(client->listener.context);
}

void client_state_request(ClientState *client, cJSON *request, LinkReply reply, void *context)
{
    link_request(&client->reconnect.link, request, reply, context);
}

cJSON *client_state_ask(ClientState *client, cJSON *request, Problem *problem)
{
    cJSON *reply = link_ask(&client->reconnect.link, request);
    if (link_reply_ok(reply))
        return reply;
    problem_set(problem, "%s", link_reply_message(reply));
    cJSON_Delete(reply);
    return NULL;
}

static bool fetch_games(ClientState *client, Problem *problem)
{
    cJSON *reply = client_state_ask(client, protocol_message("games"), problem);
    if (!reply)
        return false;
    client->games = catalog_copy_list(reply, "games");
    cJSON_Delete(reply);
    return true;
}

bool client_state_open(ClientState *client, uv_loop_t *loop, const Target *target, Problem *problem)
{
    static const ReconnectEvents events = {.message = on_message, .changed = on_changed};
    *client = (ClientState){.seat = NO_SEAT, .goals.changed = on_goals};
    uv_timer_init(loop, &client->pace);
    if (reconnect_open(&client->reconnect, loop, target, &events))
        return fetch_games(client, problem);
    *problem = client->reconnect.link.problem;
    return false;
}

void client_state_close(ClientState *client)
{
    if (!client->pace.loop)
        return;
    if (!client->keeps_seat)
        client_state_leave(client);
    uv_close((uv_handle_t *)&client->pace, NULL);
    reconnect_close(&client->reconnect);
    take_left(client, NULL);
    cJSON_Delete(client->games);
    frame_free(&client->frame);
}

cJSON *client_state_code_request(const ClientState *client)
{
    cJSON *request = protocol_message("code");
    json_add_text(request, "token", client->reconnect.identity.token);
    return request;
}

static void on_kept(void *context, const cJSON *reply)
{
    ClientState *client = context;
    client->keeping = json_text(reply, "run", NULL) ? KEEPING_DONE : KEEPING_NOTHING;
    if (link_reply_code(reply) < ERROR_LIMIT)
        return;
    Problem why;
    problem_set(&why, "your game may not be kept: %s", link_reply_message(reply));
    tell_problem(client, "error", &why);
}

/* A server that can't keep the game leaves us in the room, so a plain `leave` follows. */
void client_state_leave(ClientState *client)
{
    bool inside = client->room && !client->previewing;
    if (inside && client_state_plays_alone(client)) {
        cJSON *request = protocol_message("leave");
        cJSON_AddTrueToObject(request, "keep");
        client->keeping = KEEPING_ASKED;
        client_state_request(client, request, on_kept, client);
    }
    if (inside)
        client_state_request(client, protocol_message("leave"), NULL, NULL);
    take_left(client, NULL);
}

static void stop_waiting(uv_timer_t *timer)
{
    CONTAINER_OF(timer, ClientState, pace)->keeping = KEEPING_NOTHING;
    uv_stop(timer->loop);
}

bool client_state_leave_and_wait(ClientState *client)
{
    enum { PATIENCE_MS = 1000 };
    client_state_leave(client);
    uv_timer_start(&client->pace, stop_waiting, PATIENCE_MS, 0);
    for (uint64_t end = uv_now(client->pace.loop) + PATIENCE_MS;
         client->keeping == KEEPING_ASKED && uv_now(client->pace.loop) < end;)
        uv_run(client->pace.loop, UV_RUN_ONCE);
    uv_timer_stop(&client->pace);
    return client->keeping == KEEPING_DONE;
}

/* Said again, because a `you` from the room that we have just left may have come in between. */
static void on_previewing(void *context, const cJSON *reply)
{
    ClientState *client = context;
    if (link_reply_code(reply) == ERROR_CONFLICT)
        return;
    client->previewing = true;
    client->role = ROLE_WATCH;
    client->frame.whole &= link_reply_ok(reply);
    bool is_denied = link_reply_code(reply) == ERROR_DENIED;
    problem_set(&client->no_preview, "%s", is_denied ? link_reply_message(reply) : "");
    tell(client, "preview", reply);
}

void client_state_preview(ClientState *client, const char *room)
{
    cJSON *request = protocol_message("preview");
    if (room)
        json_add_text(request, "room", room);
    client->previewing = true;
    client_state_request(client, request, on_previewing, client);
}

/* One that was asked for in another room is dropped. */
static void on_invite(void *context, const cJSON *reply)
{
    ClientState *client = context;
    if (!client->invite_asked)
        return;
    cJSON_Delete(client->invite);
    client->invite = cJSON_Duplicate(reply, true);
    tell(client, "invite", reply);
}

void client_state_need_invite(ClientState *client)
{
    if (client->invite_asked || !client->room || client->reconnect.state != RECONNECT_UP)
        return;
    const Address *dialled = &client->reconnect.target.address;
    cJSON *request = protocol_message("invite");
    json_add_text(request, "host", address_format(dialled, (char[ADDRESS_TEXT_SIZE]){0}));
    client->invite_asked = true;
    client_state_request(client, request, on_invite, client);
}

void client_state_need_view(ClientState *client, View view)
{
    if (view == client->show.asked || !client->room || client->reconnect.state != RECONNECT_UP)
        return;
    cJSON *request = protocol_message("view");
    json_add_text(request, "view", view_names[view]);
    client->show.asked = view;
    client_state_request(client, request, NULL, NULL);
}

const Frame *client_state_slow_replay(const ClientState *client)
{
    return client->frame.info.mode == MODE_REVIEW ? NULL : show_tile(&client->show, REPLAY_SLOT);
}

void client_state_look(ClientState *client, const char *person)
{
    cJSON *request = protocol_message("look");
    json_add_text(request, "person", person);
    client_state_request(client, request, NULL, NULL);
}

const char *client_state_room_name(const ClientState *client)
{
    return json_text(client->room, "room", "");
}

const cJSON *client_state_game(const ClientState *client)
{
    return catalog_version(client->games, json_text(client->room, "game", ""),
                           catalog_rules(client->room));
}

const cJSON *client_state_match(const ClientState *client)
{
    const cJSON *match = json_get(client->room, "match");
    return cJSON_IsObject(match) ? match : NULL;
}

const cJSON *client_state_cup(const ClientState *client)
{
    return catalog_cup(client->room);
}

bool client_state_cup_is(const ClientState *client, CupStage stage)
{
    return strcmp(json_text(client_state_cup(client), "stage", ""), cup_stage_names[stage]) == 0;
}

bool client_state_cup_is_on(const ClientState *client)
{
    return client_state_cup_is(client, CUP_ROUND) || client_state_cup_is(client, CUP_FINAL);
}

bool client_state_may_try_again(const ClientState *client)
{
    return client_state_cup_is(client, CUP_ROUND) && client->role == ROLE_PLAY &&
           client->may & RIGHT_START && client->frame.info.phase == PHASE_OVER &&
           json_true(client->frame.notice, "waits");
}

Role client_state_wanted_role(const ClientState *client)
{
    return client->place || client->entered ? ROLE_PLAY : client->role;
}

bool client_state_takes_turns(const ClientState *client)
{
    return strcmp(json_text(client->room, "clock", ""), clock_names[CLOCK_TURNS]) == 0;
}

bool client_state_in_replay(const ClientState *client)
{
    return json_true(client->room, "replay");
}

bool client_state_game_over(const ClientState *client)
{
    return frame_is_over(&client->frame.info); /* as shown: a review has its own */
}

bool client_state_plays_alone(const ClientState *client)
{
    const FrameInfo *info = &client->frame.info;
    return client->role == ROLE_PLAY && info->status == STATUS_PLAYING && info->length > 0 &&
           catalog_count_players(client->room) <= 1 && !client_state_cup(client);
}

int client_state_played_ms(const ClientState *client)
{
    enum { LONGEST_MS = INT32_MAX / 2 };
    const FrameInfo *info = &client->frame.info;
    bool runs = info->mode == MODE_LIVE && info->status == STATUS_PLAYING && info->length > 0;
    uint64_t since = runs ? uv_now(client->pace.loop) - client->moved_at : 0;
    return clamp_int(info->played_ms, 0, LONGEST_MS) +
           (int)(since < LONGEST_MS ? since : LONGEST_MS);
}
