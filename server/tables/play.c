#include "server/tables/play.h"

#include "server/rooms/changes.h"
#include "server/rooms/events.h"
#include "server/tables/ahead.h"
#include "server/tables/autopilot.h"
#include "server/tables/ticker.h"

/* A win by the autopilot is nobody's, even in someone's seat. */
static void end_round(Room *room)
{
    int seat = run_outcome(&room->run).winner;
    const Member *winner =
        seat == NO_SEAT || room_autopilot_plays(room, seat) ? NULL : room_first_player(room, seat);
    if (format_is_party(&room->format)) {
        match_end_round(&room->match, winner ? winner->person : NULL, room->format.first_to);
        events_announce_now(room);
    }
    room->context->listener->run_ended(room);
}

static PlayResult record(Room *room, const SeatInput inputs[], unsigned marks)
{
    bool had_id = room->run.id[0];
    if (!run_record(&room->run, inputs, marks))
        return PLAY_STILL;
    run_keep_time(&room->run, room->context->agenda->now, !room->run.ended_here);
    if (!room->under_way)
        room->started_at = room->context->agenda->now;
    room->under_way = true;
    bool attempts = room->run.day[0] && !room->run.attempted;
    if (attempts)
        run_mark(&room->run, room->context->listener->daily_began(room));
    if (had_id || attempts)
        room_changed(room, CHANGED_DETAILS);
    if (room->run.ended_here)
        end_round(room);
    return PLAY_MOVED;
}

/* It presses nothing when it is not that seat's turn. */
static PlayResult move_by_autopilot(Room *room, int seat, unsigned mark)
{
    SeatInput inputs[MAX_SEATS] = {0};
    if (!autopilot_choose(room, &room->run.head, seat, &inputs[seat]))
        return PLAY_THINKING;
    return inputs[seat].tap_count > 0 ? record(room, inputs, mark) : PLAY_STILL;
}

PlayResult play_move(Room *room, int seat, int action)
{
    if (room_game(room)->actions[action].kind == ACTION_HINT)
        return move_by_autopilot(room, seat, MARK_HINTED);
    SeatInput inputs[MAX_SEATS] = {0};
    input_tap(&inputs[seat], action);
    return record(room, inputs, 0);
}

static PlayResult take_turn(Room *room, int number)
{
    Seat *seat = &room->seats[number];
    if (seat->elected == NO_ACTION)
        return room_autopilot_plays(room, number) ? move_by_autopilot(room, number, MARK_BOT)
                                                  : PLAY_STILL;
    PlayResult result = play_move(room, number, seat->elected);
    if (result != PLAY_THINKING)
        seat->elected = NO_ACTION;
    return result;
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

/* A real-time game doesn't wait: an autopilot that is still thinking presses nothing. */
static PlayResult tick(Room *room)
{
    SeatInput inputs[MAX_SEATS];
    unsigned marks = 0;
    ahead_pass_keys(room);
    for (int seat = 0; seat < room_seat_count(room); seat++) {
        inputs[seat] = take_input(room, seat);
        if (room_autopilot_plays(room, seat)) {
            autopilot_choose(room, &room->run.head, seat, &inputs[seat]);
            marks = MARK_BOT;
        }
    }
    return record(room, inputs, marks);
}

/* A run that was saved in mid-game has no ending to show, so it stops as if frozen. */
static PlayResult play_back(Room *room)
{
    run_seek(&room->run, room->run.head.tick + 1);
    room->frozen = room->run.head.tick == room->run.timeline.length && !room_is_over(room);
    return PLAY_MOVED;
}

PlayResult play_advance(Room *room)
{
    if (room_is_over(room))
        return PLAY_STILL;
    if (room->kind == ROOM_REPLAY)
        return play_back(room);
    if (!room_is_turn_based(room))
        return tick(room);
    PlayResult result = PLAY_STILL;
    for (int seat = 0; seat < room_seat_count(room) && result == PLAY_STILL; seat++)
        result = take_turn(room, seat);
    return result;
}

static void count_tick(Room *room)
{
    int hz = timeline_hz(&room->run.timeline);
    room->context->ticks++;
    if (hz && room->context->agenda->now - room->ticker.due > SECOND / hz / 2)
        room->context->late_ticks++;
}

static void count_down(Room *room, int seconds)
{
    room->countdown = seconds;
    ticker_lead_in(room);
    room_changed(room, CHANGED_PLAY);
}

/* Among a thousand rooms, none is still in the cache at its next tick. Asking for all of it at once
 * costs one wait for memory in place of dozens. */
static void warm_up(const Room *room)
{
    const Canvas *shown = &room->feed.frame.canvas;
    prefetch(room, sizeof *room);
    prefetch(room->run.head.state, room_game(room)->state_size);
    prefetch(shown->cells, sizeof(Cell) * shown->width * shown->height);
}

static void on_tick(Task *task)
{
    Room *room = CONTAINER_OF(task, Room, ticker);
    warm_up(room);
    if (room->countdown > 1) {
        count_down(room, room->countdown - 1);
        return;
    }
    room->countdown = 0;
    Time began = room->context->agenda->now;
    count_tick(room);
    room->lead_in = false;
    if (!ahead_gain_lead(room) && play_advance(room) == PLAY_THINKING) {
        agenda_soon(room->context->agenda, task);
        return;
    }
    ticker_aim_at_next(room);
    room_changed(room, CHANGED_PLAY);
    ticker_note_cost(room, agenda_read_clock(room->context->agenda) - began);
}

static void on_stand_in(Task *task)
{
    room_changed(CONTAINER_OF(task, Room, stand_in), CHANGED_PEOPLE);
}

/* A little at a time, so that it holds up no other room. */
static void on_fast_forward(Task *task)
{
    enum { TICKS_AT_A_TIME = 50 };
    Room *room = CONTAINER_OF(task, Room, fast_forward);
    for (int i = 0; i < TICKS_AT_A_TIME && room_is_left_to_autopilots(room); i++)
        play_advance(room);
    agenda_soon(room->context->agenda, task);
    room_changed(room, CHANGED_PLAY);
}

void play_init(Room *room)
{
    room->ticker = (Task){.run = on_tick};
    room->fast_forward = (Task){.run = on_fast_forward, .priority = PRIORITY_CHORE};
    room->stand_in = (Task){.run = on_stand_in};
}

void play_begin(Room *room, bool has_players)
{
    bool by_bots = room->clock != CLOCK_TIMER || !has_players;
    LIST_FOR_EACH (link, &room->players)
        by_bots |= CONTAINER_OF(link, Member, in_players)->bot;
    run_mark(&room->run, by_bots ? MARK_BOT : 0);
    play_await_start(room, has_players);
}

void play_await_start(Room *room, bool has_players)
{
    room->ready = has_players && room->run.timeline.length == 0 && room->clock == CLOCK_TIMER &&
                  !room_is_turn_based(room);
}

void play_start(Room *room)
{
    room->ready = false;
    if (room->format.countdown) {
        count_down(room, room->format.countdown);
        return;
    }
    ticker_start_now(room);
    on_tick(&room->ticker);
}
