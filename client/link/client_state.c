#include "client/link/client_state.h"

#include "client/link/catalog.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

static void forget_saved(Session *session)
{
    cJSON_Delete(session->saved);
    session->saved = NULL;
}

static void tell(Session *session, const char *type, const cJSON *event)
{
    if (session->listener.event)
        session->listener.event(session->listener.context, type, event);
}

static void apply_frame(Session *session, const cJSON *event)
{
    FrameInfo before = session->frame.info;
    const FrameInfo *now = &session->frame.info;
    frame_apply(&session->frame, event);
    bool still_stopped =
        now->mode == before.mode && (now->mode == MODE_FROZEN || now->mode == MODE_REVIEW);
    session->scrubbed = still_stopped && (session->scrubbed || now->tick != before.tick);
    if (now->mode != before.mode || now->tick < before.tick)
        hand_release_all(&session->hand, &session->contact.link);
    if (now->mode == MODE_LIVE && !session_game_over(session))
        forget_saved(session);
}

static void on_frame_due(uv_timer_t *timer);

static void show_due_frames(Session *session)
{
    uint64_t now = uv_now(session->pace.loop);
    for (cJSON *frame; (frame = pacer_take(&session->pacer, now)); cJSON_Delete(frame)) {
        apply_frame(session, frame);
        tell(session, "frame", frame);
    }
    if (session->pacer.count > 0)
        uv_timer_start(&session->pace, on_frame_due, session->pacer.due - now, 0);
}

static void on_frame_due(uv_timer_t *timer)
{
    show_due_frames(CONTAINER_OF(timer, Session, pace));
}

/* Only a running game that we merely watch is paced. */
static void take_frame(Session *session, const cJSON *event)
{
    const FrameInfo *info = &session->frame.info;
    bool paced = session->role == ROLE_WATCH &&
                 (info->mode == MODE_LIVE || info->mode == MODE_REPLAY) &&
                 !json_true(event, "full") && !json_get(event, "mode");
    pacer_add(&session->pacer, event, paced ? info->hz : 0, uv_now(session->pace.loop));
    show_due_frames(session);
}

static void catch_up(Session *session)
{
    pacer_hurry(&session->pacer);
    show_due_frames(session);
}

static void take_room(Session *session, const cJSON *event)
{
    if (strcmp(json_text(event, "room", ""), session_room_name(session)) != 0) {
        session->chat_count = 0;
        session->entered_at = time(NULL);
        pacer_clear(&session->pacer);
        forget_saved(session);
    }
    cJSON_Delete(session->room);
    session->room = cJSON_Duplicate(event, true);
}

