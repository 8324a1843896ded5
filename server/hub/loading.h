/* A stored run on its way back into memory. The store only reads its inputs. Playing them through
 * is left to the owner's rebuild_advance, so that it gets its share of the loop and no more. */
#pragma once

#include "server/hub/hub.h"
#include "server/hub/rebuild.h"

/* It may be the first member of a larger struct, whose job then calls the two below. */
typedef struct {
    Job job; /* for store_read_long */
    Hub *hub;
    char id[RUN_ID_SIZE + 1]; /* one more, so that a longer id matches none */

    bool found;
    Problem refusal; /* if it was found, but there is no memory to keep it in */
    RunLabel label;
    Lineage origin;
    bool private;
    cJSON *about; /* an unfinished run's room; or NULL */
    Rebuild rebuild;
} Loading;

Loading *loading_new(size_t size, Hub *hub, const Payer *payer, const char *id);
void loading_work(Job *job, Database *database);
void loading_release(Job *job);
