#include "server/rooms/door.h"

#include "server/base/user_list.h"

/* Of those who had left by the time that a room was locked, the latest so many may return. */
enum { MAX_VISITORS = 1024 };

static const Digest *user_of(const Member *member)
{
    return &member->person->user;
}

/* A room can be handed to someone who was muted. */
bool door_has_sanction(const Room *room, const Digest *user, SanctionKind kind)
{
    if (room->owner && digest_equal(user_of(room->owner), user))
        return false;
    for (int i = 0; i < room->sanction_count; i++)
        if (room->sanctions[i].kind == kind && digest_equal(&room->sanctions[i].person->user, user))
            return true;
    return false;
}

bool door_admits(const Room *room, const Member *member, Problem *refusal)
{
    if (room == member->room)
        return true;
    if (door_has_sanction(room, user_of(member), SANCTION_KICK))
        return problem_set(refusal, "you were kicked out of %s", room_name_for_log(room));
    return !room->settings.locked || user_list_has(&room->admitted, user_of(member)) ||
           problem_set(refusal, "%s is locked; ask its owner to unlock it",
                       room_name_for_log(room));
}

void door_follow_lock(Room *room)
{
    buffer_free(&room->admitted);
    if (!room->settings.locked)
        return;
    buffer_add_text(&room->admitted, buffer_text(&room->visitors));
    LIST_FOR_EACH (link, &room->members)
        user_list_append(&room->admitted, user_of(room_member_at(link)));
}

void door_restore(Room *room, const cJSON *fields)
{
    buffer_add_text(&room->admitted, json_text(fields, "admitted", ""));
    buffer_add_text(&room->visitors, buffer_text(&room->admitted));
}

/* Whoever opens a room that is locked from the start is the one who has been in it. */
void door_note_arrival(const Member *member)
{
    Room *room = member->room;
    if (room->settings.locked && room->members.count == 1)
        user_list_add(&room->admitted, user_of(member), INT32_MAX);
}

void door_note_leaving(const Member *member)
{
    if (member->room->settings.kind != ROOM_DEMO)
        user_list_add(&member->room->visitors, user_of(member), MAX_VISITORS);
}
