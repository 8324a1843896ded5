/* Guesses which keys are down, for terminals that only ever say "tapped".
 *
 * Such a terminal sends one tap when a key goes down, then after a pause a stream of repeats, and
 * nothing when it comes up. Only the last key pressed repeats. So:
 *  - a lone tap holds its key for a moment, which is a nudge;
 *  - a repeat holds it until just after the next one is due, so letting go stops it promptly;
 *  - when another key cuts a stream short, the first is most likely still down, and it coasts.
 * Time is counted in ticks, so the guess is the same in lockstep. */
#pragma once

#include "server/games/game.h"

typedef struct {
    int ticks_left; /* of being held */
    int since_tap;  /* ticks, while `recent` */
    bool recent;    /* tapped so lately that another tap could be a repeat */
    int coast_left; /* ticks of coasting still allowed; above 0 once it repeats */
} KeyGuess;

/* A zeroed HeldKeys has no key down. */
typedef struct {
    KeyGuess keys[GAME_MAX_ACTIONS];
} HeldKeys;

/* Every tap matters, those of ACTION_TAP keys too. */
void held_keys_tap(HeldKeys *held_keys, const Game *game, int action);
/* Adds the keys that seem down to one tick's input, and lets that tick pass. */
void held_keys_tick(HeldKeys *held_keys, SeatInput *input);
