#include "server/rooms/play.h"

#include <string.h>

#define LEAD_IN SECOND
#define ROUND (SECOND / 4)
#define TURN_BASED_ROUND (SECOND / 2)

/* A room further behind than this, after a suspend say, slips rather than races to catch up. */
enum { MAX_TICKS_BEHIND = 5 };

static Agenda *agenda_of(const Room *room)
{
    return &room->hub->agenda;
}

void play_mark(Room *room, unsigned marks)
{
    if ((room->marks & marks) == marks)
        return;
    room->marks |= marks;
    feed_publish(&room->feed);
}

static Progress record(Room *room, const SeatInput inputs[])
{
    return timeline_record(&room->timeline, &room->head, inputs) ? PLAY_MOVED : PLAY_STILL;
}

static Progress make_move(Room *room, int seat, int action)
{
    SeatInput inputs[MAX_SEATS] = {0};
    input_tap(&inputs[seat], action);
    return record(room, inputs);
}

static Progress advance_turn(Room *room)
{
    for (int number = 0; number < room_seat_count(room); number++) {
        Seat *seat = &room->seats[number];
        int action = seat->elected;
        seat->elected = NO_ACTION;
        if (action != NO_ACTION)
            return make_move(room, number, action);
    }
    return PLAY_STILL;
}

static SeatInput take_input(Room *room, int number)
{
    Seat *seat = &room->seats[number];
    SeatInput input = controls_take(&seat->controls);
    if (seat->elected != NO_ACTION && room_game(room)->actions[seat->elected].kind == ACTION_HOLD) {
        input_hold(&input, seat->elected);
    } else if (seat->elected != NO_ACTION) {
        input_tap(&input, seat->elected);
        seat->elected = NO_ACTION;
    }
    return input;
}

Progress play_advance(Room *room)
{
    if (room_is_over(room))
        return PLAY_STILL;
    if (room_is_turn_based(room))
        return advance_turn(room);
    SeatInput inputs[MAX_SEATS];
    for (int seat = 0; seat < room_seat_count(room); seat++)
        inputs[seat] = take_input(room, seat);
    return record(room, inputs);
}

static bool should_tick(const Room *room)
{
    return room->pace == PACE_TIMER && !room->frozen && !room->ready && !room_is_over(room) &&
           !room_is_turn_based(room);
}

static void start_ticker(Room *room, Time first_tick)
{
    room->beat_origin = first_tick;
    room->beats = 0;
    agenda_at(agenda_of(room), &room->ticker, first_tick);
}

/* Each deadline is worked out from the origin, so neither rounding nor lateness adds up. */
static void aim_at_next_tick(Room *room)
{
    int hz = timeline_hz(&room->timeline);
    Time now = agenda_of(room)->now;
    Time due = room->beat_origin + ++room->beats * SECOND / hz;
    if (now - due > MAX_TICKS_BEHIND * SECOND / hz)
        start_ticker(room, now + SECOND / hz);
    else
        agenda_at(agenda_of(room), &room->ticker, due);
}

static void on_tick(Task *task)
{
    Room *room = CONTAINER_OF(task, Room, ticker);
    if (agenda_of(room)->now - task->due > SECOND / timeline_hz(&room->timeline) / 2)
        room->hub->late_ticks++;
    room->lead_in = false;
    play_advance(room);
    feed_publish(&room->feed);
    if (should_tick(room))
        aim_at_next_tick(room);
}

void play_schedule(Room *room)
{
    if (!should_tick(room)) {
        agenda_cancel(agenda_of(room), &room->ticker);
        room->lead_in = false;
    } else if (!agenda_holds(agenda_of(room), &room->ticker)) {
        start_ticker(room, agenda_of(room)->now);
    }
}

void play_lead_in(Room *room)
{
    room->lead_in = should_tick(room) && !room_is_turn_based(room);
    if (room->lead_in)
        start_ticker(room, agenda_of(room)->now + LEAD_IN);
}

void play_close_round(Room *room)
{
    for (int number = 0; number < room_seat_count(room); number++) {
        Seat *seat = &room->seats[number];
        int winner = ballot_close(&seat->ballot, room_game(room));
        /* In a slow game a round can end before any tick has played the last one's tap. */
        bool unplayed = seat->elected != NO_ACTION &&
                        room_game(room)->actions[seat->elected].kind == ACTION_TAP;
        if (winner != NO_ACTION || !unplayed)
            seat->elected = winner;
    }
}