static void take_you(Session *session, const cJSON *event)
{
    bool playing = protocol_find_word(role_names, json_text(event, "role", NULL)) == ROLE_PLAY;
    catch_up(session);
    if (!playing)
        session->hand = (Hand){0};
    session->previewing = false;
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

/* The disk may answer after the next game has begun, or in another room. */
static void take_saved(Session *session, const cJSON *event)
{
    catch_up(session);
    const char *here = session_room_name(session);
    if (!session_game_over(session) || strcmp(json_text(event, "room", here), here) != 0)
        return;
    forget_saved(session);
    session->saved = cJSON_Duplicate(event, true);
}

static void take_left(Session *session, const cJSON *event)
{
    (void)event;
    cJSON_Delete(session->room);
    session->room = NULL;
    session->returning = session->owner = session->deputy = false;
    session->role = ROLE_WATCH;
    session->seat = NO_SEAT;
    session->hand = (Hand){0};
    pacer_clear(&session->pacer);
    forget_saved(session);
}

static void on_message(Link *link, const cJSON *message)
{
    static const struct {
        const char *type;
        void (*take)(Session *session, const cJSON *event);
    } events[] = {{"room", take_room},
                  {"you", take_you},
                  {"chat", take_chat},
                  {"saved", take_saved},
                  {"left", take_left}};
    Session *session = CONTAINER_OF(link, Session, contact.link);
    const char *type = json_text(message, "type", "");
    if (session->room && !session->previewing)
        lag_measure(&session->lag, link);
    if (strcmp(type, "beat") == 0)
        return;
    if (strcmp(type, "frame") == 0) {
        take_frame(session, message);
        return;
    }
    for (int i = 0; i < COUNT_OF(events); i++)
        if (strcmp(type, events[i].type) == 0)
            events[i].take(session, message);
    tell(session, type, message);
}

static void on_rejoined(void *context, const cJSON *reply)
{
    Session *session = context;
    if (link_reply_ok(reply) || !session->room || session->contact.link.state != LINK_OPEN)
        return;
    Problem why;
    if (link_reply_code(reply) == ERROR_NOT_FOUND)
        problem_set(&why, "connected again, but the room is gone");
    else
        problem_set(&why, "connected again, but not to the room: %s", link_reply_message(reply));
    cJSON *gone = protocol_message("gone");
    json_add_text(gone, "message", why.text);
    take_left(session, NULL);
    tell(session, "gone", gone);
    cJSON_Delete(gone);
}

/* The ticket brings a player back to their seat. Nobody waits for a watcher, who joins again. */
static void take_welcome(Session *session, const cJSON *welcome)
{
    snprintf(session->name, sizeof session->name, "%s", json_text(welcome, "name", "?"));
    bool restored = json_text(welcome, "room", NULL);
    if (restored && !session->returning)
        session_leave(session);
    else if (!restored && session->returning)
        session_request(session, session_join_request(session_room_name(session), session->role),
                        on_rejoined, session);
}

static void on_changed(Contact *contact, const cJSON *welcome)
{
    Session *session = CONTAINER_OF(contact, Session, contact);
    session->hand = (Hand){0};
    if (welcome)
        take_welcome(session, welcome);
    else
        session->returning = session->room && !session->previewing;
    if (session->listener.changed)
        session->listener.changed(session->listener.context);
}

void session_request(Session *session, cJSON *request, LinkReply reply, void *context)
{
    link_request(&session->contact.link, request, reply, context);
}

cJSON *session_ask(Session *session, cJSON *request, int *code, Problem *problem)
{
    cJSON *reply = link_ask(&session->contact.link, request);
    if (link_reply_ok(reply))
        return reply;
    if (code)
        *code = link_reply_code(reply);
    problem_set(problem, "%s", link_reply_message(reply));
    cJSON_Delete(reply);
    return NULL;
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

bool session_open(Session *session, uv_loop_t *loop, const Target *target, Problem *problem)
{
    static const ContactEvents events = {.message = on_message, .changed = on_changed};
    *session = (Session){.seat = NO_SEAT};
    uv_timer_init(loop, &session->pace);
    if (contact_open(&session->contact, loop, target, &events))
        return fetch_games(session, problem);
    *problem = session->contact.link.problem;
    return false;
}

void session_close(Session *session)
{
    if (!session->keeps_seat)
        session_leave(session);
    uv_close((uv_handle_t *)&session->pace, NULL);
    contact_close(&session->contact);
    take_left(session, NULL);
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

cJSON *session_open_request(const char *run)
{
    cJSON *request = protocol_message("open");
    json_add_text(request, "run", run);
    return request;
}

void session_leave(Session *session)
{
    if (session->room && !session->previewing)
        session_request(session, protocol_message("leave"), NULL, NULL);
    take_left(session, NULL);
}

/* Said again, because a `you` from the room that we have just left may have come in between. */
static void on_previewing(void *context, const cJSON *reply)
{
    Session *session = context;
    if (link_reply_code(reply) == ERROR_CONFLICT)
        return;
    session->previewing = true;
    session->role = ROLE_WATCH;
    session->frame.whole &= link_reply_ok(reply);
}

void session_preview(Session *session, const char *room)
{
    cJSON *request = protocol_message("preview");
    if (room)
        json_add_text(request, "room", room);
    session->previewing = true;
    session_request(session, request, on_previewing, session);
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

bool session_in_replay(const Session *session)
{
    return json_true(session->room, "replay");
}

bool session_game_over(const Session *session)
{
    Status status = session->frame.info.status;
    return status == STATUS_WON || status == STATUS_LOST;
}

bool session_plays_alone(const Session *session)
{
    const FrameInfo *info = &session->frame.info;
    return session->role == ROLE_PLAY && info->status == STATUS_PLAYING && info->length > 0 &&
           catalog_count_players(session->room) <= 1;
}
