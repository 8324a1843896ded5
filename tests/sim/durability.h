/* What a crash may and may not lose. */
#pragma once

#include "server/hub/hub.h"

enum { MAX_REMEMBERED_ENDINGS = 512 };

/* A zeroed Durability is ready. */
typedef struct {
    int64_t batch;     /* the last that was seen to begin */
    uint64_t sum;      /* of all the rooms at that moment */
    uint64_t safe_sum; /* the same for the last that was written */
    char endings[MAX_REMEMBERED_ENDINGS][RUN_ID_SIZE];
    int ending_count;
    int safe_endings, batch_endings; /* how many of them came before those two batches */
} Durability;

/* For a hub whose rooms are all awake, and on the disk as they are. */
void durability_begin(Durability *durability, const Hub *hub);
/* Call it after every task, and whenever the store has delivered. */
void durability_watch(Durability *durability, const Hub *hub);
/* After a crash, the rooms must be exactly as they all were at one moment: that of the last batch
 * which was written. Every run that had ended by then must be stored, unless it was refused. */
void durability_require(const Durability *durability, Hub *hub);
/* On any disk: no block is left over or missing, and the boards' counts are true. */
void durability_require_tidy(Hub *hub);
