/* Playing a history back at some speed, in hundredths. However fast it goes, it takes about as many
 * steps a second as the game did, and each step covers more ticks. */
#pragma once

#include "server/base/agenda.h"
#include "server/history/timeline.h"

/* What a `playback` request asks for. */
typedef struct {
    int speed;
    bool again; /* the last few seconds */
} Playback;

/* In hundredths of a step a second. */
int speed_step_rate(const Timeline *timeline, int speed);
/* How many ticks go by in that time. */
int speed_ticks_in(const Timeline *timeline, int speed, Time time);
/* How long that many ticks take. */
Time speed_time_for(const Timeline *timeline, int speed, int ticks);
/* Where the last few seconds before that tick begin. */
int speed_again_from(const Timeline *timeline, int tick);
