/* The one connection that writes, and what it does when the disk won't have it. */
#pragma once

#include "server/store/database.h"
#include "server/store/store.h"

typedef struct {
    Buffer path;
    uint8_t token_key[SECRET_KEY_BYTES];
    Database database; /* closed while the disk can't be written */
    bool failing;      /* and the log has said so */
    bool damaged;      /* nothing more is written */
} Writer;

/* As store_open and store_load. */
bool writer_open(Writer *writer, const char *folder, uint8_t token_key[SECRET_KEY_BYTES],
                 Problem *problem);
bool writer_load(Writer *writer, void (*load)(void *context, Database *database), void *context,
                 Problem *problem);
void writer_close(Writer *writer);

/* Runs the jobs, and marks those that didn't reach the disk. */
void writer_commit(Writer *writer, const List *jobs);
