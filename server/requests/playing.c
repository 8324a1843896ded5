#include "proto/validate.h"
#include "server/hub/kicks.h"
#include "server/hub/tickets.h"
#include "server/requests/handlers.h"
#include "server/requests/room_entry.h"
#include "server/rooms/changes.h"
#include "server/rooms/events.h"
#include "server/rooms/keys.h"
#include "server/rooms/seating.h"

static void require_seat(Request *request)
{
    if (request->session->member->seat == NO_SEAT)
        request_refuse(request, ERROR_DENIED, "you are watching; join with role 'play' to play");
}

void handle_key(Request *request)
{
    Member *member = request->session->member;
    request->silent = !request->id;
    request_require(request, "key");
    KeyEvent event = request_word(request, "event", key_event_names, KEY_TAP);
    int seen = request_int(request, "tick", 0, MAX_RUN_TICKS, 0);
    char key[KEY_SIZE];
    Problem problem;
    if (!validate_key(request_text(request, "key", ""), key, &problem))
        request_refuse(request, ERROR_BAD_REQUEST, "%s", problem.text);
    require_seat(request);
    if (request->refused || (keys_is_hint(member->room, key) && !request_defer_if_needed(request)))
        return;
    if (keys_receive(member, key, event, seen) == PLAY_THINKING)
        request->state = REQUEST_AGAIN;
}

void handle_click(Request *request)
{
    request_require(request, "x");
    request_require(request, "y");
    int x = request_int(request, "x", 0, CANVAS_MAX_WIDTH, 0);
    int y = request_int(request, "y", 0, CANVAS_MAX_HEIGHT, 0);
    require_seat(request);
    if (!request->refused)
        keys_click(request->session->member, (Point){x, y});
}

void handle_ping(Request *request)
{
    Member *member = request->session->member;
    int ms = request_int(request, "round_trip_ms", 0, MAX_ROUND_TRIP_MS, member->round_trip_ms);
    if (request->refused)
        return;
    member->round_trip_ms = ms;
    if (member->seat != NO_SEAT)
        room_changed(member->room, CHANGED_AUDIENCE);
}

static bool may_step(Request *request, const Room *room)
{
    if (room->kind == ROOM_REPLAY)
        return request_refuse(request, ERROR_CONFLICT, "this is a replay; seek in it, or fork it");
    if (room->frozen)
        return request_refuse(request, ERROR_CONFLICT, "the room is frozen; resume it first");
    if (room->pace == PACE_TIMER && !room_is_turn_based(room))
        return request_refuse(request, ERROR_CONFLICT,
                              "this room runs on a timer; step needs clock 'lockstep'");
    return !request->refused && room_entry_check_growth(request);
}

/* One tick a turn, so a long step gets its share of the loop and no more. */
void handle_step(Request *request)
{
    Room *room = request->session->member->room;
    int ticks = request_int(request, "ticks", 1, MAX_STEP_TICKS, 1);
    if (!request->begun) {
        if (!may_step(request, room) || !request_defer_if_needed(request))
            return;
        request->begun = true;
        if (room->pace == PACE_LOCKSTEP)
            keys_close_round(room);
    }
    Progress progress = room->frozen ? PLAY_STILL : play_advance(room);
    request->progress += progress == PLAY_MOVED;
    if (progress != PLAY_STILL && request->progress < ticks && !room_is_over(room))
        request->state = REQUEST_AGAIN;
    else
        room_changed(room, CHANGED_PLAY);
}

void handle_configure(Request *request)
{
    Room *room = request->session->member->room;
    Control control = request_word(request, "control", control_names, room->control);
    Skill skill = request_word(request, "autopilot", skill_names, room->skill);
    if (request->refused)
        return;
    if (skill != room->skill) {
        room->skill = skill;
        room_changed(room, CHANGED_PEOPLE);
    }
    seating_set_control(room, control);
    tickets_end_unseated(room);
}

void handle_say(Request *request)
{
    request_require(request, "text");
    const char *text = request_valid_text(request, "text", validate_chat);
    if (!request->refused && request_allow_chat(request))
        events_chat(request->session->member, text);
}

void handle_kick(Request *request)
{
    const Member *owner = request->session->member;
    request_require(request, "name");
    const char *name = request_text(request, "name", "");
    if (request->refused || !request_defer_if_needed(request))
        return;
    const Member *member = kicks_find(owner->room, name);
    if (!member)
        request_refuse(request, ERROR_NOT_FOUND, "there is nobody called '%.60s' here", name);
    else if (digest_equal(&member->person, &owner->person))
        request_refuse(request, ERROR_CONFLICT, "you can't kick yourself; leave instead");
    else
        kicks_kick(member);
}
