#include "server/tables/ticker.h"

#define LEAD_IN SECOND
#define TIME_TO_SEE_A_CRASH (3 * SECOND / 2)
#define ABSENCE_CHECK_GAP (10 * SECOND)

/* A room further behind than this, after a suspend say, slips rather than races to catch up. */
enum { MAX_TICKS_BEHIND = 5 };
/* A room is costly if it takes more than one part in this many of the loop. */
enum { FAIR_SHARES = 100, TICKS_IN_MEAN = 8 };

/* In a turn-based game: whether a vote or the autopilot has a move to make. */
static bool has_turn_to_make(const Room *room)
{
    for (int seat = 0; seat < room_seat_count(room); seat++)
        if (room->seats[seat].elected != NO_ACTION || room_autopilot_plays(room, seat))
            return true;
    return false;
}

static bool should_tick(const Room *room)
{
    if (room->clock != CLOCK_TIMER || room->frozen || room->ready || room_is_over(room))
        return false;
    if (room->kind == ROOM_DEMO)
        return room->members.count + room->previewers.count > 0;
    return room->kind == ROOM_REPLAY || !room_is_turn_based(room) || has_turn_to_make(room);
}

static void start_at(Room *room, Time first_tick)
{
    room->tick_origin = first_tick;
    room->ticks_since_origin = 0;
    agenda_at(room->context->agenda, &room->ticker, first_tick);
}

/* Everyone is told when the autopilot takes a deserted seat, and a turn-based game then moves. */
static void await_stand_in(Room *room)
{
    Agenda *agenda = room->context->agenda;
    Time first = NEVER;
    for (int seat = 0; seat < room_seat_count(room) && room_present_players(room) > 0; seat++) {
        Time from = room_autopilot_from(room, seat);
        if (from > agenda->now && from < first)
            first = from;
    }
    bool is_due = agenda_holds(agenda, &room->stand_in) && room->stand_in.due <= agenda->now;
    if (is_due)
        return;
    if (first == NEVER)
        agenda_cancel(agenda, &room->stand_in);
    else
        agenda_at(agenda, &room->stand_in, first);
}

/* Keeps a timer set for as long as it is wanted. */
static void keep_timer(Room *room, Task *task, bool wanted, Time delay)
{
    Agenda *agenda = room->context->agenda;
    if (!wanted)
        agenda_cancel(agenda, task);
    else if (!agenda_holds(agenda, task))
        agenda_at(agenda, task, agenda->now + delay);
}

/* Whether anyone would be held up if the owner or a player walked away. */
static bool depends_on_others(const Room *room)
{
    const Member *owner = room->owner;
    int others = room_present_players(room) - (owner && owner->seat != NO_SEAT && !owner->cut_off);
    bool is_shared = room_seat_count(room) > 1 || (owner && owner->cut_off);
    return room->queue.count > 0 || (others > 0 && is_shared && !room->owner_away);
}

void ticker_update(Room *room)
{
    Agenda *agenda = room->context->agenda;
    if (!should_tick(room)) {
        agenda_cancel(agenda, &room->ticker);
        room->lead_in = false;
        room->countdown = 0;
    } else if (!agenda_holds(agenda, &room->ticker)) {
        start_at(room, agenda->now);
    }
    await_stand_in(room);
    keep_timer(room, &room->fast_forward, room_is_left_to_autopilots(room),
               room->clock == CLOCK_TIMER ? TIME_TO_SEE_A_CRASH : 0);
    keep_timer(room, &room->absence_check, depends_on_others(room), ABSENCE_CHECK_GAP);
    keep_timer(room, &room->par_work,
               room->wants_par && !room->run.par && game_has_par(room_game(room)), 0);
}

void ticker_lead_in(Room *room)
{
    room->lead_in = should_tick(room) && room->kind == ROOM_GAME && !room_is_turn_based(room);
    if (room->lead_in)
        start_at(room, room->context->agenda->now + LEAD_IN);
}

void ticker_start_now(Room *room)
{
    start_at(room, room->context->agenda->now);
}

/* Each deadline is worked out from the origin, so neither rounding nor lateness adds up. */
void ticker_aim_at_next(Room *room)
{
    int hz = timeline_pace_hz(&room->run.timeline);
    Time now = room->context->agenda->now;
    Time due = room->tick_origin + ++room->ticks_since_origin * SECOND / hz;
    if (now - due > MAX_TICKS_BEHIND * SECOND / hz)
        start_at(room, now + SECOND / hz);
    else
        agenda_at(room->context->agenda, &room->ticker, due);
}

/* One slow tick may be the machine's doing, so each counts for little. */
void ticker_note_cost(Room *room, Time cost)
{
    Time fair = SECOND / FAIR_SHARES / timeline_pace_hz(&room->run.timeline);
    room->tick_cost += ((cost < 2 * fair ? cost : 2 * fair) - room->tick_cost) / TICKS_IN_MEAN;
    room->ticker.priority = room->tick_cost > fair ? PRIORITY_LOW : PRIORITY_HIGH;
}
