/* A simulated player's hands, and the terminal under them. */
#pragma once

#include "common/rng.h"
#include "server/base/agenda.h"
#include "server/input/controls.h"

typedef enum {
    KEYBOARD_RELEASES, /* the terminal says when a key comes up */
    KEYBOARD_REPEATS,  /* it has only auto-repeat, and the player holds keys all the same */
    KEYBOARD_STICKY,   /* it has only auto-repeat, and the player taps the sticky controls */
} KeyboardKind;

typedef struct {
    KeyboardKind kind;
    Time repeat_delay, repeat_gap;
    bool keeps_firing; /* holds down what the sticky controls would leave on */
} Keyboard;

typedef struct {
    Time at;
    int action;
    KeyEvent event;
} Stroke;

enum { MAX_STROKES = 256 };

/* Start with the first four fields. */
typedef struct {
    const Game *game;
    Keyboard keyboard;
    Time error; /* the standard deviation of their timing */
    Rng rng;

    Stroke strokes[MAX_STROKES]; /* to come, the soonest first */
    int count;
    PressedActions down; /* once those have been made */
    Stroke repeat;       /* the terminal's next; `at` is 0 for none */
    Controls believed;   /* what the player thinks that their sticky taps have done */
    int tick, tapped_at[GAME_MAX_ACTIONS], last_tap;
} Hands;

/* Plans the strokes that bring about `wish` in a tick whose keys are best pressed `at` that time.
 * Returns the input that the player expects of them. */
SeatInput hands_follow(Hands *hands, const SeatInput *wish, Time at);
/* When the terminal may next send something, or NEVER. */
Time hands_next(const Hands *hands);
/* Takes the next thing that it sends by `now`. */
bool hands_take(Hands *hands, Time now, Stroke *sent);
