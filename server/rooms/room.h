/* The people round a table: who is here, who is in charge, who waits, and the party's tally. This
 * file has the data and answers questions about it. README.md says which file does what. */
#pragma once

#include "server/base/origin.h"
#include "server/cups/cup.h"
#include "server/rooms/match.h"
#include "server/tables/ticker.h"

enum { ROOM_CHATS_PER_SECOND = 5, NAMES_IN_EVENT = 20, ROOM_ID_SIZE = 9 };

typedef struct Room Room;
typedef struct Member Member;

/* Everything that a room has to report or to ask goes through here. */
typedef struct {
    void (*changed)(Room *room, unsigned what);
    void (*began)(Room *room);                /* as a TableListener's */
    bool (*has_daily_seed)(const Room *room); /* one that is today's somewhere */
    void (*leaving)(Member *member);          /* they are about to */
    void (*seated)(Room *room);               /* others may have the seats now */
    void (*run_ended)(Room *room);
    void (*cup_round_ended)(Room *room); /* as a CupListener's */
    void (*show_due)(Room *room);        /* its tiles are to be brought up to date */
    /* The room has let go of all that it held, and its memory is the listener's to free. */
    void (*closed)(Room *room);
} RoomListener;

/* All that a room knows of the world outside it. */
typedef struct {
    Agenda *agenda;
    Secrets *secrets;
    const RoomListener *listener;
    Tables tables;
} RoomContext;

/* A member's place, as the `you` event tells it. */
typedef struct {
    bool known; /* they have been told of this room */
    int seat, place;
    bool owner, deputy, entered;
    unsigned rights;
    int cup_place; /* between a cup's rounds; or 0 */
    char looks_at[PERSON_ID_SIZE];
    View view; /* if it has tiles; or else VIEW_SCREEN */
} MemberRole;

/* Whoever is behind one ticket. A member usually has a connection, but a player or an owner
 * outlasts theirs for a while, and keeps their place for the next one. */
struct Member {
    RoomContext *context;
    Person *person;
    Link in_person; /* while connected */
    Digest ticket;
    Origin origin;
    Viewer viewer;
    Player player;

    Room *room;
    Room *previewed; /* only while in no room */
    Room *away_from; /* while on an excursion: see excursions.h */
    Link in_room, in_queue;
    int place;                     /* in the queue, from 1; or 0 */
    bool knows_rounds;             /* they have asked for this room's: see excursions.h */
    bool is_placeholder;           /* for its person, who is on an excursion */
    bool has_queued;               /* in this room */
    bool lent_table;               /* in its cup, to a newer window of theirs */
    Entrant *entrant;              /* while they are entered in its cup */
    char looks_at[PERSON_ID_SIZE]; /* whose table there they watch, or "" */
    Time active_at;                /* when they last did something there */
    Time cut_off_at;
    uint64_t seed_accepted; /* the hash of one that they came to see, though that has a price */
    MemberRole told;
    const char *news;      /* for the next `you` to tell, or NULL */
    bool is_between_feeds; /* events.h's: they may have missed a `room` event */
    Task update;           /* events.h's, while a change waits to be told */
    Task eviction;         /* preview.h's, likewise */
    struct PendingEvent *pending_event;
};

typedef enum { SANCTION_KICK, SANCTION_MUTE } SanctionKind;

/* Someone whom the owner keeps out of the room, or out of its chat. */
typedef struct {
    SanctionKind kind;
    Person *person; /* held. It applies to all of their user's people */
} Sanction;

/* The owner of a cup who has left it, and will own it again if they come back. */
typedef struct {
    char person[PERSON_ID_SIZE]; /* or "" */
    bool played;                 /* so their big screen, which only watches, isn't them */
} AbsentHost;

struct Room {
    RoomContext *context;
    char name[ROOM_NAME_SIZE];
    char id[ROOM_ID_SIZE]; /* tells it from others that have had its name; a demo has none */
    Settings settings;
    Table table;
    Match match;
    Tiles tiles;
    char rounds_key[RUN_ID_SIZE]; /* under which the store lists its rounds; it is never sent */
    int rounds_ended;
    Cup *cup; /* or NULL. In a cup nobody sits at `table`, which is its screen */

