#include "server/rooms/ticker.h"

#include "server/rooms/play.h"
#include "server/rooms/time_machine.h"

#define LEAD_IN SECOND
#define DEMO_REST (3 * SECOND)

/* A room further behind than this, after a suspend say, slips rather than races to catch up. */
enum { MAX_TICKS_BEHIND = 5 };

static bool should_tick(const Room *room)
{
    if (room->kind == ROOM_DEMO)
        /* A new run would take the history from under its reviewers, with nobody to see it. */
        return room->members.count + room->previewers.count >
               (room_is_over(room) ? room->reviews.count : 0);
    if (room->pace != PACE_TIMER || room->frozen || room->ready || room_is_over(room))
        return false;
    return room->kind == ROOM_REPLAY || !room_is_turn_based(room) || play_has_turn_to_make(room);
}

static void start_at(Room *room, Time first_tick)
{
    room->tick_origin = first_tick;
    room->ticks_since_origin = 0;
    agenda_at(&room->hub->agenda, &room->ticker, first_tick);
}

/* Each deadline is worked out from the origin, so neither rounding nor lateness adds up. */
static void aim_at_next_tick(Room *room)
{
    int hz = timeline_pace_hz(&room->timeline);
    Time now = room->hub->agenda.now;
    Time due = room->tick_origin + ++room->ticks_since_origin * SECOND / hz;
    if (room_is_over(room))
        start_at(room, now + DEMO_REST);
    else if (now - due > MAX_TICKS_BEHIND * SECOND / hz)
        start_at(room, now + SECOND / hz);
    else
        agenda_at(&room->hub->agenda, &room->ticker, due);
}

static void count_if_late(Room *room)
{
    int hz = timeline_hz(&room->timeline);
    if (hz && room->hub->agenda.now - room->ticker.due > SECOND / hz / 2)
        room->hub->late_ticks++;
}

static void on_tick(Task *task)
{
    Room *room = CONTAINER_OF(task, Room, ticker);
    if (room->kind == ROOM_DEMO && room_is_over(room)) {
        time_machine_restart(room, true);
        return;
    }
    count_if_late(room);
    room->lead_in = false;
    if (play_advance(room) == PLAY_THINKING) {
        agenda_soon(&room->hub->agenda, task);
        return;
    }
    room_publish(room);
    if (should_tick(room))
        aim_at_next_tick(room);
}

void ticker_init(Room *room)
{
    room->ticker = (Task){.run = on_tick};
}

void ticker_update(Room *room)
{
    Agenda *agenda = &room->hub->agenda;
    if (!should_tick(room)) {
        agenda_cancel(agenda, &room->ticker);
        room->lead_in = false;
    } else if (!agenda_holds(agenda, &room->ticker)) {
        start_at(room, agenda->now);
    }
}

void ticker_lead_in(Room *room)
{
    room->lead_in = should_tick(room) && room->kind == ROOM_GAME && !room_is_turn_based(room);
    if (room->lead_in)
        start_at(room, room->hub->agenda.now + LEAD_IN);
}

void ticker_start_now(Room *room)
{
    start_at(room, room->hub->agenda.now);
    agenda_cancel(&room->hub->agenda, &room->ticker);
    on_tick(&room->ticker);
}
