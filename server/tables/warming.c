#include "server/tables/warming.h"

/* Just before a table lies what its room or its cup keeps about each tick. */
enum { OWNERS_BYTES = 256 };

static void fetch(const void *start, const void *end)
{
    prefetch(start, (const char *)end - (const char *)start);
}

void warming_fetch_fields(const Table *table)
{
    if (!table)
        return;
    prefetch((const char *)table - OWNERS_BYTES, OWNERS_BYTES);
    fetch(table, &table->run.timeline.setup.options.text);
    fetch(&table->run.timeline.length, &table->run.day);
    fetch(table->seats, &table->seats[0].ballot);
    fetch(&table->stage, &table->stage.feed.logs[VIEW_SCREEN].compressed);
}

void warming_fetch_game(const Table *table)
{
    if (!table)
        return;
    const InputLog *log = &table->run.timeline.log;
    prefetch(log->blocks, sizeof(InputBlock *) * (input_log_full_blocks(log) + 1));
    prefetch(table->stage.feed.tap, 2 * sizeof(FeedTap));
    prefetch(log->meter, sizeof(Meter));
    prefetch(table->settings, sizeof(Settings));
    prefetch(table->user_load, sizeof(Bucket));
    prefetch(table->run.head.state, table_game(table)->state_size);
}

void warming_fetch_outputs(const Table *table)
{
    if (!table)
        return;
    input_log_warm(&table->run.timeline.log);
    feed_warm(&table->stage.feed);
}
