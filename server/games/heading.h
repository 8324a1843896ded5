/* The four ways to go on a grid. */
#pragma once

#include "server/games/game.h"

/* Opposites differ in their lowest bit. */
typedef enum { HEADING_LEFT, HEADING_RIGHT, HEADING_UP, HEADING_DOWN, HEADING_COUNT } Heading;

/* Opens the actions of a game that is steered, so that an action's number is its Heading. */
#define HEADING_ACTIONS                                                                            \
    [HEADING_LEFT] = {.label = "left", .keys = {"left", "a", "h"}},                                \
    [HEADING_RIGHT] = {.label = "right", .keys = {"right", "d", "l"}},                             \
    [HEADING_UP] = {.label = "up", .keys = {"up", "w", "k"}},                                      \
    [HEADING_DOWN] = {.label = "down", .keys = {"down", "s", "j"}}

static inline const char *heading_name(Heading heading)
{
    static const char *const names[HEADING_COUNT] = {"left", "right", "up", "down"};
    return names[heading];
}

static inline Heading heading_reverse(Heading heading)
{
    return (Heading)(heading ^ 1);
}

/* The next cell that way, which may be off the board. */
static inline Point heading_step(Point from, Heading heading)
{
    static const Point steps[HEADING_COUNT] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    return (Point){from.x + steps[heading].x, from.y + steps[heading].y};
}

static inline bool point_equal(Point a, Point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool point_within(Point point, int width, int height)
{
    return point.x >= 0 && point.x < width && point.y >= 0 && point.y < height;
}
