#include "server/rooms/time_machine.h"

#include "server/rooms/events.h"
#include "server/rooms/keys.h"
#include "server/rooms/review.h"
#include "server/rooms/ticker.h"

enum { SEED_CHARACTERS = 10 };

void time_machine_seek(Room *room, int tick)
{
    if (!room->frozen) {
        room->frozen = true;
        keys_release_all(room);
        ticker_update(room);
    }
    timeline_seek(&room->timeline, &room->head, tick);
    room_publish(room);
}

void time_machine_freeze(Room *room)
{
    time_machine_seek(room, room->head.tick);
}

void time_machine_resume(Room *room)
{
    if (!room->frozen)
        return;
    if (room->head.tick < room->timeline.length && room->kind != ROOM_REPLAY) {
        timeline_truncate(&room->timeline, room->head.tick);
        record_note_change(room);
        journal_note_cut(room);
        room->marks |= MARK_REWOUND;
    }
    room->frozen = false;
    room->ready &= room->players.count > 0;
    ticker_lead_in(room);
    ticker_update(room);
    room_publish(room);
    reviews_return_after(room, room->timeline.length);
}

Room *time_machine_fork(const Room *source, int tick, const RoomPlan *plan)
{
    Timeline timeline;
    timeline_copy(&timeline, &source->timeline, tick);
    Room *fork = room_adopt(source->hub, plan, &timeline);
    fork->seed_chosen = source->seed_chosen;
    fork->marks = source->marks | MARK_REWOUND | (plan->pace == PACE_LOCKSTEP ? MARK_BOT : 0);
    time_machine_seek(fork, tick);
    return fork;
}

void setup_random_seed(Hub *hub, Setup *setup)
{
    secret_text(&hub->secrets, setup->seed, SEED_CHARACTERS + 1);
}

void time_machine_restart(Room *room, bool fresh)
{
    if (room->kind == ROOM_REPLAY) {
        time_machine_seek(room, 0);
        time_machine_resume(room);
        return;
    }
    Setup setup = room->timeline.setup;
    unsigned marks = room->marks & (MARK_REWOUND | MARK_DAILY);
    if (room->timeline.length > 0)
        marks |= MARK_REWOUND;
    if (fresh) {
        setup_random_seed(room->hub, &setup);
        room->seed_chosen = false;
        room->record = (Record){0};
        marks = 0;
    }
    room->record.contributor_count = 0;
    record_note_change(room);
    journal_note_setup(room);
    playhead_free(&room->head);
    timeline_free(&room->timeline);
    timeline_init(&room->timeline, &setup);
    playhead_init(&room->head, &room->timeline);
    room->frozen = false;
    keys_release_all(room);
    play_begin(room, marks, room->players.count > 0);
    ticker_update(room);
    room_publish(room);
    reviews_return_after(room, -1);
    if (fresh)
        events_room_changed(room);
}
