#include "server/rooms/play.h"

#define TIME_TO_STAND_IN (10 * SECOND)

static bool is_unmanned(const Room *room, int number)
{
    const Seat *seat = &room->seats[number];
    if (!room_game(room)->autopilot || seat->present)
        return false;
    return seat->players.count == 0 ||
           room->hub->agenda.now - seat->deserted_at >= TIME_TO_STAND_IN;
}

/* False while it is still thinking. */
static bool ask_autopilot(Room *room, int number, SeatInput *input)
{
    const Game *game = room_game(room);
    Seat *seat = &room->seats[number];
    if (game->pilot_size && !seat->pilot_notes)
        seat->pilot_notes = must_alloc(game->pilot_size);
    *input = (SeatInput){0};
    return game->autopilot(room->head.state, number, seat->pilot_notes, input);
}

static Progress record(Room *room, const SeatInput inputs[], unsigned marks)
{
    if (!timeline_record(&room->timeline, &room->head, inputs))
        return PLAY_STILL;
    room->marks |= marks;
    record_note_change(room);
    if (room_is_over(room))
        results_finish(room);
    return PLAY_MOVED;
}

static Progress move_by_autopilot(Room *room, int seat, unsigned mark)
{
    SeatInput inputs[MAX_SEATS] = {0};
    return ask_autopilot(room, seat, &inputs[seat]) ? record(room, inputs, mark) : PLAY_THINKING;
}

Progress play_move(Room *room, int seat, int action)
{
    if (room_game(room)->actions[action].kind == ACTION_HINT)
        return move_by_autopilot(room, seat, MARK_HINTED);
    SeatInput inputs[MAX_SEATS] = {0};
    input_tap(&inputs[seat], action);
    return record(room, inputs, 0);
}

bool play_has_turn_to_make(const Room *room)
{
    for (int seat = 0; seat < room_seat_count(room); seat++)
        if (room->seats[seat].elected != NO_ACTION || is_unmanned(room, seat))
            return true;
    return false;
}

static Progress take_turn(Room *room, int number)
{
    Seat *seat = &room->seats[number];
    if (seat->elected == NO_ACTION)
        return is_unmanned(room, number) ? move_by_autopilot(room, number, MARK_BOT) : PLAY_STILL;
    Progress progress = play_move(room, number, seat->elected);
    if (progress != PLAY_THINKING)
        seat->elected = NO_ACTION;
    return progress;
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
static Progress tick(Room *room)
{
    SeatInput inputs[MAX_SEATS];
    unsigned marks = 0;
    for (int seat = 0; seat < room_seat_count(room); seat++) {
        inputs[seat] = take_input(room, seat);
        if (is_unmanned(room, seat)) {
            ask_autopilot(room, seat, &inputs[seat]);
            marks = MARK_BOT;
        }
    }
    return record(room, inputs, marks);
}

/* A run that was saved in mid-game has no ending to show, so it stops as if frozen. */
static Progress play_back(Room *room)
{
    timeline_seek(&room->timeline, &room->head, room->head.tick + 1);
    room->frozen = room->head.tick == room->timeline.length && !room_is_over(room);
    return PLAY_MOVED;
}

Progress play_advance(Room *room)
{
    if (room_is_over(room))
        return PLAY_STILL;
    if (room->kind == ROOM_REPLAY)
        return play_back(room);
    if (!room_is_turn_based(room))
        return tick(room);
    Progress progress = PLAY_STILL;
    for (int seat = 0; seat < room_seat_count(room) && progress == PLAY_STILL; seat++)
        progress = take_turn(room, seat);
    return progress;
}

void play_begin(Room *room, unsigned marks, bool has_players)
{
    const Setup *setup = &room->timeline.setup;
    if (room->seed_chosen || setup->seats > 1 || !options_are_default(setup->game, &setup->options))
        marks |= MARK_CUSTOM;
    if (room->pace == PACE_LOCKSTEP || !has_players)
        marks |= MARK_BOT;
    LIST_FOR_EACH (link, &room->players)
        if (CONTAINER_OF(link, Member, in_players)->bot)
            marks |= MARK_BOT;
    room->marks = marks;
    room->ready = has_players && room->pace == PACE_TIMER && !room_is_turn_based(room);
}
