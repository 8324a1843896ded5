#include "tests/bench/targets.h"

#include <stdio.h>
#include <stdlib.h>

static int judged, missed;

static void sum_up(void)
{
    if (missed)
        printf("MISSED %d of %d targets, each marked with a !.\n", missed, judged);
    else
        printf("Met all %d targets.\n", judged);
}

const char *target_mark(bool met)
{
    if (judged++ == 0)
        atexit(sum_up);
    missed += !met;
    return met ? " " : "!";
}
