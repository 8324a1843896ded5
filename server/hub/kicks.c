#include "server/hub/kicks.h"

#include "server/base/log.h"
#include "server/cups/entrants.h"
#include "server/hub/tickets.h"
#include "server/rooms/door.h"
#include "server/rooms/events.h"
#include "server/rooms/room.h"
#include "server/rooms/seating.h"

#include <string.h>

/* Past this, the oldest is lifted. */
enum { MAX_SANCTIONS = 256 };

static void lift(Room *room, int index)
{
    person_release(room->sanctions[index].person);
    memmove(room->sanctions + index, room->sanctions + index + 1,
            (--room->sanction_count - index) * sizeof(Sanction));
}

void kicks_add(Room *room, SanctionKind kind, Person *person)
{
    if (room->sanction_count == MAX_SANCTIONS)
        lift(room, 0);
    room->sanctions = must_realloc(room->sanctions, (room->sanction_count + 1) * sizeof(Sanction));
    room->sanctions[room->sanction_count++] = (Sanction){kind, person_hold(person)};
}

void kicks_mute(const Member *member)
{
    if (!door_has_sanction(member->room, &member->person->user, SANCTION_MUTE))
        kicks_add(member->room, SANCTION_MUTE, member->person);
    room_changed(member->room, CHANGED_PEOPLE);
}

bool kicks_lift(Room *room, SanctionKind kind, const Person *person)
{
    Digest user = person->user;
    int before = room->sanction_count;
    for (int i = before - 1; i >= 0; i--)
        if (room->sanctions[i].kind == kind &&
            digest_equal(&room->sanctions[i].person->user, &user))
            lift(room, i);
    room_changed(room, CHANGED_PEOPLE);
    return room->sanction_count < before;
}

/* In version 2 of the database, a kick has a row for each address, and those stand together. */
void kicks_describe(const Room *room, cJSON *fields)
{
    cJSON *names = cJSON_AddArrayToObject(fields, "kicked");
    cJSON *people = cJSON_AddArrayToObject(fields, "kicked_people");
    for (int i = 0; i < room->sanction_count; i++) {
        const Sanction *one = &room->sanctions[i];
        bool repeats = i > 0 && one[-1].kind == SANCTION_KICK && one[-1].person == one->person;
        if (one->kind != SANCTION_KICK || repeats)
            continue;
        cJSON_AddItemToArray(names, cJSON_CreateString(one->person->name));
        cJSON *person = json_append_object(people);
        json_add_text(person, "person", one->person->id);
        json_add_text(person, "name", one->person->name);
    }
}

void kicks_put_out(Member *member, const char *reason)
{
    if (!member->viewer.outlet) {
        tickets_end(member);
        return;
    }
    seating_leave(member);
    events_left(member, reason);
}

static void put_out_user(List *members, const Digest *user)
{
    LIST_FOR_EACH (link, members)
        if (digest_equal(&room_member_at(link)->person->user, user))
            kicks_put_out(room_member_at(link), "the room's owner kicked you out");
}

void kicks_kick(const Member *member)
{
    Room *room = member->room;
    Digest user = member->person->user;
    log_line("%s kicked %s out of %s", room->owner->person->name, member->person->name,
             room_name_for_log(room));
    kicks_add(room, SANCTION_KICK, member->person);
    if (room->cup)
        entrants_strike_off(room->cup, &user);
    put_out_user(&room->members, &user);
    put_out_user(&room->previewers, &user);
}

void kicks_follow_lock(Room *room)
{
    door_follow_lock(room);
    Problem refusal;
    LIST_FOR_EACH (link, &room->previewers)
        if (!door_admits(room, room_member_at(link), &refusal))
            kicks_put_out(room_member_at(link), refusal.text);
}
