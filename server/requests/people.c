/* The people in a room: listing them, chatting, and the owner's ways of keeping order. */
#include "proto/validate.h"
#include "server/hub/kicks.h"
#include "server/hub/tickets.h"
#include "server/requests/costs.h"
#include "server/requests/handlers.h"
#include "server/requests/room_fields.h"
#include "server/rooms/chat.h"
#include "server/rooms/door.h"
#include "server/rooms/events.h"
#include "server/rooms/rights.h"
#include "server/rooms/seating.h"
#include "server/session/dispatch.h"

#include <limits.h>

static void describe_person(const Member *member, cJSON *fields)
{
    const Room *room = member->room;
    int place = member->place;
    json_add_text(fields, "person", member->person->id);
    json_add_text(fields, "name", member->person->name);
    member_describe_seat(member, fields);
    cJSON_AddBoolToObject(fields, "owner", member == room->owner);
    cJSON_AddBoolToObject(fields, "away",
                          member->player.cut_off || (member == room->owner && room->owner_away));
    cJSON_AddItemToObject(fields, "queued", place ? json_new_int(place) : cJSON_CreateNull());
    cJSON_AddBoolToObject(fields, "muted",
                          door_has_sanction(room, &member->person->user, SANCTION_MUTE));
}

void handle_people(Request *request)
{
    const Member *caller = request->session->member;
    int skip = request_int(request, "offset", 0, INT_MAX, 0);
    if (request->refused || !request_defer_if_needed(request))
        return;
    json_add_int(request->reply, "total", caller->room->members.count);
    cJSON *people = cJSON_AddArrayToObject(request->reply, "people");
    int listed = 0;
    for (Link *link = caller->room->members.first; link && listed < PAGE_ROWS; link = link->next) {
        if (skip-- > 0)
            continue;
        describe_person(room_member_at(link), json_append_object(people));
        listed++;
    }
    if (rights_of(caller) & RIGHT_MODERATE)
        kicks_describe(caller->room, request->reply);
}

void handle_say(Request *request)
{
    Member *member = request->session->member;
    request_require(request, "text");
    const char *text = request_valid_text(request, "text", validate_chat);
    if (door_has_sanction(member->room, &member->person->user, SANCTION_MUTE))
        request_refuse(request, ERROR_DENIED, "the room's owner has muted you");
    if (!request->refused && request_allow_chat(request))
        chat_say(member, text);
}

void handle_recent_chat(Request *request)
{
    if (request_defer_if_needed(request))
        cJSON_AddItemToObject(request->reply, "lines", chat_recent(request->session->member->room));
}

/* Whom it means, if the request is ready to go ahead. */
static Member *read_person(Request *request)
{
    return request_defer_if_needed(request) ? room_fields_read_member(request, "name") : NULL;
}

static Member *read_someone_else(Request *request)
{
    Member *member = read_person(request);
    if (member && digest_equal(&member->person->user, &request->session->member->person->user))
        request_refuse(request, ERROR_CONFLICT, "you can't %s yourself", request->verb->type);
    return request->refused ? NULL : member;
}

void handle_kick(Request *request)
{
    const Member *member = read_someone_else(request);
    if (member)
        kicks_kick(member);
}

void handle_mute(Request *request)
{
    const Member *member = read_someone_else(request);
    if (member)
        kicks_mute(member);
}

/* They may have left, or be here as another of their user's people. */
static void lift(Request *request, SanctionKind kind, const char *done)
{
    Room *room = request->session->member->room;
    if (!request_defer_if_needed(request))
        return;
    for (int i = 0; i < room->sanction_count; i++) {
        const Person *person = room->sanctions[i].person;
        if (room_fields_means(request, "name", person) && kicks_lift(room, kind, person))
            return;
    }
    const Member *member = read_person(request);
    if (member && !kicks_lift(room, kind, member->person))
        request_refuse(request, ERROR_NOT_FOUND, "%s wasn't %s here", member->person->name, done);
}

void handle_unkick(Request *request)
{
    lift(request, SANCTION_KICK, "kicked");
}

void handle_unmute(Request *request)
{
    lift(request, SANCTION_MUTE, "muted");
}

static Member *read_asker(Request *request)
{
    Member *member = read_person(request);
    if (member && !member->place)
        request_refuse(request, ERROR_CONFLICT, "%s hasn't asked to play", member->person->name);
    return request->refused ? NULL : member;
}

void handle_decline(Request *request)
{
    Member *member = read_asker(request);
    if (!member)
        return;
    Room *room = member->room;
    member->news = "the room's owner has said no; you can watch, or take over a copy";
    seating_move(member, room, NO_SEAT, member->viewer.view);
    events_announce_now(room);
    tickets_end_unseated(room);
}

void handle_admit(Request *request)
{
    const Member *owner = request->session->member;
    Member *member = read_asker(request);
    if (member && !run_admits(&member->room->table.run, &member->person->user))
        request_refuse(request, ERROR_CONFLICT, "a daily attempt is one person's");
    if (request->refused || !member || !costs_spare_player(request))
        return;
    seating_move(member, member->room, member_plays(owner) ? owner->player.seat : EMPTIEST_SEAT,
                 member->viewer.view);
    events_announce_now(member->room);
}
