#include "server/rooms/queue.h"

#include "server/cups/entrants.h"
#include "server/rooms/events.h"
#include "server/tables/seats.h"

void queue_join(Member *member)
{
    List *queue = &member->room->queue;
    if (member->place || queue->count == MAX_QUEUE)
        return;
    list_append(queue, &member->in_queue);
    member->place = queue->count;
    member->has_queued = true;
}

void queue_stand_up(Member *member)
{
    Entrant *entrant = member->entrant;
    if (entrant) {
        member->entrant = NULL;
        member->looks_at[0] = '\0';
        entrants_withdraw(member->room->cup, entrant);
    }
    seats_stand_up(&member->player);
    if (!member->place)
        return;
    for (Link *link = member->in_queue.next; link; link = link->next)
        room_queued_at(link)->place--;
    list_remove(&member->room->queue, &member->in_queue);
    member->place = 0;
}

void queue_sit_down(Member *member, int seat)
{
    Table *table = &member->room->table;
    queue_stand_up(member);
    member->looks_at[0] = '\0';
    member->lent_table = false;
    if (member->room->cup)
        member->entrant = entrants_enter(member->room->cup, &member->player);
    else
        seats_sit_down(table, &member->player,
                       seat == EMPTIEST_SEAT ? seats_emptiest(table, table_seat_count(table))
                                             : seat);
    /* Keys do nothing in a review. */
    viewer_return(&member->viewer);
    if (!member->player.cut_off)
        member->active_at = table->agenda->now;
}

/* The newcomer sits down first, so that the table is never without a player and doesn't pause. */
void queue_take_place(Member *member, Member *former)
{
    queue_stand_up(member);
    if (former->entrant) {
        queue_stand_up(former);
        queue_sit_down(member, 0);
    }
    if (former->place)
        list_replace(&former->room->queue, &former->in_queue, &member->in_queue);
    member->place = former->place;
    member->has_queued = former->has_queued;
    former->place = 0;
    if (member_plays(former))
        queue_sit_down(member, former->player.seat);
    queue_stand_up(former);
}

void queue_fill_seats(Room *room)
{
    for (Member *next; seats_any_free(&room->table) && (next = room_next_in_queue(room, NULL));) {
        queue_sit_down(next, EMPTIEST_SEAT);
        events_role(next);
    }
}

void queue_seat_all(Room *room)
{
    queue_fill_seats(room);
    LIST_FOR_EACH (link, &room->queue) {
        Member *member = room_queued_at(link);
        if (!run_admits(&room->table.run, &member->person->user))
            continue;
        queue_sit_down(member, EMPTIEST_SEAT);
        events_role(member);
    }
}

/* First go any who are cut off, and then those who have sat longest. They join the queue only
 * afterwards, or they would take each other's seats. */
bool queue_rotate(Room *room, bool (*must_give_way)(const Member *player), const char *why)
{
    Member *leavers[MAX_SEATS];
    int count = 0;
    for (int cut_off = 1; cut_off >= 0 && room->queue.count > 0; cut_off--) {
        LIST_FOR_EACH (link, &room->table.players) {
            Member *member = room_player_at(link);
            if (member->player.cut_off == cut_off &&
                room->table.seats[member->player.seat].players.count == 1 && must_give_way(member))
                leavers[count++] = member;
        }
    }
    int gone = 0;
    for (Member *next; gone < count && (next = room_next_in_queue(room, NULL)); gone++) {
        queue_take_place(next, leavers[gone]);
        next->has_queued = true;
        events_role(next);
    }
    for (int i = 0; i < gone; i++) {
        queue_join(leavers[i]);
        leavers[i]->news = why;
    }
    return gone > 0;
}

bool queue_is_rotated_out(const Member *player)
{
    const Room *room = player->room;
    Rotation rotate = room->match.decided ? room->settings.rotate : ROTATE_NONE;
    return rotate == ROTATE_ALL ||
           (rotate == ROTATE_LOSERS && player->person != room->match.winner);
}
