#include "client/link/session.h"

#include "client/link/catalog.h"
#include "client/link/local_server.h"

#include <stdio.h>
#include <string.h>

static void take_frame(Session *session, const cJSON *event)
{
    FrameInfo before = session->frame.info;
    const FrameInfo *now = &session->frame.info;
    frame_apply(&session->frame, event);
    bool still_stopped =
        now->mode == before.mode && (now->mode == MODE_FROZEN || now->mode == MODE_REVIEW);
    session->scrubbed = still_stopped && (session->scrubbed || now->tick != before.tick);
}

static void take_room(Session *session, const cJSON *event)
{
    if (strcmp(json_text(event, "room", ""), session_room_name(session)) != 0)
        session->chat_count = 0;
    cJSON_Delete(session->room);
    session->room = cJSON_Duplicate(event, true);
}

static void take_you(Session *session, const cJSON *event)
{
    bool playing = protocol_find_word(role_names, json_text(event, "role", NULL)) == ROLE_PLAY;
    session->role = playing ? ROLE_PLAY : ROLE_WATCH;
    session->seat = clamp_int(json_int(event, "seat", NO_SEAT), NO_SEAT, MAX_SEATS - 1);
    session->owner = json_true(event, "owner");
    session->deputy = json_true(event, "deputy");
}

static void take_chat(Session *session, const cJSON *event)
{
    if (session->chat_count == SESSION_CHAT_LINES)
        memmove(session->chat, session->chat + 1, --session->chat_count * sizeof(ChatLine));
    ChatLine *line = &session->chat[session->chat_count++];
    snprintf(line->name, sizeof line->name, "%s", json_text(event, "name", "?"));
    snprintf(line->text, sizeof line->text, "%s", json_text(event, "text", ""));
}

static void take_left(Session *session, const cJSON *event)
{
    (void)event;
    cJSON_Delete(session->room);
    session->room = NULL;
}

static void on_message(Link *link, const cJSON *message)
{
    static const struct {
        const char *type;
        void (*take)(Session *session, const cJSON *event);
    } events[] = {{"frame", take_frame},
                  {"room", take_room},
                  {"you", take_you},
                  {"chat", take_chat},
                  {"left", take_left}};
    Session *session = CONTAINER_OF(link, Session, link);
    const char *type = json_text(message, "type", "");
    for (int i = 0; i < COUNT_OF(events); i++)
        if (strcmp(type, events[i].type) == 0)
            events[i].take(session, message);
    if (session->listener.event)
        session->listener.event(session->listener.context, type, message);
}

static void on_lost(Link *link)
{
    Session *session = CONTAINER_OF(link, Session, link);
    if (session->listener.lost)
        session->listener.lost(session->listener.context);
}

cJSON *session_ask(Session *session, cJSON *request, int *code, Problem *problem)
{
    cJSON *reply = link_ask(&session->link, request);
    if (link_reply_ok(reply))
        return reply;
    if (code)
        *code = protocol_find_word(error_names, json_text(reply, "code", NULL));
    problem_set(problem, "%s", reply ? link_reply_message(reply) : session->link.problem.text);
    cJSON_Delete(reply);
    return NULL;
}

static bool reach(Session *session, Problem *problem)
{
    Link *link = &session->link;
    const SessionTarget *target = &session->target;
    if (link_connect(link, &target->address))
        return true;
    if (target->local && link->error == UV_ECONNREFUSED &&
        local_server_start(link, &target->address))
        return true;
    *problem = link->problem;
    return false;
}

static bool greet(Session *session, Problem *problem)
{
    cJSON *hello = protocol_message("hello");
    json_add_int(hello, "protocol", PROTOCOL_VERSION);
    cJSON_AddTrueToObject(hello, "beats");
    if (session->target.name)
        json_add_text(hello, "name", session->target.name);
    cJSON *reply = session_ask(session, hello, NULL, problem);
    if (!reply)
        return false;
    snprintf(session->name, sizeof session->name, "%s", json_text(reply, "name", "?"));
    cJSON_Delete(reply);
    return true;
}

static bool fetch_games(Session *session, Problem *problem)
{
    cJSON *reply = session_ask(session, protocol_message("games"), NULL, problem);
    if (!reply)
        return false;
    session->games = catalog_copy_list(reply, "games");
    cJSON_Delete(reply);
    return true;
}

bool session_open(Session *session, uv_loop_t *loop, const SessionTarget *target, Problem *problem)
{
    static const LinkEvents events = {.message = on_message, .lost = on_lost};
    *session = (Session){.target = *target, .seat = NO_SEAT};
    link_init(&session->link, loop, &events);
    return reach(session, problem) && greet(session, problem) && fetch_games(session, problem);
}

void session_close(Session *session)
{
    session_leave(session);
    link_free(&session->link);
    cJSON_Delete(session->games);
    frame_free(&session->frame);
}

cJSON *session_create_request(const cJSON *game)
{
    cJSON *request = protocol_message("create");
    json_add_text(request, "game", json_text(game, "id", ""));
    return request;
}

cJSON *session_join_request(const char *room, Role role)
{
    cJSON *request = protocol_message("join");
    json_add_text(request, "room", room);
    json_add_text(request, "role", role_names[role]);
    return request;
}

void session_leave(Session *session)
{
    if (session->room)
        link_request(&session->link, protocol_message("leave"), NULL, NULL);
    take_left(session, NULL);
}

const char *session_room_name(const Session *session)
{
    return json_text(session->room, "room", "");
}

const cJSON *session_game(const Session *session)
{
    return catalog_find(session->games, "id", json_text(session->room, "game", ""));
}

bool session_in_charge(const Session *session)
{
    return session->owner || session->deputy;
}

bool session_game_over(const Session *session)
{
    Status status = session->frame.info.status;
    return status == STATUS_WON || status == STATUS_LOST;
}
