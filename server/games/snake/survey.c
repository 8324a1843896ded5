#include "server/games/snake/survey.h"

#include <string.h>

enum { NEVER = UINT16_MAX, SHORTEST_LOOP = 4 };

/* A breadth-first search. */
typedef struct {
    Survey *survey;
    const SnakeState *game;
    int next, count; /* in the survey's queue */
} Flood;

static void mark_body(Survey *survey, const SnakeState *game, const Snake *snake, bool own)
{
    int delay = own ? 0 : 1; /* a rival may be about to eat */
    Point at = snake->tail;
    for (int i = 1; i <= snake->length; i++, at = snake_towards_head(game, at)) {
        survey->free_at[at.y][at.x] = (uint16_t)(snake->alive ? i + delay : NEVER);
        survey->own[at.y][at.x] = own;
    }
}

static void mark_walls(Survey *survey, const SnakeState *game)
{
    memset(survey->shut_at, UINT8_MAX, game->height * sizeof survey->shut_at[0]); /* NEVER */
    if (!game->wall_squares && !game->walls_are_coming)
        return;
    int ticks_per_move = game->rising ? snake_ticks_per_move(game) : 1;
    SNAKE_EACH_SQUARE (at, game) {
        int due = snake_wall_due(game, at);
        if (due || snake_square(game, at) == SQUARE_WALL)
            survey->shut_at[at.y][at.x] = (uint16_t)(max_int(0, due - game->tick) / ticks_per_move);
    }
}

void survey_start(Survey *survey, const SnakeState *game, const Snake *snake)
{
    memset(survey->free_at, 0, game->height * sizeof survey->free_at[0]);
    memset(survey->own, 0, game->height * sizeof survey->own[0]);
    for (int seat = 0; seat < game->seats; seat++)
        mark_body(survey, game, &game->snakes[seat], &game->snakes[seat] == snake);
    mark_walls(survey, game);
    /* However short it is, a snake cannot turn straight back. */
    survey->free_at[snake->head.y][snake->head.x] = (uint16_t)max_int(snake->length, SHORTEST_LOOP);
}

static Flood start_flood(Survey *survey, const SnakeState *game)
{
    memset(survey->seen, 0, game->height * sizeof survey->seen[0]);
    return (Flood){.survey = survey, .game = game};
}

static inline void try_step(Flood *flood, SurveyStep from, Heading heading)
{
    Survey *survey = flood->survey;
    const SnakeState *game = flood->game;
    Point to = snake_neighbour(game, (Point){from.x, from.y}, heading);
    if (!point_within(to, game->width, game->height) || survey->seen[to.y][to.x])
        return;
    int time = from.time + (snake_square(game, to) != SQUARE_APPLE);
    if (time < survey->free_at[to.y][to.x] || from.time >= survey->shut_at[to.y][to.x])
        return;
    survey->seen[to.y][to.x] = true;
    survey->queue[flood->count++] =
        (SurveyStep){(uint8_t)to.x, (uint8_t)to.y, from.first, (uint16_t)time};
}

static void set_out(Flood *flood, const Snake *snake, Heading move)
{
    SurveyStep head = {(uint8_t)snake->head.x, (uint8_t)snake->head.y, (uint8_t)move, 0};
    if (move != heading_reverse(snake_last_move(flood->game, snake)))
        try_step(flood, head, move);
}

static void spread(Flood *flood)
{
    SurveyStep from = flood->survey->queue[flood->next++];
    try_step(flood, from, HEADING_LEFT);
    try_step(flood, from, HEADING_RIGHT);
    try_step(flood, from, HEADING_UP);
    try_step(flood, from, HEADING_DOWN);
}

Heading survey_food(Survey *survey, const SnakeState *game, const Snake *snake, int kind, int moves)
{
    Flood flood = start_flood(survey, game);
    set_out(&flood, snake, snake->heading); /* first, so that going straight wins a tie */
    for (Heading move = 0; move < HEADING_COUNT; move++)
        set_out(&flood, snake, move);
    for (; flood.next < flood.count; spread(&flood)) {
        SurveyStep at = survey->queue[flood.next];
        if (game->squares[at.y][at.x] == kind && survey->shut_at[at.y][at.x] == NEVER)
            return at.time <= moves ? at.first : HEADING_COUNT;
    }
    return HEADING_COUNT;
}

Prospect survey_move(Survey *survey, const SnakeState *game, const Snake *snake, Heading move)
{
    Flood flood = start_flood(survey, game);
    set_out(&flood, snake, move);
    for (; flood.next < flood.count; spread(&flood)) {
        SurveyStep at = survey->queue[flood.next];
        if (survey->own[at.y][at.x] && survey->shut_at[at.y][at.x] == NEVER)
            return (Prospect){.escapes = true, .time = at.time, .room = flood.count};
    }
    return (Prospect){.room = flood.count};
}
