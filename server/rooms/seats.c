#include "server/rooms/seats.h"

#include "server/rooms/changes.h"
#include "server/rooms/events.h"
#include "server/tables/keys.h"
#include "server/tables/time_machine.h"

int seats_emptiest(const Room *room)
{
    int best = 0;
    for (int seat = 1; seat < room_seat_count(room); seat++)
        if (room->seats[seat].players.count < room->seats[best].players.count)
            best = seat;
    return best;
}

bool seats_any_free(const Room *room)
{
    return room->seats[seats_emptiest(room)].players.count == 0;
}

void seats_mark_if_bot(const Member *member)
{
    if (member->bot && member->seat != NO_SEAT && run_mark(&member->room->run, MARK_BOT))
        room_changed(member->room, CHANGED_PLAY);
}

static void leave_queue(Member *member)
{
    if (member->queued)
        list_remove(&member->room->queue, &member->in_seat);
    member->queued = false;
}

void seats_sit_down(Member *member, int number)
{
    Room *room = member->room;
    Seat *seat = &room->seats[number];
    leave_queue(member);
    member->seat = number;
    list_append(&room->players, &member->in_players);
    list_append(&seat->players, &member->in_seat);
    seat->present += !member->cut_off;
    if (member->cut_off)
        seat->deserted_at = room->context->agenda->now;
    else
        member->active_at = room->context->agenda->now;
    seats_mark_if_bot(member);
}

void seats_step_away(Member *member)
{
    Room *room = member->room;
    Seat *seat = &room->seats[member->seat];
    keys_let_go(member);
    if (--seat->present == 0) {
        seat->deserted_at = room->context->agenda->now;
        controls_forget(&seat->controls);
    }
    if (room_present_players(room) == 0)
        time_machine_freeze(room);
}

void seats_stand_up(Member *member)
{
    Room *room = member->room;
    leave_queue(member);
    if (member->seat == NO_SEAT)
        return;
    if (!member->cut_off)
        seats_step_away(member);
    list_remove(&room->players, &member->in_players);
    list_remove(&room->seats[member->seat].players, &member->in_seat);
    member->seat = NO_SEAT;
}

void seats_join_queue(Member *member)
{
    if (!member->queued)
        list_append(&member->room->queue, &member->in_seat);
    member->queued = true;
}

Member *seats_next_in_queue(const Room *room)
{
    LIST_FOR_EACH (link, &room->queue) {
        Member *member = CONTAINER_OF(link, Member, in_seat);
        if (!member->cut_off && run_admits(&room->run, &member->person->user))
            return member;
    }
    return NULL;
}

void seats_fill(Room *room)
{
    for (Member *next; seats_any_free(room) && (next = seats_next_in_queue(room));) {
        seats_sit_down(next, seats_emptiest(room));
        events_role(next);
    }
}

/* The newcomer sits down first, so that the room is never without a player. */
bool seats_give_way(Member *player)
{
    Member *next = seats_next_in_queue(player->room);
    if (!next)
        return false;
    seats_sit_down(next, player->seat);
    seats_stand_up(player);
    events_role(next);
    return true;
}
