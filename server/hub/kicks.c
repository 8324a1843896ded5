#include "server/hub/kicks.h"

#include "server/base/log.h"
#include "server/hub/tickets.h"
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

void kicks_add(Room *room, SanctionKind kind, Person *person, const Origin *origin)
{
    if (room->sanction_count == MAX_SANCTIONS)
        lift(room, 0);
    room->sanctions = must_realloc(room->sanctions, (room->sanction_count + 1) * sizeof(Sanction));
    room->sanctions[room->sanction_count++] = (Sanction){kind, person_hold(person), *origin};
}

bool kicks_applies(const Room *room, const Member *member, SanctionKind kind)
{
    /* An owner may share an address with someone they have kicked. */
    if (room->owner && digest_equal(&room->owner->person->user, &member->person->user))
        return false;
    for (int i = 0; i < room->sanction_count; i++) {
        const Sanction *sanction = &room->sanctions[i];
        Payer who = {sanction->person->user, sanction->origin};
        if (sanction->kind == kind && payer_covers(&who, &member->person->user, &member->origin))
            return true;
    }
    return false;
}

/* By token alone: friends in one house share an address, and a mute should be a light touch. */
void kicks_mute(const Member *member)
{
    if (!kicks_applies(member->room, member, SANCTION_MUTE))
        kicks_add(member->room, SANCTION_MUTE, member->person, &(Origin){0});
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

/* One kick may have made a sanction for each of several addresses, and those stand together. */
cJSON *kicks_list(const Room *room)
{
    cJSON *names = cJSON_CreateArray();
    for (int i = 0; i < room->sanction_count; i++) {
        const Sanction *one = &room->sanctions[i];
        bool repeats = i > 0 && one[-1].kind == SANCTION_KICK && one[-1].person == one->person;
        if (one->kind == SANCTION_KICK && !repeats)
            cJSON_AddItemToArray(names, cJSON_CreateString(one->person->name));
    }
    return names;
}

static void put_out(Member *member)
{
    if (!member->viewer.outlet) {
        tickets_end(member);
        return;
    }
    seating_leave(member);
    events_left(member, "the room's owner kicked you out");
}

void kicks_kick(const Member *member)
{
    Room *room = member->room;
    Person *person = person_hold(member->person);
    log_line("%s kicked %s out of %s", room->owner->person->name, person->name,
             room_name_for_log(room));
    LIST_FOR_EACH (link, &room->members) {
        Member *one = CONTAINER_OF(link, Member, in_room);
        if (digest_equal(&one->person->user, &person->user)) {
            kicks_add(room, SANCTION_KICK, person, &one->origin);
            put_out(one);
        }
    }
    LIST_FOR_EACH (link, &room->previewers)
        if (digest_equal(&CONTAINER_OF(link, Member, in_room)->person->user, &person->user))
            put_out(CONTAINER_OF(link, Member, in_room));
    person_release(person);
}
