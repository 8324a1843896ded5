/* One game in progress, with its people. This file has the data, and answers questions about it.
 * server/README.md says which file does what to it. */
#pragma once

#include "server/rooms/member.h"
#include "server/rooms/run.h"

enum { ROOM_CHATS_PER_SECOND = 5 };

typedef struct {
    List players; /* the first to sit down first */
    int present;  /* of them, not cut off */
    Time deserted_at;
    Controls controls;
    Ballot ballot;
    int elected; /* the last round's winning action, while it still has an effect */
    void *pilot_notes;
    Ahead *ahead; /* its first player's */
} Seat;

typedef enum {
    ROOM_GAME,
    ROOM_DEMO,   /* the autopilot's: no owner, no players, and never closed */
    ROOM_REPLAY, /* plays a stored run back: no players, and its history never changes */
} RoomKind;

/* How a room is made. */
typedef struct {
    RoomKind kind;
    const char *name; /* NULL lets the hub choose */
    Control control;
    Pace pace;
    Skill skill;
    bool private;
    bool frozen; /* at first */
} RoomPlan;

struct Room {
    RoomContext *context;
    RoomKind kind;
    char name[ROOM_NAME_SIZE];
    Control control;
    Pace pace;
    Skill skill;
    bool private;

    Run run;
    bool ready; /* waiting for the key that starts it */
    bool frozen;
    bool lead_in;
    bool under_way; /* a tick has been played since it last stood still */
    Task ticker;
    Time tick_origin; /* ticks are due at exact multiples of their period after this */
    int64_t ticks_since_origin;
    Time tick_cost;  /* a running mean */
    Task stand_in;   /* the autopilot takes over a deserted seat */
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

const Game *room_game(const Room *room);
/* A private room's name is its invitation, which no log should hold. */
#define PRIVATE_ROOM "a private room"
const char *room_name_for_log(const Room *room);
int room_seat_count(const Room *room);
bool room_is_turn_based(const Room *room);
bool room_is_over(const Room *room);
/* Whether everyone in it is gone, and only waited for. */
bool room_only_waits(const Room *room);
/* When the autopilot plays that seat from, or NEVER. */
Time room_autopilot_from(const Room *room, int seat);
bool room_autopilot_plays(const Room *room, int seat);
/* Who played, seat by seat. */
Credits room_credits(const Room *room);

/* All of a frame's info that depends on the place in history, and the room's marks and votes. */
FrameInfo room_info(const Room *room, const Playhead *head);
/* A FeedPainter's work for that place. */
void room_paint(const Room *room, const Playhead *head, Frame *frame, bool screen, bool state);
/* The fields of the `room` event. */
void room_describe(const Room *room, cJSON *fields);
