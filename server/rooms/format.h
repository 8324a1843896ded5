/* How a room runs its rounds, votes and turns. A zeroed Format is a plain room's. */
#pragma once

#include "proto/protocol.h"

typedef struct {
    int first_to; /* wins that take a match, or 0 */
    Rotation rotate;
    int countdown; /* in seconds */
    int vote_ms;   /* these two are 0 for the usual time */
    int turn_ms;
} Format;

/* A party keeps a tally, has names on its board, and doesn't wait for autopilots to finish. */
static inline bool format_is_party(const Format *format)
{
    return format->first_to || format->rotate != ROTATE_NONE || format->countdown;
}

void format_to_json(const Format *format, cJSON *fields);
Format format_from_json(const cJSON *fields);
