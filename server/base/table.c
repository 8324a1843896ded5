#include "server/base/table.h"

#include "common/rng.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_BUCKETS = 16 };

/* One allocation: this, then the record, then the key. */
struct TableEntry {
    TableEntry *next;
    const char *key;
    uint64_t hash;
    uint64_t record[];
};

uint64_t table_hash(const Table *table, const char *key)
{
    Rng mixer = {table->salt};
    for (; *key; key++)
        mixer.state = rng_next(&mixer) ^ (uint8_t)*key;
    return rng_next(&mixer);
}

/* The pointer that leads to the key's entry, or the NULL that ends its chain. */
static TableEntry **find_slot(const Table *table, const char *key)
{
    uint64_t hash = table_hash(table, key);
    TableEntry **slot = &table->buckets[hash % table->bucket_count];
    while (*slot && ((*slot)->hash != hash || strcmp((*slot)->key, key) != 0))
        slot = &(*slot)->next;
    return slot;
}

static void grow(Table *table)
{
    size_t count = table->bucket_count ? table->bucket_count * 2 : FIRST_BUCKETS;
    TableEntry **buckets = must_alloc(count * sizeof(TableEntry *));
    for (size_t i = 0; i < table->bucket_count; i++) {
        while (table->buckets[i]) {
            TableEntry *entry = table->buckets[i];
            table->buckets[i] = entry->next;
            entry->next = buckets[entry->hash % count];
            buckets[entry->hash % count] = entry;
        }
    }
    free(table->buckets);
    table->buckets = buckets;
    table->bucket_count = count;
}

void *table_find(const Table *table, const char *key)
{
    TableEntry *entry = table->count ? *find_slot(table, key) : NULL;
    return entry ? entry->record : NULL;
}

void *table_ensure(Table *table, const char *key, size_t size)
{
    if (table->count >= table->bucket_count)
        grow(table);
    TableEntry **slot = find_slot(table, key);
    if (!*slot) {
        size_t key_size = strlen(key) + 1;
        TableEntry *entry = must_alloc(sizeof *entry + size + key_size);
        entry->key = memcpy((char *)entry->record + size, key, key_size);
        entry->hash = table_hash(table, key);
        *slot = entry;
        table->count++;
    }
    return (*slot)->record;
}

void table_remove(Table *table, const char *key)
{
    if (table->count == 0)
        return;
    TableEntry **slot = find_slot(table, key);
    TableEntry *entry = *slot;
    if (entry) {
        *slot = entry->next;
        table->count--;
        free(entry);
    }
}

void table_clear(Table *table)
{
    for (size_t i = 0; i < table->bucket_count; i++) {
        while (table->buckets[i]) {
            TableEntry *entry = table->buckets[i];
            table->buckets[i] = entry->next;
            free(entry);
        }
    }
    free(table->buckets);
    *table = (Table){.salt = table->salt};
}
