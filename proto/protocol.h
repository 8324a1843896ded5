/* The protocol's limits and vocabulary. REFERENCE.md beside this file is the reference. */
#pragma once

#include "common/cue_kind.h"
#include "common/json.h"

#define ARCADE_VERSION "0.2.0"

enum {
    PROTOCOL_VERSION = 1,
    DEFAULT_PORT = 27223,

    MAX_REQUEST_BYTES = 4096,
    MAX_SERVER_LINE_BYTES = 16 * 1024 * 1024,
    MAX_JSON_DEPTH = 16,
    MAX_NAME_COLUMNS = 20,
    MAX_CHAT_CHARACTERS = 200,
    MAX_STEP_TICKS = 1000,
    MAX_RUN_TICKS = 648000,
    MAX_ROUND_TRIP_MS = 99999,
    MAX_FIRST_TO = 99,
    MAX_COUNTDOWN = 10,
    MAX_VOTE_MS = 30000,
    MAX_SEATS = 8,
    MAX_PACE_HZ = 1000,
    MAX_CUP_ROUNDS = 100,
    MIN_CUP_SECONDS = 3,
    MAX_CUP_SECONDS = 600,
    PAGE_ROWS = 100,
    MOVES_PER_SECOND = 4, /* at which a turn-based game is played back */

    /* Sizes of arrays that hold these strings with their NUL. */
    NAME_SIZE = 128,
    ROOM_NAME_SIZE = 33,
    DAY_SIZE = sizeof "YYYY-MM-DD",
    SEED_SIZE = 65,
    KEY_SIZE = 8,

    NO_SEAT = -1,
    NO_BOARD = -1,
};

/* Speeds of playback, in hundredths. */
enum { SLOWEST_SPEED = 25, NORMAL_SPEED = 100, FASTEST_SPEED = 800 };

typedef enum { STATUS_READY, STATUS_PLAYING, STATUS_WON, STATUS_LOST } Status;
typedef enum { PHASE_READY, PHASE_COUNTDOWN, PHASE_RUNNING, PHASE_PAUSED, PHASE_OVER } Phase;
typedef enum { NOTICE_READY, NOTICE_COUNT, NOTICE_PAUSE, NOTICE_END, NOTICE_CHAMPION } NoticeKind;
typedef enum { CUP_WAITING, CUP_ROUND, CUP_BREAK, CUP_FINAL, CUP_PODIUM } CupStage;
typedef enum { MODE_LIVE, MODE_FROZEN, MODE_REVIEW, MODE_REPLAY } Mode;
typedef enum { ROLE_WATCH, ROLE_PLAY } Role;
typedef enum { CONTROL_SHARED, CONTROL_VOTE, CONTROL_SEATS } Control;
typedef enum { CLOCK_TIMER, CLOCK_LOCKSTEP, CLOCK_TURNS } Clock;
typedef enum { ROTATE_NONE, ROTATE_LOSERS, ROTATE_ALL } Rotation;
/* The last two are the screen with the show's tiles: its replays, and those and its wall. */
typedef enum { VIEW_SCREEN, VIEW_STATE, VIEW_BOTH, VIEW_SHOW, VIEW_WALL, VIEW_COUNT } View;

static inline bool view_has_state(View view)
{
    return view == VIEW_STATE || view == VIEW_BOTH;
}

static inline bool view_has_tiles(View view)
{
    return view == VIEW_SHOW || view == VIEW_WALL;
}

typedef enum { KEY_TAP, KEY_PRESS, KEY_RELEASE, KEY_STICKY } KeyEvent;
typedef enum { SKILL_HARD, SKILL_NORMAL, SKILL_EASY } Skill; /* a room's `autopilot` */
typedef enum { BOARD_SOLO, BOARD_DAILY, BOARD_CROWD, BOARD_BOT, BOARD_REWOUND, BOARD_TEAM } Board;

/* Bits, in the order of mark_names. The database holds them, so a new one goes at the end. */
enum {
    MARK_CUSTOM = 1 << 0,
    MARK_HINTED = 1 << 1,
    MARK_BOT = 1 << 2,
    MARK_REWOUND = 1 << 3,
    MARK_CROWD = 1 << 4,
    MARK_DAILY = 1 << 5,
    MARK_SLOWED = 1 << 6,
};

/* Bits, in the order of right_names. */
enum {
    RIGHT_STEER = 1 << 0,
    RIGHT_START = 1 << 1,
    RIGHT_REWIND = 1 << 2,
    RIGHT_MANAGE = 1 << 3,
    RIGHT_MODERATE = 1 << 4,
};

typedef enum {
    ERROR_BAD_JSON,
    ERROR_UNKNOWN_TYPE,
    ERROR_HELLO_FIRST,
    ERROR_BAD_PROTOCOL,
    ERROR_BAD_REQUEST,
    ERROR_NOT_FOUND,
    ERROR_DENIED,
    ERROR_CONFLICT,
    ERROR_FULL,
    ERROR_LIMIT,
    ERROR_STORAGE,
    ERROR_UNAVAILABLE,
    ERROR_COUNT
} ErrorCode;

/* Each enum's words on the wire, indexed by its values and ending with NULL. */
extern const char *const status_names[];
extern const char *const phase_names[];
extern const char *const notice_names[];
extern const char *const cup_stage_names[];
extern const char *const right_names[];
extern const char *const mode_names[];
extern const char *const role_names[];
extern const char *const control_names[];
extern const char *const clock_names[];
extern const char *const rotation_names[];
extern const char *const view_names[];
extern const char *const key_event_names[];
extern const char *const skill_names[];
extern const char *const board_names[];
extern const char *const mark_names[];
extern const char *const cue_names[];
extern const char *const error_names[];

/* The index of `word`, which may be NULL, in one of those lists; or -1. */
int protocol_find_word(const char *const names[], const char *word);

/* A new message: {"type": type}. */
cJSON *protocol_message(const char *type);
/* Whether a line that began as such a message has that type, without parsing it. */
bool protocol_line_is(const char *line, size_t size, const char *type);

/* null for NO_SEAT. */
cJSON *protocol_seat_to_json(int seat);
/* In hundredths; or 0 if it is no speed. */
int protocol_speed_from_json(const cJSON *item);
/* A bit for each of `names`, as a list of them. Words that this version doesn't know are left out.
 */
cJSON *protocol_words_to_json(const char *const names[], unsigned bits);
unsigned protocol_words_from_json(const char *const names[], const cJSON *array);