    List members, previewers, queue;
    int excursions; /* members who are `away_from` it */
    Member *owner;
    AbsentHost absent_host;
    Member *deputy;          /* the longest-present player, while the owner is cut off */
    bool owner_away;         /* see absence.h */
    unsigned players_rights; /* as they were last told */
    Payer mover;             /* whoever last did something to its game */
    Task absence_check;
    Task recount; /* of a party's seats */
    Sanction *sanctions;
    int sanction_count;
    Buffer visitors; /* the users who have left lately */
    Buffer admitted; /* while it is locked: those who may enter */

    Task announcement;
    Time next_announcement;
    Time chats[ROOM_CHATS_PER_SECOND];
    cJSON *recent_chat;
};

/* Call it after any change, with table.h's CHANGED bits. */
static inline void room_changed(Room *room, unsigned what)
{
    table_changed(&room->table, what);
}

/* How many people keep it open. */
static inline int room_count_keepers(const Room *room)
{
    return room->members.count + room->excursions;
}

static inline bool room_is_deserted(const Room *room)
{
    return room_count_keepers(room) == 0 && room->settings.kind != ROOM_DEMO;
}

/* The member at a link of the table's `players`. */
static inline Member *room_player_at(Link *link)
{
    return CONTAINER_OF(link, Member, player.in_table);
}

/* The member at a link of its `members` or its `previewers`. */
static inline Member *room_member_at(Link *link)
{
    return CONTAINER_OF(link, Member, in_room);
}

static inline Member *room_queued_at(Link *link)
{
    return CONTAINER_OF(link, Member, in_queue);
}

static inline bool member_plays(const Member *member)
{
    return member->player.seat != NO_SEAT;
}

/* Whether they sit, wait to, or are in the cup. */
static inline bool member_takes_part(const Member *member)
{
    return member_plays(member) || member->place || member->entrant;
}

/* The table whose game they see. */
static inline Table *member_table(const Member *member)
{
    return table_shown(CONTAINER_OF(member->viewer.stage, Table, stage));
}

/* The member at a link of the cup's `entered`. */
static inline Member *room_entered_at(Link *link)
{
    return CONTAINER_OF(standings_entered_at(link)->player, Member, player);
}

static inline Payer member_payer(const Member *member)
{
    return (Payer){member->person->user, member->origin};
}

/* The seat that they have, or between a cup's rounds will have; or NO_SEAT. */
int member_seat(const Member *member);
/* Adds `role` and `seat`. */
void member_describe_seat(const Member *member, cJSON *fields);

/* A private room's name is its invitation, which no log or refusal should hold. */
#define PRIVATE_ROOM "a private room"
const char *room_name_for_log(const Room *room);
/* The first to have sat down there, or NULL. */
Member *room_first_player(const Room *room, int seat);
/* The first in the queue after `after` (which may be NULL) who could play now; or NULL. */
Member *room_next_in_queue(const Room *room, const Member *after);
/* Those who are entered in its cup, the first to enter first; none if it has no cup. */
const List *room_entered(const Room *room);
/* The one of them who is that person, or NULL. */
Member *room_find_entered(const Room *room, const Person *person);
/* How many sit or are in the cup; and how many of those aren't cut off. */
int room_count_players(const Room *room);
int room_count_present(const Room *room);
/* Whether everyone in it is gone and only waited for, so that it would close without them. */
bool room_only_waits(const Room *room);
/* Whether its event or its frames may have that person's name. */
bool room_shows(const Room *room, const Person *person);

/* Whether anyone but its own players could ever have a seat. */
bool room_takes_players(const Room *room);

/* What it takes to open it again, but for its people and its tally. */
void room_to_json(const Room *room, cJSON *fields);
/* What a list of rooms says of it. */
void room_describe(const Room *room, cJSON *fields);
/* The `room` event, which adds the names of those who don't play. */
cJSON *room_event(const Room *room);
