#include "server/hub/kicks.h"

#include "common/utf8.h"
#include "server/base/log.h"
#include "server/hub/tickets.h"
#include "server/rooms/events.h"
#include "server/rooms/seating.h"

#include <string.h>

/* Past this, the oldest exclusion is lifted. */
enum { MAX_EXCLUSIONS = 256 };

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

void kicks_exclude(Room *room, const Digest *person, const Origin *origin)
{
    if (room->exclusion_count == MAX_EXCLUSIONS)
        memmove(room->exclusions, room->exclusions + 1,
                --room->exclusion_count * sizeof *room->exclusions);
    room->exclusions =
        must_realloc(room->exclusions, (room->exclusion_count + 1) * sizeof *room->exclusions);
    room->exclusions[room->exclusion_count++] = (Exclusion){*person, *origin};
}

bool kicks_is_excluded(const Room *room, const Member *member)
{
    /* An owner may share an address with someone they have kicked. */
    if (room->owner && digest_equal(&room->owner->person, &member->person))
        return false;
    for (int i = 0; i < room->exclusion_count; i++)
        if (exclusion_applies(&room->exclusions[i], &member->person, &member->origin))
            return true;
    return false;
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
    Digest person = member->person;
    log_line("%s kicked %s out of %s", room->owner->name, member->name, room_name_for_log(room));
    LIST_FOR_EACH (link, &room->members) {
        Member *one = CONTAINER_OF(link, Member, in_room);
        if (digest_equal(&one->person, &person)) {
            kicks_exclude(room, &person, &one->origin);
            put_out(one);
        }
    }
    LIST_FOR_EACH (link, &room->previewers)
        if (digest_equal(&CONTAINER_OF(link, Member, in_room)->person, &person))
            put_out(CONTAINER_OF(link, Member, in_room));
}
