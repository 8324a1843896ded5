#include "common/fixed.h"

#include <stdlib.h>

enum { HALF_TURN = FIXED_TURN / 2, QUARTER_TURN = FIXED_TURN / 4 };

static const int16_t quarter_sines[QUARTER_TURN + 1] = {
    0,     402,   804,   1205,  1606,  2006,  2404,  2801,  3196,  3590,  3981,  4370,  4756,
    5139,  5520,  5897,  6270,  6639,  7005,  7366,  7723,  8076,  8423,  8765,  9102,  9434,
    9760,  10080, 10394, 10702, 11003, 11297, 11585, 11866, 12140, 12406, 12665, 12916, 13160,
    13395, 13623, 13842, 14053, 14256, 14449, 14635, 14811, 14978, 15137, 15286, 15426, 15557,
    15679, 15791, 15893, 15986, 16069, 16143, 16207, 16261, 16305, 16340, 16364, 16379, 16384};

int fixed_sin(int angle)
{
    int within_half = wrap_int(angle, HALF_TURN);
    int sine = quarter_sines[min_int(within_half, HALF_TURN - within_half)];
    return wrap_int(angle, FIXED_TURN) < HALF_TURN ? sine : -sine;
}

int fixed_cos(int angle)
{
    return fixed_sin(angle % FIXED_TURN + QUARTER_TURN);
}

static int round_to_whole(int64_t parts)
{
    return (int)((parts + (parts < 0 ? -FIXED_ONE : FIXED_ONE) / 2) / FIXED_ONE);
}

Point fixed_rotate(Point vector, int angle)
{
    int sine = fixed_sin(angle);
    int cosine = fixed_cos(angle);
    return (Point){round_to_whole(fixed_dot(vector, (Point){cosine, -sine})),
                   round_to_whole(fixed_dot(vector, (Point){sine, cosine}))};
}

Point fixed_polar(int length, int angle)
{
    return fixed_rotate((Point){length, 0}, angle);
}

/* Bisects the first quadrant, asking whether the vector is past the midpoint of two angles. */
static int quadrant_angle(int64_t x, int64_t y)
{
    int low = 0;
    int high = QUARTER_TURN;
    while (low < high) {
        int angle = (low + high) / 2;
        int sine = quarter_sines[angle] + quarter_sines[angle + 1];
        int cosine = quarter_sines[QUARTER_TURN - angle] + quarter_sines[QUARTER_TURN - angle - 1];
        if (y * cosine > x * sine)
            low = angle + 1;
        else
            high = angle;
    }
    return low;
}

int fixed_angle(Point vector)
{
    int angle = quadrant_angle(llabs(vector.x), llabs(vector.y));
    if (vector.x < 0)
        angle = HALF_TURN - angle;
    return wrap_int(vector.y < 0 ? -angle : angle, FIXED_TURN);
}

/* Tries each bit of the root, from the highest that it can have. */
uint32_t fixed_sqrt(uint64_t number)
{
    uint32_t root = 0;
    int top_bit = 63 - __builtin_clzll(number | 1);
    for (uint32_t bit = 1U << top_bit / 2; bit > 0; bit >>= 1) {
        uint64_t tried = root | bit;
        root |= tried * tried <= number ? bit : 0;
    }
    return root;
}

int fixed_length(Point vector)
{
    return (int)fixed_sqrt(fixed_dot(vector, vector));
}
