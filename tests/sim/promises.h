/* The runs that visitors were told are kept. */
#pragma once

#include "server/hub/hub.h"

/* Each is a list of ids, one after another with their NULs. A zeroed Promises is ready. */
typedef struct {
    Buffer saved;     /* for good */
    Buffer waiting;   /* until they are continued */
    Buffer continued; /* or asked to be */
} Promises;

void promises_add(Buffer *list, const char *run);
/* They are all on the disk. Returns how many that is. */
int promises_require(const Promises *promises, Hub *hub);
void promises_free(Promises *promises);
