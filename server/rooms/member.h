/* Whoever is behind one ticket. A member usually has a connection, but a player or an owner
 * outlasts theirs for a while, and keeps their place for the next one. */
#pragma once

#include "server/hub/hub.h"
#include "server/input/ballot.h"
#include "server/input/controls.h"

/* A member's place, as the `you` event tells it. */
typedef struct {
    int seat;
    bool owner, deputy;
} MemberRole;

typedef struct Review Review;
typedef struct PendingEvent PendingEvent;

struct Member {
    Hub *hub;
    Digest person; /* of the token */
    Digest ticket;
    char name[NAME_SIZE];
    bool bot;

    Outlet *outlet; /* NULL while waited for */
    Origin origin;
    bool cut_off; /* waited for, or not answering beats */
    Link waiting;
    Task expiry;

    Room *room;
    Room *previewed; /* only while in no room */
    Link in_room;
    int seat; /* NO_SEAT for a watcher */
    Link in_players, in_seat;
    PressedActions pressed_actions;
    Vote vote;
    View view;
    Viewer viewer;
    Review *review; /* while looking at the past in private */
    MemberRole told;
    Task update;   /* tell.h's, while a change waits its turn to be told */
    Task eviction; /* preview.h's, likewise */
    PendingEvent *pending_event;
};

/* Not connected yet. */
Member *member_new(Hub *hub, const Digest *person, const Digest *ticket);
/* Leaves any room first. */
void member_free(Member *member);
/* The member that this person got that ticket for, or NULL. */
Member *member_find(Hub *hub, const Digest *person, const Digest *ticket);

/* Takes `name` or one like it, and returns to any place that was kept. */
void member_connect(Member *member, Outlet *outlet, const Origin *origin, const char *name);
/* Frees the member, unless a room waits for them. */
void member_disconnect(Member *member);
/* Starts the wait for a member that has a place but no connection. */
void member_await(Member *member);
/* Ends that wait and frees them. If the room holds nobody else, its game is stored. */
void member_give_up(Member *member);
/* Gives up the connection and nothing else, so that another can take over at once. */
void member_unplug(Member *member);

Role member_role(const Member *member);
/* Adds `role` and `seat`. */
void member_describe_seat(const Member *member, cJSON *fields);
/* Sends and deletes an event, if there is a connection. */
void member_send(Member *member, cJSON *event);
