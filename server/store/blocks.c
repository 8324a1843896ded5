#include "server/store/blocks.h"

#include "proto/protocol.h"
#include "server/history/packing.h"
#include "server/store/usage.h"

#include <string.h>

#define ID(id) BYTES((id)->bytes, BLOCK_ID_BYTES)

enum { ROW_BYTES = 160 }; /* of a block beside its inputs, with its indexes */
enum { MAX_BLOCKS = MAX_RUN_TICKS / BLOCK_TICKS };

static Value id_of(const InputLog *log, int block)
{
    return block < 0 ? TEXT(NULL) : ID(input_log_block_id(log, block));
}

Value blocks_base(const InputLog *log)
{
    return id_of(log, input_log_full_blocks(log) - 1);
}

void blocks_add_tail(Buffer *out, const InputLog *log)
{
    packing_add(out, log, input_log_full_blocks(log) * BLOCK_TICKS, log->length);
}

static void pack(Buffer *out, const InputLog *log, int block)
{
    buffer_truncate(out, 0);
    packing_add(out, log, block * BLOCK_TICKS, (block + 1) * BLOCK_TICKS);
}

/* What holds for a block, be it stored or paid for, holds for all before it too. */
static int first_without(Database *database, const InputLog *log, const char *test)
{
    int first = input_log_full_blocks(log);
    while (first > 0 && !database_number(database, test, VALUES(id_of(log, first - 1))))
        first--;
    return first;
}

static int first_unpaid(Database *database, const InputLog *log)
{
    return first_without(database, log, "SELECT payer IS NOT NULL FROM blocks WHERE id = ?");
}

void blocks_write(Database *database, const InputLog *log)
{
    Buffer inputs = {0};
    for (int block = first_without(database, log, "SELECT 1 FROM blocks WHERE id = ?");
         block < input_log_full_blocks(log); block++) {
        pack(&inputs, log, block);
        database_run(
            database, "INSERT INTO blocks (id, previous, inputs) VALUES (?, ?, ?)",
            VALUES(id_of(log, block), id_of(log, block - 1), BYTES(inputs.bytes, inputs.size)));
    }
    buffer_free(&inputs);
}

int64_t blocks_unpaid_bytes(Database *database, const InputLog *log)
{
    Buffer inputs = {0};
    int64_t bytes = 0;
    for (int block = first_unpaid(database, log); block < input_log_full_blocks(log); block++) {
        pack(&inputs, log, block);
        bytes += ROW_BYTES + (int64_t)inputs.size;
    }
    buffer_free(&inputs);
    return bytes;
}

void blocks_charge(Database *database, const InputLog *log, const Payer *payer)
{
    usage_add(database, payer->user.text, payer->origin.text, blocks_unpaid_bytes(database, log));
    for (int block = first_unpaid(database, log); block < input_log_full_blocks(log); block++)
        database_run(database, "UPDATE blocks SET payer = ?, origin = ? WHERE id = ?",
                     VALUES(TEXT(payer->user.text), TEXT(payer->origin.text), id_of(log, block)));
}

bool blocks_read_id(const Query *query, int column, BlockId *id)
{
    size_t size;
    const uint8_t *bytes = query_bytes(query, column, &size);
    if (size == BLOCK_ID_BYTES)
        memcpy(id->bytes, bytes, size);
    return size == BLOCK_ID_BYTES;
}

static bool load_full_blocks(Database *database, const BlockId *base, const Game *game,
                             InputLog *log)
{
    Query query = database_query(
        database,
        "WITH RECURSIVE chain (id, depth) AS (SELECT ?1, 0 UNION ALL"
        "  SELECT previous, depth + 1 FROM chain JOIN blocks USING (id) WHERE depth < ?2)"
        " SELECT inputs FROM chain JOIN blocks USING (id) ORDER BY depth DESC",
        VALUES(ID(base), NUMBER(MAX_BLOCKS)));
    bool good = true;
    while (query_next(&query)) {
        size_t size;
        const uint8_t *inputs = query_bytes(&query, 0, &size);
        good = good && packing_read(log, game, inputs, size);
    }
    int last = input_log_full_blocks(log) - 1;
    return good && last >= 0 && memcmp(input_log_block_id(log, last), base, sizeof *base) == 0;
}

bool blocks_load(const Query *row, int base_column, const Game *game, InputLog *log)
{
    BlockId base;
    if (blocks_read_id(row, base_column, &base) &&
        !load_full_blocks(row->database, &base, game, log))
        return false;
    size_t size;
    const uint8_t *inputs = query_bytes(row, base_column + 1, &size);
    return packing_read(log, game, inputs, size);
}

/* Returns whether there is a block before it, and then `id` is that one's. */
static bool delete_if_unneeded(Database *database, BlockId *id)
{
    BlockId own = *id;
    bool unneeded = false;
    bool has_previous = false;
    Query query =
        database_query(database,
                       "SELECT previous, payer, origin, length(inputs) FROM blocks WHERE id = ?1"
                       " AND NOT EXISTS (SELECT 1 FROM blocks WHERE previous = ?1)"
                       " AND NOT EXISTS (SELECT 1 FROM runs WHERE base = ?1)"
                       " AND NOT EXISTS (SELECT 1 FROM room_histories WHERE base = ?1)",
                       VALUES(ID(&own)));
    while (query_next(&query)) {
        unneeded = true;
        has_previous = blocks_read_id(&query, 0, id);
        usage_add(database, query_text(&query, 1), query_text(&query, 2),
                  -(ROW_BYTES + query_number(&query, 3)));
    }
    if (unneeded)
        database_run(database, "DELETE FROM blocks WHERE id = ?", VALUES(ID(&own)));
    return has_previous;
}

void blocks_release(Database *database, BlockId id)
{
    while (delete_if_unneeded(database, &id))
        continue;
}
