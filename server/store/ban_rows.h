/* Bans on disk: a row for each token and origin that a banned name had. */
#pragma once

#include "proto/protocol.h"
#include "server/store/store.h"

typedef struct {
    char name[NAME_SIZE];
    Payer who; /* either half may be empty */
    int64_t
        until; /* their address gets no new tokens till then; with 0, all from there are banned */
} BanRow;

/* A job for store_write that replaces all the bans. It takes `rows`. */
Job *ban_rows_replace(BanRow *rows, int count);
void ban_rows_load(Database *database, void (*add)(void *context, const BanRow *row),
                   void *context);
