/* One game in progress, with its people. This file has the data and a room's life; what goes on
 * inside is in seating.h (who is where), keys.h (what a key does), play.h (moving the game),
 * ticker.h (when), machine.h and review.h (the time machine), tell.h (what members hear of it),
 * door.h (kicks), preview.h (looking in from outside), and record.h and journal.h (what the disk
 * keeps). */
#pragma once

#include "server/history/timeline.h"
#include "server/hub/results.h"

enum { ROOM_CHATS_PER_SECOND = 5 };

typedef struct {
    List players; /* the first to sit down first */
    int present;  /* of them, not cut off */
    Time deserted_at;
    Controls controls;
    Ballot ballot;
    int elected; /* the last round's winning action, while it still has an effect */
    void *pilot_notes;
} Seat;

typedef enum {
    ROOM_GAME,
    ROOM_DEMO,   /* the autopilot's: no owner, no players, and never closed */
    ROOM_REPLAY, /* plays a stored run back: no players, and its history never changes */
} RoomKind;

/* What is fixed when a room is made. */
typedef struct {
    RoomKind kind;
    const char *name; /* NULL lets the server choose */
    Control control;
    Pace pace;
    bool private;
} RoomPlan;

struct Room {
    Hub *hub;
    Link in_hub;
    RoomKind kind;
    char name[ROOM_NAME_SIZE];
    Control control;
    Pace pace;
    bool private;

    Timeline timeline;
    Playhead head;
    unsigned marks;
    bool seed_chosen;
    Record record;
    JournalPosition position;

    bool ready; /* waiting for the key that starts it */
    bool frozen;
    bool lead_in;
    Task ticker;
    Time tick_origin; /* ticks are due at exact multiples of their period after this */
    int64_t ticks_since_origin;
    Task vote_round; /* ends a round of votes */

    List members;
    List previewers;
    List players; /* the longest present first */
    Member *owner;
    Member *deputy; /* has the time machine while the owner is cut off */
    Seat seats[MAX_SEATS];
    Exclusion *exclusions;
    int exclusion_count;

    Feed feed;
    List reviews;
    Task reviews_due;
    Task announcement;
    Time next_announcement;
    Time chats[ROOM_CHATS_PER_SECOND];
};

/* An empty room at tick 0. A name in the plan must be free. */
Room *room_new(Hub *hub, const RoomPlan *plan, const Setup *setup);
/* The same, but it takes over a timeline that has history. */
Room *room_adopt(Hub *hub, const RoomPlan *plan, const Timeline *timeline);
/* It must be empty. */
void room_free(Room *room);

const Game *room_game(const Room *room);
/* A private room's name is its invitation, which no log should hold. */
#define PRIVATE_ROOM "a private room"
const char *room_name_for_log(const Room *room);
int room_seat_count(const Room *room);
bool room_is_turn_based(const Room *room);
bool room_is_over(const Room *room);
/* Whether everyone in it is gone, and only waited for. */
bool room_only_waits(const Room *room);
/* Shows everyone what has changed. */
void room_publish(Room *room);
/* Adds marks to the run, and shows them. */
void room_mark(Room *room, unsigned marks);

/* All of a frame's info that depends on the place in history, and the room's marks and votes. */
FrameInfo room_info(const Room *room, const Playhead *head);
/* A FeedPainter's work for that place. */
void room_paint(const Room *room, const Playhead *head, Frame *frame, bool screen, bool state);
/* The fields of the `room` event. */
void room_describe(const Room *room, cJSON *fields);
