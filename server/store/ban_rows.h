/* Bans on disk: a row for each token and origin that a banned name had. */
#pragma once

#include "proto/protocol.h"
#include "server/store/store.h"

typedef struct {
    char name[NAME_SIZE];
    Digest user;
    char origin[NAME_SIZE];
} BanRow;

/* A job for store_write that replaces all the bans. It takes `rows`. */
Job *ban_rows_replace(BanRow *rows, int count);
void ban_rows_load(Database *database, void (*add)(void *context, const BanRow *row),
                   void *context);
