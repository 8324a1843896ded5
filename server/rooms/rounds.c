#include "server/rooms/rounds.h"

#include "server/rooms/changes.h"
#include "server/rooms/events.h"
#include "server/rooms/review.h"
#include "server/rooms/seating.h"
#include "server/rooms/seats.h"
#include "server/tables/ahead.h"
#include "server/tables/keys.h"
#include "server/tables/time_machine.h"

#include <stdlib.h>
#include <string.h>

static bool must_give_way(const Member *player)
{
    const Room *room = player->room;
    return room->format.rotate == ROTATE_ALL ||
           (room->format.rotate == ROTATE_LOSERS && player->person != room->match.winner);
}

/* As many leave their seats as are waiting: first any who are away, and then those who have sat
 * longest. They join the queue only afterwards, or they would take each other's seats. */
static void rotate(Room *room)
{
    Member *gone[MAX_SEATS];
    int count = 0;
    int seated = room->players.count;
    for (int away = 1; away >= 0; away--) {
        int looked_at = count;
        LIST_FOR_EACH (link, &room->players) {
            Member *player = CONTAINER_OF(link, Member, in_players);
            bool alone = room->seats[player->seat].players.count == 1;
            if (looked_at++ < seated && alone && count < MAX_SEATS && player->cut_off == away &&
                must_give_way(player) && seats_give_way(player))
                gone[count++] = player;
        }
    }
    for (int i = 0; i < count; i++) {
        seats_join_queue(gone[i]);
        events_role(gone[i]);
    }
}

/* Returns whether that is news. */
static bool move_on(Room *room)
{
    if (!room->match.decided)
        return false;
    rotate(room);
    match_next_round(&room->match);
    return true;
}

void rounds_next(Room *room)
{
    bool news = move_on(room);
    time_machine_restart(room, true);
    if (!news)
        return;
    seating_settle(room);
    events_announce_now(room);
}

/* Those whose seats are about to go take a free one, or share one, or wait. */
static void clear_seats_from(Room *room, int count)
{
    LIST_FOR_EACH (link, &room->players) {
        Member *player = CONTAINER_OF(link, Member, in_players);
        if (player->seat < count)
            continue;
        int best = 0;
        for (int seat = 1; seat < count; seat++)
            if (room->seats[seat].players.count < room->seats[best].players.count)
                best = seat;
        seats_stand_up(player);
        if (room->control != CONTROL_SEATS || room->seats[best].players.count == 0)
            seats_sit_down(player, best);
        else
            seats_join_queue(player);
        events_role_soon(player);
    }
}

/* Those who share a seat take any free ones. */
static void spread_out(Room *room)
{
    for (int seat = 0; seat < room_seat_count(room); seat++) {
        const List *players = &room->seats[seat].players;
        while (players->count > 1 && seats_any_free(room)) {
            Member *last = CONTAINER_OF(players->last, Member, in_seat);
            int free_seat = seats_emptiest(room);
            seats_stand_up(last);
            seats_sit_down(last, free_seat);
            events_role(last);
        }
    }
}

/* Nothing that has the old game's state may be left when the run changes. */
void rounds_next_game(Room *room, const Setup *setup, bool seed_chosen)
{
    clear_seats_from(room, setup->seats);
    move_on(room);
    reviews_return_after(room, -1);
    keys_release_all(room);
    ahead_close(room);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        free(room->seats[seat].pilot_notes);
        room->seats[seat].pilot_notes = NULL;
    }
    run_replace(&room->run, setup, seed_chosen);
    keys_init(room);
    room->frozen = room->under_way = false;
    room->countdown = 0;
    agenda_cancel(room->context->agenda, &room->ticker);
    play_begin(room, room->players.count + room->queue.count > 0);
    feed_start_afresh(&room->feed);
    spread_out(room);
    seats_fill(room);
    events_announce_now(room);
    seating_settle(room);
    room_changed(room, CHANGED_PLAY | CHANGED_DETAILS);
}
