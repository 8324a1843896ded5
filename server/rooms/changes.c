#include "server/rooms/changes.h"

#include "server/rooms/events.h"
#include "server/tables/ahead.h"
#include "server/tables/ticker.h"

/* Reviewers see the history grow a few times a second, rather than at every tick. */
#define REVIEW_DELAY (SECOND / 4)

/* A real-time game's clock starts with its next tick, but thinking about a move counts. */
static void keep_time(Room *room)
{
    Run *run = &room->run;
    bool thinking = !run->clock_runs && !room->frozen && room->kind == ROOM_GAME &&
                    room_is_turn_based(room) && run->timeline.length > 0 && !room_is_over(room);
    if (thinking || (room->frozen && run->clock_runs))
        run_keep_time(run, room->context->agenda->now, thinking);
}

void room_changed(Room *room, unsigned what)
{
    Agenda *agenda = room->context->agenda;
    if (room->moved_to != room->run.head.tick)
        room->moved_at = agenda->now;
    room->moved_to = room->run.head.tick;
    keep_time(room);
    ticker_update(room);
    if (what & CHANGED_PLAY) {
        feed_publish(&room->feed);
        if (room->reviews.count > 0 && !agenda_holds(agenda, &room->reviews_due))
            agenda_at(agenda, &room->reviews_due, agenda->now + REVIEW_DELAY);
    }
    ahead_update(room, what & CHANGED_PLAY);
    if (what & CHANGED_PEOPLE)
        events_room_changed(room);
    room->context->listener->changed(room, what);
}

void room_announce(Room *room)
{
    events_announce_now(room);
    room_changed(room, CHANGED_PLAY | CHANGED_DETAILS);
}
