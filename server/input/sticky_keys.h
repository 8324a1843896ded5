/* Controls for terminals that never say when a key comes up. Nothing needs holding, so nothing is
 * guessed: each tap does what its action's `sticky` says. Whoever holds a key down all the same
 * gets what they would expect. Time is counted in ticks. */
#pragma once

#include "server/games/game.h"

typedef struct {
    bool on;        /* until a tap says otherwise */
    int ticks_left; /* of being held without that */
    int age;        /* of the last tap, from 1; or 0 if it was too long ago to matter */
} StickyKey;

/* A zeroed StickyKeys has no key down. */
typedef struct {
    StickyKey keys[GAME_MAX_ACTIONS];
} StickyKeys;

/* For an ACTION_HOLD. */
void sticky_keys_tap(StickyKeys *sticky, const Game *game, int action);
/* Lets go of that action, and of those that it excludes. Returns whether one of those was on. */
bool sticky_keys_clear(StickyKeys *sticky, const Game *game, int action);
/* Adds the keys that are down to one tick's input, and lets that tick pass. */
void sticky_keys_tick(StickyKeys *sticky, SeatInput *input);
