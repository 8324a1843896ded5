/* Whoever is behind one ticket. A member usually has a connection, but a player or an owner
 * outlasts theirs for a while, and keeps their place for the next one. */
#pragma once

#include "server/base/origin.h"
#include "server/input/ballot.h"
#include "server/input/controls.h"
#include "server/rooms/context.h"

/* Someone who is kept out of a room, or of the server. */
typedef struct {
    Digest user;
    Origin origin;
} Exclusion;

/* A member's place, as the `you` event tells it. */
typedef struct {
    int seat;
    bool owner, deputy, queued;
} MemberRole;

typedef struct Ahead Ahead;
typedef struct Review Review;
typedef struct PendingEvent PendingEvent;

struct Member {
    RoomContext *context;
    Person *person;
    Link in_person; /* while connected */
    Digest ticket;
    bool bot;
    bool keeps; /* wants every unfinished game that they leave to be stored */

    Outlet *outlet; /* NULL while waited for */
    Origin origin;
    int round_trip_ms; /* as their client says; 0 if it doesn't */
    bool cut_off;      /* waited for, or not answering beats */

    Room *room;
    Room *previewed; /* only while in no room */
    Link in_room;
    int seat;    /* NO_SEAT for a watcher */
    bool queued; /* for a seat; then `in_seat` is a link of the room's queue */
    Link in_players, in_seat;
    Time active_at;      /* when they last did something in the room */
    int64_t moved_until; /* the turn from which they may move again */
    PressedActions pressed_actions;
    Vote vote;
    View view;
    Reader reader;
    Review *review;        /* while looking at the past in private */
    bool reviews_at_relay; /* the same, where a relay does the work */
    int relayed_tick;
    Ahead *ahead; /* while playing from far away */
    MemberRole told;
    Task update;   /* events.h's, while a change waits its turn to be told */
    Task eviction; /* preview.h's, likewise */
    PendingEvent *pending_event;
};

bool member_is_reviewing(const Member *member);
Role member_role(const Member *member);
/* Adds `role` and `seat`. */
void member_describe_seat(const Member *member, cJSON *fields);
/* Sends and deletes an event, if there is a connection. */
void member_send(Member *member, cJSON *event);

bool exclusion_applies(const Exclusion *exclusion, const Digest *user, const Origin *origin);

Payer member_payer(const Member *member);
