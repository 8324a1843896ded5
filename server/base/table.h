/* A hash table from strings to records that it owns. Start with (Table){.salt = random}: a secret
 * salt keeps peers from choosing keys that collide. */
#pragma once

#include "common/base.h"

typedef struct TableEntry TableEntry;

typedef struct {
    uint64_t salt;
    TableEntry **buckets;
    size_t bucket_count;
    size_t count;
} Table;

uint64_t table_hash(const Table *table, const char *key);
/* The key's record, or NULL. Records never move. */
void *table_find(const Table *table, const char *key);
/* The key's record, which is `size` zeroed bytes if it is new. */
void *table_ensure(Table *table, const char *key, size_t size);
void table_remove(Table *table, const char *key);
/* Leaves it empty and ready. */
void table_clear(Table *table);
