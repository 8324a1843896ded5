/* The kinds of thing that happen in a game. Games and the protocol share them. */
#pragma once

typedef enum {
    CUE_MOVE,   /* any small thing that is worth a sound */
    CUE_SHOT,   /* something was fired or put down */
    CUE_SCORE,  /* a score rose. Where the lowest wins: the solution came nearer */
    CUE_DANGER, /* a loss is near */
    CUE_APPEAR, /* something to catch or to fight has come onto the board */
    CUE_PICKUP, /* a seat has picked something up */
    CUE_BONUS,  /* a rare feat */
    CUE_LEVEL,  /* the level rose */
    CUE_HIT,    /* a life was lost */
    CUE_OUT,    /* a seat has nothing more to play for */
    CUE_BACK,   /* a seat that was out is in again */
    /* The engine adds the rest. */
    CUE_LEAD,
    CUE_WIN,
    CUE_KINDS
} CueKind;
