/* A stored run that plays along beside another with the same setup, and touches nothing. */
#pragma once

#include "proto/frame.h"
#include "server/history/credits.h"

/* A run and its forks share one. */
typedef struct {
    int holders;
    char name[NAME_SIZE];
    int seat; /* the winner's, or else the first */
    Timeline timeline;
    Playhead head; /* wherever it was last painted */
} Ghost;

/* It takes over the timeline. */
Ghost *ghost_new(Timeline *timeline, const RunLabel *label);
/* Both take NULL. */
Ghost *ghost_share(Ghost *ghost);
void ghost_release(Ghost *ghost);

/* Adds its name and score at that tick, and with `screen` draws it while its run lasts. */
void ghost_paint(Ghost *ghost, int tick, Frame *frame, bool screen);
/* By the game's hook, or else as a marker. */
void ghost_draw(const Game *game, const void *state, int seat, Canvas *canvas);
