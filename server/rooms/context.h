/* All that a room knows of the world outside it. */
#pragma once

#include "server/base/secret.h"
#include "server/people/people.h"
#include "server/stage/feed.h"

typedef struct Room Room;
typedef struct Member Member;

/* What has changed in a room, as bits. */
enum {
    CHANGED_AUDIENCE = 0,     /* only who is looking, and at what */
    CHANGED_PLAY = 1 << 0,    /* what a frame shows */
    CHANGED_PEOPLE = 1 << 1,  /* what the `room` event says */
    CHANGED_DETAILS = 1 << 2, /* something that is kept, but not shown */
};

/* Everything that a room has to report goes through here. */
typedef struct {
    void (*changed)(Room *room, unsigned what);
    /* The member has pressed their first key of this run. Returns the marks that this earns it. */
    unsigned (*first_press)(const Member *member);
    /* The same for the first tick of a daily challenge. */
    unsigned (*daily_began)(Room *room);
    /* The member is about to leave their room. */
    void (*leaving)(Member *member);
    void (*run_ended)(Room *room);
    /* The room has let go of all that it held, and its memory is the listener's to free. */
    void (*closed)(Room *room);
} RoomListener;

typedef struct {
    Agenda *agenda;
    Secrets *secrets;
    const RoomListener *listener;
    Feeds feeds;
    int64_t ticks, late_ticks;
} RoomContext;
