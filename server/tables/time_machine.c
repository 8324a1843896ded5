#include "server/tables/time_machine.h"

#include "server/rooms/changes.h"
#include "server/rooms/review.h"
#include "server/tables/keys.h"
#include "server/tables/ticker.h"

void time_machine_seek(Room *room, int tick)
{
    if (!room->frozen)
        keys_release_all(room);
    room->frozen = true;
    run_seek(&room->run, tick);
    room_changed(room, CHANGED_PLAY);
}

void time_machine_freeze(Room *room)
{
    time_machine_seek(room, room->run.head.tick);
}

void time_machine_resume(Room *room)
{
    if (!room->frozen)
        return;
    if (room->kind != ROOM_REPLAY)
        run_cut(&room->run);
    room->frozen = false;
    room->ready &= room->players.count > 0;
    ticker_lead_in(room);
    room_changed(room, CHANGED_PLAY | CHANGED_DETAILS);
    reviews_return_after(room, room->run.timeline.length);
}

void time_machine_restart(Room *room, bool fresh)
{
    if (room->kind == ROOM_REPLAY) {
        time_machine_seek(room, 0);
        time_machine_resume(room);
        return;
    }
    run_restart(&room->run, fresh ? room->context->secrets : NULL);
    room->frozen = false;
    keys_release_all(room);
    play_begin(room, room->players.count > 0);
    room_changed(room, CHANGED_PLAY | CHANGED_DETAILS);
    reviews_return_after(room, -1);
    if (fresh)
        room_changed(room, CHANGED_PEOPLE);
}

/* A wreck burns for a moment before the game is over, and a player takes one to find the key. */
int time_machine_retry_tick(const Room *room)
{
    enum { SECONDS_BACK = 3, SECONDS_TO_REACT = 5 };
    const Timeline *timeline = &room->run.timeline;
    int hz = timeline_pace_hz(timeline);
    int death = timeline->deaths.count ? timeline->deaths.ticks[timeline->deaths.count - 1] : 0;
    bool recent = death > 0 && timeline->length - death <= SECONDS_TO_REACT * hz;
    return max_int(0, (recent ? death : timeline->length) - SECONDS_BACK * hz);
}
