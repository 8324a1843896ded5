#include "tests/sim/promises.h"

#include "tests/sim/disk.h"
#include "tests/support/require.h"

#include <string.h>

void promises_add(Buffer *list, const char *run)
{
    if (run && strlen(run) == RUN_ID_SIZE - 1)
        buffer_add(list, run, RUN_ID_SIZE);
}

static int require_all(const Buffer *list, const Buffer *excused, Hub *hub)
{
    int count = 0;
    for (size_t at = 0; at < list->size; at += RUN_ID_SIZE) {
        if (memmem(buffer_text(excused), excused->size, list->bytes + at, RUN_ID_SIZE))
            continue;
        REQUIRE(disk_ask(hub, "SELECT 1 FROM runs WHERE id = ? AND kept", list->bytes + at));
        count++;
    }
    return count;
}

int promises_require(const Promises *promises, Hub *hub)
{
    return require_all(&promises->saved, &(Buffer){0}, hub) +
           require_all(&promises->waiting, &promises->continued, hub);
}

void promises_free(Promises *promises)
{
    buffer_free(&promises->saved);
    buffer_free(&promises->waiting);
    buffer_free(&promises->continued);
}
