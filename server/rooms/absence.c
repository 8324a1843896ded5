#include "server/rooms/absence.h"

#include "server/rooms/changes.h"
#include "server/rooms/events.h"
#include "server/rooms/seating.h"
#include "server/rooms/seats.h"

/* ticker.c has us look every ten seconds. */
#define PATIENCE (105 * SECOND)
#define TIME_TO_FIND_THE_KEYS (10 * SECOND)

static bool is_silent(const Member *member)
{
    return member->context->agenda->now - member->active_at >= PATIENCE;
}

/* A break between rounds is nobody's fault: they must have let some play go by. */
static bool has_walked_away(const Member *player)
{
    const Room *room = player->room;
    bool missed_play = room->under_way || room->started_at > player->active_at;
    bool had_time = room->context->agenda->now - room->started_at >= TIME_TO_FIND_THE_KEYS;
    return is_silent(player) &&
           (player->cut_off || room_is_turn_based(room) || (missed_play && had_time));
}

static void on_check(Task *task)
{
    Room *room = CONTAINER_OF(task, Room, absence_check);
    bool news = false;
    for (int seat = 0; seat < room_seat_count(room) && room->queue.count > 0; seat++) {
        const List *players = &room->seats[seat].players;
        Member *player = players->count == 1 ? CONTAINER_OF(players->first, Member, in_seat) : NULL;
        if (player && has_walked_away(player) && seats_give_way(player)) {
            events_role(player);
            news = true;
        }
    }
    bool stands_still = room->context->agenda->now - room->moved_at >= PATIENCE;
    if (room->owner && !room->owner_away && stands_still && is_silent(room->owner))
        news = room->owner_away = true;
    if (news)
        seating_settle(room);
    else
        room_changed(room, CHANGED_AUDIENCE);
}

void absence_init(Room *room)
{
    room->absence_check = (Task){.run = on_check, .priority = PRIORITY_CHORE};
}

void absence_note_activity(Member *member)
{
    Room *room = member->room;
    member->active_at = member->context->agenda->now;
    if (member != room->owner || !room->owner_away)
        return;
    room->owner_away = false;
    room_changed(room, CHANGED_PEOPLE);
}
