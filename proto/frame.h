/* One picture of a room, and how it travels: the server encodes the difference between two
 * frames, and a client applies it. A full frame is the difference from nothing. */
#pragma once

#include "common/canvas.h"
#include "proto/protocol.h"

enum { MAX_VOTED_KEYS = 8, MAX_LATEST_TICKS = 24, SHOWING_SIZE = 32, STANDING_SIZE = 160 };
enum { MAX_LATEST_CUES = 16, COMMENTARY_SIZE = 160 };

/* One seat's votes in a ballot. The list ends at the first zero count. */
typedef struct {
    struct {
        char key[KEY_SIZE];
        int count;
    } keys[MAX_VOTED_KEYS];
} VoteCount;

typedef struct {
    int seat_count; /* 0 unless the room votes */
    VoteCount seats[MAX_SEATS];
} Votes;

/* The latest ticks at which something happened, in order. The list ends at the first zero. */
typedef struct {
    int ticks[MAX_LATEST_TICKS];
} LatestTicks;

typedef struct {
    int tick;
    int16_t kind, seat; /* a CueKind, and a seat or NO_SEAT */
} TimedCue;

/* Oldest first, and zeroed past `count`. */
typedef struct {
    int count;
    TimedCue list[MAX_LATEST_CUES];
} LatestCues;

/* A new field takes a row in frame_fields.c. */
typedef struct {
    int tick, length, hz;
    Status status;
    int winner; /* or NO_SEAT */
    Phase phase;
    Mode mode;
    bool lead_in;
    int seats;
    int scores[MAX_SEATS];
    unsigned marks;
    int board; /* that the run is heading for, or NO_BOARD */
    Votes votes;

    /* Only rooms that ask for them have these. */
    int countdown;    /* in seconds */
    unsigned out;     /* a bit for each seat whose game is over while the rest play on */
    int vote_seconds; /* left in this ballot */
    Votes running_votes;

    /* These are zero or empty where they don't apply. */
    LatestCues cues;
    char commentary[COMMENTARY_SIZE];
    LatestTicks deaths, levels, highlights;
    int parent_tick; /* at which a fork began */
    int played_ms;   /* in a turn-based game, up to its last move or pause */
    int par;
    char ghost[NAME_SIZE];
    int ghost_score;
    int speed;  /* of a replay, or of a review while it plays; in hundredths */
    bool again; /* that review is an instant replay */

    /* Only a cup has these. All but the first are about the player whose board it is. */
    int seconds_left;
    char showing[SHOWING_SIZE], showing_name[NAME_SIZE];
    int place;
    char standing[STANDING_SIZE];
} FrameInfo;

/* A zeroed Frame is empty and ready. */
typedef struct {
    FrameInfo info;
    Canvas canvas;
    cJSON *state;
    cJSON *notice; /* or NULL */
    cJSON *words;  /* the picture, as a string for a screen reader; or NULL */
    int64_t seq;   /* of the last message applied */
    bool whole;    /* a full frame has been applied, and every diff since */
} Frame;

static inline bool frame_is_over(const FrameInfo *info)
{
    return info->status == STATUS_WON || info->status == STATUS_LOST;
}

void frame_free(Frame *frame);
/* Makes `frame` what `next` is, but for its canvas unless `screen`, and leaves `next` without JSON.
 */
void frame_take_over(Frame *frame, Frame *next, bool screen);
/* A notice with no lines yet. */
cJSON *frame_new_notice(NoticeKind kind, const char *title);

/* Adds the line that turns `base` into `next` for that view; a NULL base gives a full frame.
 * Adds nothing, and returns false, if they look the same. */
bool frame_encode(Buffer *out, const Frame *base, const Frame *next, View view, int64_t seq);

/* Applies a `frame` message from an untrusted server. Fields that make no sense are ignored, cells
 * stay on the canvas, and every glyph is printable and one column wide. False, with `whole` unset,
 * for a diff that doesn't follow the last frame. */
bool frame_apply(Frame *frame, const cJSON *message);

/* A tile is a frame that travels beside a room's own, in a slot. The wall's have only a picture and
 * a state. */
enum { REPLAY_SLOT, FIRST_WALL_SLOT, WALL_SLOTS = 12, TILE_SLOTS = FIRST_WALL_SLOT + WALL_SLOTS };

/* As frame_encode, with `next`'s own `seq`. frame_apply takes the result. */
bool frame_encode_tile(Buffer *out, int slot, const Frame *base, const Frame *next);
/* Of a `tile` message; or -1. */
int frame_tile_slot(const cJSON *message);
/* Whether a `director` event has that slot in use. */
bool frame_tile_is_listed(const cJSON *director, int slot);
