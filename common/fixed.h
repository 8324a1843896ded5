/* Plane geometry in integers, which come out the same on every machine.
 * Stored runs depend on these results, so they never change. */
#pragma once

#include "common/canvas.h"

/* Angles run from the x axis towards the y axis: clockwise on a screen. Any int is an angle. */
enum { FIXED_ONE = 1 << 14, FIXED_TURN = 256 };

/* In parts of FIXED_ONE. */
int fixed_sin(int angle);
int fixed_cos(int angle);
/* These two round to the nearest, and halves away from zero, so that shapes stay symmetrical. */
Point fixed_rotate(Point vector, int angle);
Point fixed_polar(int length, int angle);
/* The nearest angle, from 0 to FIXED_TURN - 1. A zero vector has angle 0. */
int fixed_angle(Point vector);

/* These two round down. A length must fit in an int. */
uint32_t fixed_sqrt(uint64_t number);
int fixed_length(Point vector);

/* The shortest way that is the same as `offset` on a ring of this size: within half of it. */
static inline int fixed_shortest(int offset, int size)
{
    return wrap_int(offset + size / 2, size) - size / 2;
}

static inline int64_t fixed_dot(Point a, Point b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

static inline Point fixed_add(Point a, Point b)
{
    return (Point){a.x + b.x, a.y + b.y};
}

static inline Point fixed_subtract(Point a, Point b)
{
    return (Point){a.x - b.x, a.y - b.y};
}

/* Times a fraction, rounding towards zero. */
static inline Point fixed_scale(Point vector, int numerator, int denominator)
{
    return (Point){(int)((int64_t)vector.x * numerator / denominator),
                   (int)((int64_t)vector.y * numerator / denominator)};
}