static void open_round(Room *room)
{
    Agenda *agenda = agenda_of(room);
    if (room->pace == PACE_TIMER && !agenda_holds(agenda, &room->round))
        agenda_at(agenda, &room->round,
                  agenda->now + (room_is_turn_based(room) ? TURN_BASED_ROUND : ROUND));
}

/* Rounds follow each other until one has no votes, so a quiet room sets no timer. */
static void on_round(Task *task)
{
    Room *room = CONTAINER_OF(task, Room, round);
    play_close_round(room);
    for (int seat = 0; seat < room_seat_count(room); seat++)
        if (room->seats[seat].ballot.last_round.keys[0].count)
            open_round(room);
    if (room_is_turn_based(room))
        play_advance(room);
    feed_publish(&room->feed);
}

static void note_presser(Room *room, const Member *member)
{
    Digest *first = &room->seats[member->seat].first_presser;
    if (!first->text[0])
        *first = member->person;
    else if (!digest_equal(first, &member->person))
        play_mark(room, MARK_CROWD);
}

/* With several seats, the one in charge says when everyone is there. */
static bool may_start(const Room *room, const Member *member)
{
    const Member *chief = room->deputy ? room->deputy : room->owner;
    return room_seat_count(room) == 1 || member == chief || chief->seat == NO_SEAT;
}

static void press(Room *room, Member *member, int action, KeyEvent event)
{
    Seat *seat = &room->seats[member->seat];
    if (event != KEY_RELEASE)
        note_presser(room, member);
    if (room->control != CONTROL_VOTE && !room_is_turn_based(room)) {
        controls_key(&seat->controls, &member->hand, action, event);
    } else if (event != KEY_RELEASE && room->control == CONTROL_VOTE) {
        ballot_cast(&seat->ballot, &member->vote, action);
        open_round(room);
    } else if (event != KEY_RELEASE && make_move(room, member->seat, action) == PLAY_MOVED) {
        feed_publish(&room->feed);
    }
}

void play_key(Member *member, const char *key, KeyEvent event)
{
    Room *room = member->room;
    int action = game_find_action(room_game(room), key);
    if (member->cut_off || room->frozen || room_is_over(room))
        return;
    bool starts = room->ready && event != KEY_RELEASE && may_start(room, member) &&
                  (action != NO_ACTION || strcmp(key, "space") == 0);
    if (room->ready && !starts)
        return;
    if (action != NO_ACTION)
        press(room, member, action, event);
    if (starts) {
        room->ready = false;
        start_ticker(room, agenda_of(room)->now);
        agenda_cancel(agenda_of(room), &room->ticker);
        on_tick(&room->ticker);
    }
}

void play_let_go(Member *member)
{
    if (member->seat == NO_SEAT)
        return;
    Seat *seat = &member->room->seats[member->seat];
    controls_let_go(&seat->controls, &member->hand);
    ballot_withdraw(&seat->ballot, &member->vote);
}

void play_release_keys(Room *room)
{
    LIST_FOR_EACH (link, &room->players)
        play_let_go(CONTAINER_OF(link, Member, in_players));
    for (int number = 0; number < room_seat_count(room); number++) {
        Seat *seat = &room->seats[number];
        controls_forget(&seat->controls);
        ballot_discard(&seat->ballot);
        seat->elected = NO_ACTION;
    }
    agenda_cancel(agenda_of(room), &room->round);
}

void play_begin(Room *room, unsigned marks, bool has_players)
{
    const Setup *setup = &room->timeline.setup;
    if (room->seed_chosen || setup->seats > 1 || !options_are_default(setup->game, &setup->options))
        marks |= MARK_CUSTOM;
    if (room->pace == PACE_LOCKSTEP)
        marks |= MARK_BOT;
    LIST_FOR_EACH (link, &room->players)
        if (CONTAINER_OF(link, Member, in_players)->bot)
            marks |= MARK_BOT;
    for (int seat = 0; seat < setup->seats; seat++)
        room->seats[seat].first_presser = (Digest){0};
    room->marks = marks;
    room->ready = has_players && room->pace == PACE_TIMER && !room_is_turn_based(room);
}

void play_init(Room *room)
{
    room->ticker = (Task){.run = on_tick};
    room->round = (Task){.run = on_round};
    for (int seat = 0; seat < room_seat_count(room); seat++)
        room->seats[seat] = (Seat){.controls = {.game = room_game(room)}, .elected = NO_ACTION};
}
