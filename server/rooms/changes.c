#include "server/rooms/changes.h"

#include "server/rooms/ahead.h"
#include "server/rooms/events.h"
#include "server/rooms/ticker.h"

/* Reviewers see the history grow a few times a second, rather than at every tick. */
#define REVIEW_DELAY (SECOND / 4)

void room_changed(Room *room, unsigned what)
{
    Agenda *agenda = room->context->agenda;
    if (room->moved_to != room->run.head.tick)
        room->moved_at = agenda->now;
    room->moved_to = room->run.head.tick;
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
