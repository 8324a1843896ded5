/* How a room plays. The room owns its settings, and its table reads them. */
#pragma once

#include "proto/protocol.h"

typedef enum {
    ROOM_GAME,
    ROOM_DEMO,   /* the autopilot's: no owner, no players, and never closed */
    ROOM_REPLAY, /* plays a stored run back: no players, and its history never changes */
    ROOM_CUP,    /* has a table for each player, which never pauses and has no autopilot */
} RoomKind;

typedef struct {
    RoomKind kind;
    Control control;
    Clock clock;
    Skill autopilot;
    bool private, locked;
    bool shared_by_default;   /* nobody chose that `control`, so it isn't for strangers */
    bool seats_follow_people; /* nobody chose how many this party has */
    int first_to;             /* wins that take a match, or 0 */
    Rotation rotate;
    int countdown; /* in seconds */
    int vote_ms;   /* these two are 0 for the usual time */
    int turn_ms;
    int max_hz; /* on the `turns` clock; or 0 */
} Settings;

/* A party keeps a tally, has names on its board, and doesn't wait for autopilots to finish. */
static inline bool settings_is_party(const Settings *settings)
{
    return settings->kind != ROOM_CUP &&
           (settings->first_to || settings->rotate != ROTATE_NONE || settings->countdown);
}

/* The same on the wire and on the disk, but room_to_json adds what nobody chose for the disk. */
void settings_to_json(const Settings *settings, cJSON *fields);
Settings settings_from_json(const cJSON *fields);
