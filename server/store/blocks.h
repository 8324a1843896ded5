/* Input logs on disk. As in memory, full blocks are stored once for all the runs and rooms that
 * begin with them. Each of those keeps only a `base`, which names its last full block, and the
 * inputs that follow that. */
#pragma once

#include "server/base/origin.h"
#include "server/history/input_log.h"
#include "server/store/database.h"

/* The log's `base`, which is NULL if it has no full block. */
Value blocks_base(const InputLog *log);
/* Adds the packed inputs that follow its base. */
void blocks_add_tail(Buffer *out, const InputLog *log);
/* Stores those of its full blocks that aren't stored yet. */
void blocks_write(Database *database, const InputLog *log);

/* The bytes of its full blocks that no stored run has paid for yet. */
int64_t blocks_unpaid_bytes(Database *database, const InputLog *log);
/* Adds those bytes to the payer's usage, until the blocks are deleted. */
void blocks_charge(Database *database, const InputLog *log, const Payer *payer);

/* False if that column is NULL. */
bool blocks_read_id(const Query *query, int column, BlockId *id);
/* Fills an empty log from a row's `base` column, and the `inputs` column that follows it. False if
 * they are damaged; the log then goes as far as they made sense. */
bool blocks_load(const Query *row, int base_column, const Game *game, InputLog *log);
/* Deletes that block and those before it, as far as nothing needs them any more. */
void blocks_release(Database *database, BlockId id);
