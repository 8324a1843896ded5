/* Turns the key events of everyone at one seat into that seat's input for the next tick. */
#pragma once

#include "proto/protocol.h"
#include "server/input/held_keys.h"
#include "server/input/sticky_keys.h"

/* The actions that one person is pressing, as bits. */
typedef uint8_t PressedActions;

/* Start with (Controls){.game = game}. */
typedef struct {
    const Game *game;
    int holders[GAME_MAX_ACTIONS]; /* how many hands press each action */
    SeatInput fresh;               /* what went down since the last tick */
    StickyKeys sticky;             /* for people whose terminals send only taps */
    HeldKeys guess;                /* for those of them who would rather hold keys */
} Controls;

void controls_key(Controls *controls, PressedActions *pressed_actions, int action, KeyEvent event);
void controls_let_go(Controls *controls, PressedActions *pressed_actions);
/* Forgets taps, and all that followed from them. Hands stay as they are. */
void controls_forget(Controls *controls);
/* The input for one tick. */
SeatInput controls_take(Controls *controls);
