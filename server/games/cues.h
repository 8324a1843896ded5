/* How a game says what happens. `step` also runs for seeks and forecasts, so it can't call out:
 * it empties the Cues in its state, and adds to them as it goes. */
#pragma once

#include "common/cue_kind.h"

#include <stdbool.h>
#include <stdint.h>

enum { GAME_MAX_CUES = 32, GAME_MAX_PHRASES = 32, CUE_NOBODY = -1, CUE_PLAIN = 0 };

typedef struct {
    uint8_t kind;
    int8_t seat;    /* to whom it happened, or CUE_NOBODY */
    int8_t by;      /* who did it to them, or CUE_NOBODY */
    uint8_t phrase; /* which of the game's `phrases` tells it, or CUE_PLAIN */
} Cue;

typedef struct {
    int count;
    Cue list[GAME_MAX_CUES];
} Cues;

/* A tick has one cue of a kind for each seat: the first, or else the last that has a phrase. */
static inline void cues_tell(Cues *cues, CueKind kind, int seat, int by, int phrase)
{
    int at = 0;
    while (at < cues->count && (cues->list[at].kind != kind || cues->list[at].seat != seat))
        at++;
    if (at == GAME_MAX_CUES || (at < cues->count && phrase == CUE_PLAIN))
        return;
    cues->list[at] = (Cue){(uint8_t)kind, (int8_t)seat, (int8_t)by, (uint8_t)phrase};
    cues->count += at == cues->count;
}

static inline void cues_add(Cues *cues, CueKind kind, int seat)
{
    cues_tell(cues, kind, seat, CUE_NOBODY, CUE_PLAIN);
}

typedef enum { WAVE_SINE, WAVE_TRIANGLE, WAVE_SQUARE, WAVE_SAWTOOTH } Wave;

/* The instrument on which a client plays a game's cues. */
typedef struct {
    Wave wave;
    int pitch;   /* of the keynote, in hertz */
    int note_ms; /* how long a note rings */
    int slide;   /* the semitones by which a shot or a move bends, up or down */
    int noise;   /* the percentage of hiss in a point or a loss */
    bool minor;
} GameVoice;
