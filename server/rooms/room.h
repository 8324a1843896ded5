/* One game in progress, with its people. This file has the data, and answers questions about it.
 * server/README.md says which file does what to it. */
#pragma once

#include "server/rooms/format.h"
#include "server/rooms/match.h"
#include "server/rooms/member.h"
#include "server/stage/scene.h"
#include "server/tables/run.h"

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

typedef enum { SANCTION_KICK, SANCTION_MUTE } SanctionKind;

/* Someone whom the owner keeps out of the room, or out of its chat. */
typedef struct {
    SanctionKind kind;
    Person *person; /* held. It applies to all of their user's people */
    Origin origin;
} Sanction;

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
    Clock clock;
    Skill autopilot_skill;
    Format format;
    bool private;
    bool frozen; /* at first */
} RoomPlan;

struct Room {
    RoomContext *context;
    RoomKind kind;
    char name[ROOM_NAME_SIZE];
    Control control;
    Clock clock;
    Skill autopilot_skill;
    Format format;
    bool private;
    Match match;

    Run run;
    bool ready; /* waiting for the key that starts it */
    bool frozen;
    bool lead_in;
    bool under_way;  /* a tick has been played since it last stood still */
    int countdown;   /* seconds until the first tick */
    Time started_at; /* when it last got under way */
    Time moved_at;   /* when the tick shown last changed */
    int moved_to;
    Task ticker;
    Time tick_origin; /* ticks are due at exact multiples of their period after this */
    int64_t ticks_since_origin;
    Time tick_cost;    /* a running mean */
    Task stand_in;     /* the autopilot takes over a deserted seat */
    Task fast_forward; /* plays a round out once only autopilots are left in it */
    Task ballot_timer; /* shows how a round of votes stands, and ends it */
    Time vote_ends;
    Task turn_deadline; /* these three are for the `turns` clock */
    int64_t turn;
    int moves_made;
    bool wants_par;
    Task par_work;
    struct ParSearch *par_search;

    List members;
    List previewers;
    List players; /* the longest present first */
    List queue;
    Member *owner;
    Member *deputy; /* has the time machine while the owner is cut off */
    Task absence_check;
    bool owner_away; /* see absence.h */
    int sanction_count;
    Sanction *sanctions;
    Seat seats[MAX_SEATS];

    Feed feed;
    List reviews;
    int relayed_reviews;
    Task reviews_due;
    Task announcement;
    Time next_announcement;
    Time chats[ROOM_CHATS_PER_SECOND];
    cJSON *recent_chat;
};

const Game *room_game(const Room *room);
/* A private room's name is its invitation, which no log should hold. */
#define PRIVATE_ROOM "a private room"
const char *room_name_for_log(const Room *room);
int room_seat_count(const Room *room);
bool room_is_turn_based(const Room *room);
bool room_is_over(const Room *room);
/* Whether it is a party's round that every person is out of, and only autopilots play on. */
bool room_is_left_to_autopilots(const Room *room);
/* Whether its game has begun and not ended, whatever tick is shown. */
bool room_is_unfinished(const Room *room);
/* How many players aren't cut off. */
int room_present_players(const Room *room);
/* The first to have sat down there, or NULL. */
Member *room_first_player(const Room *room, int seat);
/* From 1, or 0 for someone who isn't in the queue. */
int room_queue_place(const Member *member);
/* Whether they may start, resume, restart and configure it. */
bool room_may_be_run_by(const Member *member);
/* Whether everyone in it is gone, and only waited for. */
bool room_only_waits(const Room *room);
/* When the autopilot plays that seat from, or NEVER. */
Time room_autopilot_from(const Room *room, int seat);
bool room_autopilot_plays(const Room *room, int seat);
/* Whether anything that the room sends has that person's name. */
bool room_shows(const Room *room, const Person *person);
/* Who played, seat by seat. */
Credits room_credits(const Room *room);

Scene room_scene(const Room *room);
/* All of a frame's info that depends on the place in history, and the room's marks and votes. */
FrameInfo room_info(const Room *room, const Playhead *head);
/* A FeedPainter's work for that place. */
void room_paint(const Room *room, const Playhead *head, Frame *frame, bool screen, bool state);
/* Its settings, as they are stored. The plan that is read points into `fields`, and is frozen. */
void room_plan_to_json(const Room *room, cJSON *fields);
RoomPlan room_plan_from_json(const cJSON *fields);

/* The fields of the `room` event. */
void room_describe(const Room *room, cJSON *fields);
