/* A simulated player's eyes and mind. They keep the beat of the game, and for each tick choose what
 * the game's best autopilot would do. But they choose it from a frame that is a quarter of a second
 * old, which they project forward with their own keys and without knowing random events. */
#pragma once

#include "server/history/timeline.h"
#include "tests/bench/hands.h"

/* A frame, as the states behind it. */
typedef struct {
    Time arrives;
    Playhead shown;
    Playhead settled; /* a round trip earlier, when no key of the player's was still on its way */
} Sight;

enum { REMEMBERED_TICKS = 256 };

/* Start with the first three fields, and end with player_free. */
typedef struct {
    const Timeline *timeline; /* only for its setup */
    Hands hands;
    /* Whether they count on keys that the frame doesn't show yet, or react to it as it is. */
    bool trusts_keys;

    Sight sight; /* the latest */
    Time beat;   /* when tick 0 would have been on screen, by the frames so far */
    int planned; /* the last tick that they have chosen keys for */
    SeatInput expected[REMEMBERED_TICKS];
    void *imagined, *notes;
} SimulatedPlayer;

/* Takes over the sight's states. */
void player_see(SimulatedPlayer *player, const Sight *sight);
/* When they next decide, or NEVER. */
Time player_next(const SimulatedPlayer *player);
void player_decide(SimulatedPlayer *player);
void player_free(SimulatedPlayer *player);

void sight_free(Sight *sight);
