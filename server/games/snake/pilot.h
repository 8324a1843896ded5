/* Snake's autopilot. It takes the shortest way to a fruit or an apple for as long as it could still
 * get back to its own tail, and otherwise plays for time. It keeps clear of squares that a rival
 * could enter next, but looks no further, so a person can cut it off. */
#pragma once

#include "server/games/snake/survey.h"

/* A zeroed SnakePilot is ready. */
typedef struct {
    int score;
    int hungry_since; /* the snake's count of moves when the pilot first saw that score */
    Survey survey;
} SnakePilot;

void snake_pilot_steer(SnakePilot *pilot, const SnakeState *game, int seat, SeatInput *input);
