#include "server/rooms/machine.h"

#include "server/rooms/keys.h"
#include "server/rooms/tell.h"
#include "server/rooms/ticker.h"

enum { SEED_CHARACTERS = 10 };

void machine_freeze(Room *room)
{
    if (room->frozen)
        return;
    room->frozen = true;
    keys_release_all(room);
    ticker_update(room);
    feed_publish(&room->feed);
}

void machine_resume(Room *room)
{
    if (!room->frozen)
        return;
    room->frozen = false;
    room->ready &= room->players.count > 0;
    ticker_lead_in(room);
    ticker_update(room);
    feed_publish(&room->feed);
}

void machine_draw_seed(Hub *hub, Setup *setup)
{
    secret_text(&hub->secrets, setup->seed, SEED_CHARACTERS + 1);
}

void machine_restart(Room *room, bool fresh)
{
    Setup setup = room->timeline.setup;
    unsigned marks = room->marks & (MARK_REWOUND | MARK_DAILY);
    if (room->timeline.length > 0)
        marks |= MARK_REWOUND;
    if (fresh) {
        machine_draw_seed(room->hub, &setup);
        room->seed_chosen = false;
        marks = 0;
    }
    playhead_free(&room->head);
    timeline_free(&room->timeline);
    timeline_init(&room->timeline, &setup);
    playhead_init(&room->head, &room->timeline);
    room->frozen = false;
    keys_release_all(room);
    play_begin(room, marks, room->players.count > 0);
    ticker_update(room);
    feed_publish(&room->feed);
    if (fresh)
        tell_room_changed(room);
}
