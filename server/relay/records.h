/* What a server and a relay say to each other. README.md beside this file tells the whole story. */
#pragma once

#include "common/buffer.h"

/* The numbers travel, so a change takes a new version of the tunnel. */
typedef enum {
    /* From the relay. The id is the relay's number for one of its clients. */
    RECORD_OPEN,    /* their origin, as text */
    RECORD_REQUEST, /* a line that they sent */
    RECORD_PACE,    /* PACE_ bits: how they keep up */
    RECORD_REVIEW,  /* a number: the tick that they look at in private, plus one; or 0 */
    RECORD_FAILED,  /* they steer a game that can't be drawn here, so the server must */

    /* Either way. */
    RECORD_CLOSE,

    /* From the server, about a client. */
    RECORD_OUTPUT,   /* lines for them */
    RECORD_ANSWERED, /* a request is over. A number: whether they are now in a room */
    RECORD_FOLLOW,   /* numbers: a copy, their view, whether it is a preview, whether they steer */
    RECORD_UNFOLLOW,
    RECORD_FORECAST, /* a byte, the ticks; a number for each tick and seat. Empty for none */

    /* From the server. The id is its number for the relay's copy of a room. An update is any
     * of the first three, and takes effect with the ticks that end it. */
    RECORD_SETUP, /* JSON: the room's name and setup. It begins a copy, or its history, afresh */
    RECORD_GHOST, /* a number, its seat; its name and a NUL; packed inputs. Empty for none */
    RECORD_SCENE, /* a frame message: see scene.h */
    RECORD_TICKS, /* a byte of TICKS_ bits; numbers: ticks to keep, tick shown, checksum; inputs */
    RECORD_EVENT, /* a line for all who are shown it. Empty for the same as the last */
    RECORD_END,

    /* The id is the relay's number for an errand. */
    RECORD_ERRAND,        /* from the relay: an ErrandOrder's two flags, and its texts with NULs */
    RECORD_ERRAND_ANSWER, /* two bytes of status, and the body */

    /* From the server, for a copy: lines for the views with tiles, as a compressed stream. */
    RECORD_TILES,
} RecordKind;

enum { PACE_BACKLOGGED = 1, PACE_OVERDUE = 2, RECORD_NUMBER_BYTES = 4 };
/* Another update follows within a tick; the checksum covers the picture. */
enum { TICKS_GO_ON = 1, TICKS_CHECK_PICTURE = 2 };

typedef struct {
    RecordKind kind;
    uint32_t id;
    const char *bytes; /* what is left to read */
    size_t size;
} Record;

/* Numbers are big-endian. */
static inline void record_add_number(Buffer *out, uint64_t number, int bytes)
{
    char *digits = buffer_extend(out, bytes);
    for (; bytes > 0; number >>= 8)
        digits[--bytes] = (char)number;
}

/* Takes one from the front. Bytes that aren't there count as zeros. */
static inline uint64_t record_take_wide(Record *record, int bytes)
{
    uint64_t number = 0;
    for (; bytes > 0; bytes--) {
        size_t there = record->size > 0;
        number = number << 8 | (there ? (uint8_t)*record->bytes : 0U);
        record->bytes += there;
        record->size -= there;
    }
    return number;
}

static inline uint32_t record_take_number(Record *record)
{
    return (uint32_t)record_take_wide(record, RECORD_NUMBER_BYTES);
}

/* An id as the key of a Map. */
typedef struct {
    char text[2 * sizeof(uint64_t) + 1];
} IdKey;

static inline IdKey id_key(uint64_t id)
{
    IdKey key = {0};
    for (char *next = key.text; id > 0; id >>= 4)
        *next++ = (char)('a' + id % 16);
    return key;
}
