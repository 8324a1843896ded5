/* The best score of each game, for the director to know when one is in reach. It is read from the
 * disk now and then, for as long as somebody asks, so it may be a few seconds old. */
#pragma once

#include "server/tables/table.h"

enum { MOST_RECORDS = 32 };

/* A zeroed one is ready. */
typedef struct {
    int scores[MOST_RECORDS]; /* in the order of the games */
    Time read_again_at;
} Records;

struct Store;

/* On the solo board that this table's run is heading for; or 0. */
int records_to_beat(Records *records, struct Store *store, const Table *table);
