#include "server/rooms/rounds.h"

#include "server/rooms/events.h"
#include "server/rooms/seating.h"
#include "server/tables/lifecycle.h"
#include "server/tables/seats.h"
#include "server/tables/time_machine.h"

static void move_on(Room *room)
{
    queue_rotate(room, queue_is_rotated_out, NULL);
    match_next_round(&room->match);
}

/* Whoever is about to be rotated out has none. */
static int claim_to_seat(const Member *player)
{
    return queue_is_rotated_out(player) ? 0 : 1 + match_wins(&player->room->match, player->person);
}

/* Each of the first `count` seats has one player. Of equals, the last gives way. */
static void contest_seats(Member *member, int count)
{
    Member *weakest = member;
    for (int seat = count - 1; seat >= 0; seat--)
        if (claim_to_seat(room_first_player(member->room, seat)) < claim_to_seat(weakest))
            weakest = room_first_player(member->room, seat);
    if (weakest != member)
        queue_sit_down(member, weakest->player.seat);
    queue_stand_up(weakest);
    queue_join(weakest);
    /* One in line hears once the seats are settled, since they may get another. */
    if (!weakest->place)
        events_update_soon(weakest);
}

/* Those whose seats are about to go take a free one, or share one, or else contest one. */
static void clear_seats_from(Room *room, int count)
{
    for (int seat = count; seat < table_seat_count(&room->table); seat++) {
        for (Member *member; (member = room_first_player(room, seat));) {
            int best = seats_emptiest(&room->table, count);
            if (room->settings.control == CONTROL_SEATS && room_first_player(room, best)) {
                contest_seats(member, count);
            } else {
                queue_sit_down(member, best);
                events_update_soon(member);
            }
        }
    }
}

/* Those who share a seat take any free ones. */
static void spread_out(Room *room)
{
    for (int seat = 0; seat < table_seat_count(&room->table); seat++) {
        const List *players = &room->table.seats[seat].players;
        while (players->count > 1 && seats_any_free(&room->table))
            queue_sit_down(CONTAINER_OF(players->last, Member, player.in_seat), EMPTIEST_SEAT);
    }
}

void rounds_next_game(Room *room, const Setup *setup, bool seed_chosen)
{
    clear_seats_from(room, setup->seats);
    move_on(room);
    table_change_game(&room->table, setup, seed_chosen,
                      room->table.players.count + room->queue.count > 0);
    spread_out(room);
    queue_fill_seats(room);
    events_announce_now(room);
    seating_settle(room);
    room_changed(room, CHANGED_PLAY | CHANGED_DETAILS);
}

int rounds_seats_for(const Setup *setup, int people)
{
    enum { FEWEST = 2, IN_A_CONTEST = 4 };
    const Game *game = setup->game;
    int least =
        game->cooperative || game->min_seats > 1 ? max_int(FEWEST, game->min_seats) : IN_A_CONTEST;
    return min_int(max_int(least, people), game->max_seats);
}

static int seats_wanted(const Room *room, int newcomers)
{
    if (!room->settings.seats_follow_people || !settings_is_party(&room->settings))
        return table_seat_count(&room->table);
    int people = room->table.players.count + room->queue.count + newcomers;
    return rounds_seats_for(&room->table.run.timeline.setup, people);
}

/* A new run would forget that its seed was played or seen before, which a new seed makes good. */
static bool may_set_up_anew(const Room *room)
{
    const Run *run = &room->table.run;
    bool waits = room->table.phase.now == PHASE_READY || room->settings.clock == CLOCK_LOCKSTEP;
    return waits && run->timeline.length == 0 && !(run->marks & MARK_REWOUND) &&
           !(run->seed_chosen && run->informed.size > 0);
}

void rounds_count_seats(Room *room, int newcomers)
{
    Setup setup = room->table.run.timeline.setup;
    bool seed_chosen = room->table.run.seed_chosen;
    setup.seats = seats_wanted(room, newcomers);
    if (setup.seats == table_seat_count(&room->table) || !may_set_up_anew(room))
        return;
    if (!seed_chosen)
        setup_random_seed(&setup, room->context->secrets);
    rounds_next_game(room, &setup, seed_chosen);
}

static void on_recount(Task *task)
{
    rounds_count_seats(CONTAINER_OF(task, Room, recount), 0);
}

void rounds_note_people(Room *room)
{
    room->recount.run = on_recount;
    if (seats_wanted(room, 0) != table_seat_count(&room->table) && may_set_up_anew(room))
        agenda_soon(room->context->agenda, &room->recount);
}

void rounds_restart(Room *room, bool fresh)
{
    bool news = fresh && (room->match.decided || room->match.champion);
    Setup setup = room->table.run.timeline.setup;
    setup.seats = seats_wanted(room, 0);
    if (fresh && setup.seats != table_seat_count(&room->table)) {
        setup_random_seed(&setup, room->context->secrets);
        rounds_next_game(room, &setup, false);
        return;
    }
    if (news)
        move_on(room);
    time_machine_restart(&room->table, fresh ? room->context->secrets : NULL);
    if (!news)
        return;
    seating_settle(room);
    events_announce_now(room);
}
