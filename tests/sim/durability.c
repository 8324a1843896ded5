#include "tests/sim/durability.h"

#include "tests/sim/checks.h"
#include "tests/sim/disk.h"
#include "tests/support/require.h"

#include <string.h>

void durability_begin(Durability *durability, const Hub *hub)
{
    *durability =
        (Durability){.batch = hub->journal.last_batch, .safe_sum = check_sum_of_rooms(hub)};
    durability->sum = durability->safe_sum;
}

/* Rewound endings may be refused for coming too often. */
static void note_ending(Durability *durability, const Run *run)
{
    if (!run->ended_here || !run->id[0] || run->marks & MARK_REWOUND)
        return;
    for (int i = 0; i < durability->ending_count; i++)
        if (strcmp(durability->endings[i], run->id) == 0)
            return;
    if (durability->ending_count < MAX_REMEMBERED_ENDINGS)
        memcpy(durability->endings[durability->ending_count++], run->id, RUN_ID_SIZE);
}

void durability_watch(Durability *durability, const Hub *hub)
{
    LIST_FOR_EACH (link, &hub->rooms)
        if (hub_room_at(link)->settings.kind == ROOM_GAME)
            note_ending(durability, &hub_room_at(link)->table.run);
    if (hub->journal.last_written == durability->batch) {
        durability->safe_sum = durability->sum;
        durability->safe_endings = durability->batch_endings;
    }
    if (hub->journal.last_batch != durability->batch) {
        durability->batch = hub->journal.last_batch;
        durability->sum = check_sum_of_rooms(hub);
        durability->batch_endings = durability->ending_count;
    }
}

void durability_require(const Durability *durability, Hub *hub)
{
    REQUIRE(check_sum_of_rooms(hub) == durability->safe_sum);
    for (int i = 0; i < durability->safe_endings && hub->settings.max_disk == DEFAULT_MAX_DISK; i++)
        REQUIRE(disk_ask(hub, "SELECT 1 FROM runs WHERE id = ?", durability->endings[i]));
}

void durability_require_tidy(Hub *hub)
{
    static const char *const faults[] = {
        "WITH needed (id) AS (SELECT base FROM runs UNION SELECT base FROM room_histories"
        "  UNION SELECT previous FROM blocks) SELECT (SELECT count(id) FROM needed) != count(*)"
        "  OR total(id NOT IN (SELECT id FROM needed WHERE id IS NOT NULL)) FROM blocks",
        "SELECT count(*) FROM room_histories WHERE room NOT IN (SELECT id FROM rooms)",
        "SELECT total(runs) != (SELECT count(board) FROM runs)"
        "  OR total(bests) != (SELECT count(*) FROM board_bests) FROM board_counts",
    };
    for (int i = 0; i < COUNT_OF(faults); i++)
        REQUIRE(disk_ask(hub, faults[i], NULL) == 0);
}
