/* The middle of many measurements. */
#pragma once

#include <stdlib.h>

static inline int median_compare(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

/* Leaves them sorted. Of an even number, it is the upper of the middle two. */
static inline int median_of(int values[], int count)
{
    qsort(values, count, sizeof *values, median_compare);
    return values[count / 2];
}
