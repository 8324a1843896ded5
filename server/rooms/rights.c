#include "server/rooms/rights.h"

static unsigned rights_while_owner_is_away(const Room *room)
{
    return room->owner_away ? RIGHT_START | RIGHT_MANAGE : 0;
}

/* With several seats, the one in charge says when everyone is there, if the owner plays. */
const Member *rights_sole_starter(const Room *room)
{
    bool alone = room->owner && member_plays(room->owner) && table_seat_count(&room->table) > 1 &&
                 !room->owner_away;
    return !alone ? NULL : room->deputy ? room->deputy : room->owner;
}

unsigned rights_of_players(const Room *room)
{
    return RIGHT_STEER | rights_while_owner_is_away(room) |
           (rights_sole_starter(room) ? 0 : RIGHT_START);
}

unsigned rights_of(const Member *member)
{
    const Room *room = member->room;
    unsigned rights = member_plays(member) ? rights_of_players(room)
                      : member->place      ? rights_while_owner_is_away(room)
                                           : 0;
    if (member == room->deputy)
        rights |= RIGHT_START | RIGHT_REWIND;
    if (member == room->owner)
        rights |= RIGHT_START | RIGHT_REWIND | RIGHT_MANAGE | RIGHT_MODERATE;
    return rights;
}

bool rights_resumes_room(const Member *member)
{
    return rights_of(member) & (RIGHT_REWIND | RIGHT_MANAGE) && !member->viewer.review;
}
