#include "server/rooms/rights.h"

/* A cup that runs itself needs nobody, and any of its crowd could spoil it. */
static unsigned rights_while_owner_is_away(const Room *room)
{
    bool is_needed = room->owner_away && (!room->cup || cup_awaits_start(room->cup) ||
                                          room->settings.clock == CLOCK_LOCKSTEP);
    return is_needed ? RIGHT_START | RIGHT_MANAGE : 0;
}

/* With several seats, the one in charge says when everyone is there, if the owner plays. */
const Member *rights_sole_starter(const Room *room)
{
    bool alone = !room->cup && room->owner && member_plays(room->owner) &&
                 table_seat_count(&room->table) > 1 && !room->owner_away;
    return !alone ? NULL : room->deputy ? room->deputy : room->owner;
}

unsigned rights_of_players(const Room *room)
{
    bool all_start = room->cup ? room->cup->stage == CUP_ROUND : !rights_sole_starter(room);
    return RIGHT_STEER | rights_while_owner_is_away(room) | (all_start ? RIGHT_START : 0);
}

unsigned rights_of(const Member *member)
{
    const Room *room = member->room;
    unsigned rights = member_seat(member) != NO_SEAT ? rights_of_players(room)
                      : member->place                ? rights_while_owner_is_away(room)
                                                     : 0;
    if (member == room->deputy)
        rights |= RIGHT_START | RIGHT_REWIND;
    if (member == room->owner)
        rights |= RIGHT_START | RIGHT_MANAGE | RIGHT_MODERATE | (room->cup ? 0 : RIGHT_REWIND);
    return rights;
}

bool rights_resumes_room(const Member *member)
{
    return rights_of(member) & (RIGHT_REWIND | RIGHT_MANAGE) && !member->viewer.review;
}
