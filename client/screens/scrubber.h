/* Moves through history with at most one request under way. Moves made meanwhile are merged into
 * the next one, so a drag never queues up behind the mouse, however slow the link. */
#pragma once

#include "client/screens/screen.h"

/* A screen that scrubs begins with this. */
typedef struct {
    Screen screen;
    bool asked; /* to rewind, since the game last ran */
    bool busy;
    bool aimed; /* `tick` is where to go; otherwise it counts from the tick shown */
    int tick;
    int speed;        /* that was chosen last; or 0 */
    const char *then; /* the type of a request that waits for the moves before it */
} Scrubber;

/* Whether the arrows scrub now, rather than play. */
bool scrubber_is_active(const Scrubber *scrubber);

/* Call it with each frame. */
void scrubber_follow(Scrubber *scrubber);
void scrubber_freeze(Scrubber *scrubber, bool to_rewind);
void scrubber_go_to(Scrubber *scrubber, int tick);
void scrubber_move(Scrubber *scrubber, int ticks);
/* In hundredths. It lasts through pauses and seeks, until the game is live. */
int scrubber_speed(const Scrubber *scrubber);
/* Plays on at the nearest speed that there is. */
void scrubber_play(Scrubber *scrubber, int speed);
/* Sends a `resume` or a `fork` once the moment that was asked for is shown. */
void scrubber_then(Scrubber *scrubber, const char *type);
