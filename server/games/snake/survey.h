/* What a snake can reach, allowing for the bodies that will have moved on when it gets there. */
#pragma once

#include "server/games/snake/snake.h"

typedef struct {
    uint8_t x, y;
    uint8_t first; /* the Heading that set out for here */
    uint16_t time; /* squares that the snake's tail has moved on the way */
} SurveyStep;

typedef struct {
    uint16_t free_at[SNAKE_MAX_HEIGHT][SNAKE_MAX_WIDTH]; /* the time when a square can be entered */
    bool own[SNAKE_MAX_HEIGHT][SNAKE_MAX_WIDTH];
    uint16_t shut_at[SNAKE_MAX_HEIGHT][SNAKE_MAX_WIDTH]; /* the time when it will be a wall */
    bool seen[SNAKE_MAX_HEIGHT][SNAKE_MAX_WIDTH];
    SurveyStep queue[SNAKE_MAX_HEIGHT * SNAKE_MAX_WIDTH];
} Survey;

/* What lies beyond a move. */
typedef struct {
    bool escapes; /* it can get onto its own trail, and so go round for ever */
    int time;     /* until it does */
    int room;     /* squares found on the way; 0 if the move is a crash */
} Prospect;

/* Comes first, and holds until the state changes. */
void survey_start(Survey *survey, const SnakeState *game, const Snake *snake);
/* The first move of a shortest way to a square of that kind, or HEADING_COUNT if there is none
 * within so many moves. */
Heading survey_food(Survey *survey, const SnakeState *game, const Snake *snake, int kind,
                    int moves);
Prospect survey_move(Survey *survey, const SnakeState *game, const Snake *snake, Heading move);
