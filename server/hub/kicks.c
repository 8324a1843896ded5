#include "server/hub/kicks.h"

#include "common/utf8.h"
#include "server/base/log.h"
#include "server/hub/tickets.h"
#include "server/rooms/changes.h"
#include "server/rooms/events.h"
#include "server/rooms/seating.h"

#include <stdio.h>
#include <string.h>

/* Past this, the oldest bar is lifted. */
enum { MAX_BARS = 256 };

Member *kicks_find(const Room *room, const char *name)
{
    Member *found = NULL;
    LIST_FOR_EACH (link, &room->members) {
        Member *member = CONTAINER_OF(link, Member, in_room);
        /* Someone who is only waited for may have lost the name to someone who is here. */
        if ((!found || !found->outlet) && utf8_equal_folded(member->name, name))
            found = member;
    }
    return found;
}

void kicks_bar(Room *room, SanctionKind kind, const Exclusion *who, const char *name)
{
    if (room->sanction_count == MAX_BARS)
        memmove(room->sanctions, room->sanctions + 1, --room->sanction_count * sizeof(Sanction));
    room->sanctions = must_realloc(room->sanctions, (room->sanction_count + 1) * sizeof(Sanction));
    Sanction *bar = &room->sanctions[room->sanction_count++];
    *bar = (Sanction){.kind = kind, .who = *who};
    snprintf(bar->name, sizeof bar->name, "%s", name);
}

bool kicks_is_barred(const Room *room, const Member *member, SanctionKind kind)
{
    /* An owner may share an address with someone they have kicked. */
    if (room->owner && digest_equal(&room->owner->user, &member->user))
        return false;
    for (int i = 0; i < room->sanction_count; i++)
        if (room->sanctions[i].kind == kind &&
            exclusion_applies(&room->sanctions[i].who, &member->user, &member->origin))
            return true;
    return false;
}

/* By token alone: friends in one house share an address, and a mute should be a light touch. */
void kicks_mute(const Member *member)
{
    if (!kicks_is_barred(member->room, member, SANCTION_MUTE))
        kicks_bar(member->room, SANCTION_MUTE, &(Exclusion){.user = member->user}, member->name);
    room_changed(member->room, CHANGED_PEOPLE);
}

bool kicks_lift(Room *room, const char *name, SanctionKind kind)
{
    int kept = 0;
    for (int i = 0; i < room->sanction_count; i++)
        if (room->sanctions[i].kind != kind || !name[0] ||
            !utf8_equal_folded(room->sanctions[i].name, name))
            room->sanctions[kept++] = room->sanctions[i];
    bool found = kept < room->sanction_count;
    room->sanction_count = kept;
    if (found)
        room_changed(room, CHANGED_PEOPLE);
    return found;
}

/* One kick may have made a bar for each of several addresses, and those stand together. */
cJSON *kicks_list(const Room *room)
{
    cJSON *names = cJSON_CreateArray();
    for (int i = 0; i < room->sanction_count; i++) {
        const Sanction *bar = &room->sanctions[i];
        bool repeats =
            i > 0 && bar[-1].kind == SANCTION_KICK && strcmp(bar[-1].name, bar->name) == 0;
        if (bar->kind == SANCTION_KICK && bar->name[0] && !repeats)
            cJSON_AddItemToArray(names, cJSON_CreateString(bar->name));
    }
    return names;
}

static void put_out(Member *member)
{
    if (!member->outlet) {
        tickets_end(member);
        return;
    }
    seating_leave(member);
    events_left(member, "the room's owner kicked you out");
}

void kicks_kick(const Member *member)
{
    Room *room = member->room;
    Digest user = member->user;
    char name[NAME_SIZE];
    memcpy(name, member->name, sizeof name);
    log_line("%s kicked %s out of %s", room->owner->name, member->name, room_name_for_log(room));
    LIST_FOR_EACH (link, &room->members) {
        Member *one = CONTAINER_OF(link, Member, in_room);
        if (digest_equal(&one->user, &user)) {
            kicks_bar(room, SANCTION_KICK, &(Exclusion){user, one->origin}, name);
            put_out(one);
        }
    }
    LIST_FOR_EACH (link, &room->previewers)
        if (digest_equal(&CONTAINER_OF(link, Member, in_room)->user, &user))
            put_out(CONTAINER_OF(link, Member, in_room));
}
