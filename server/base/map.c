#include "server/base/map.h"

#include "common/rng.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_BUCKETS = 16 };

/* One allocation: this, then the record, then the key. */
struct MapEntry {
    MapEntry *next;
    const char *key;
    uint64_t hash;
    uint64_t record[];
};

uint64_t map_hash(const Map *map, const char *key)
{
    Rng mixer = {map->salt};
    for (; *key; key++)
        mixer.state = rng_next(&mixer) ^ (uint8_t)*key;
    return rng_next(&mixer);
}

/* The pointer that leads to the key's entry, or the NULL that ends its chain. */
static MapEntry **find_slot(const Map *map, const char *key)
{
    uint64_t hash = map_hash(map, key);
    MapEntry **slot = &map->buckets[hash % map->bucket_count];
    while (*slot && ((*slot)->hash != hash || strcmp((*slot)->key, key) != 0))
        slot = &(*slot)->next;
    return slot;
}

static void grow(Map *map)
{
    size_t count = map->bucket_count ? map->bucket_count * 2 : FIRST_BUCKETS;
    MapEntry **buckets = must_alloc(count * sizeof(MapEntry *));
    for (size_t i = 0; i < map->bucket_count; i++) {
        while (map->buckets[i]) {
            MapEntry *entry = map->buckets[i];
            map->buckets[i] = entry->next;
            entry->next = buckets[entry->hash % count];
            buckets[entry->hash % count] = entry;
        }
    }
    free(map->buckets);
    map->buckets = buckets;
    map->bucket_count = count;
}

void *map_find(const Map *map, const char *key)
{
    MapEntry *entry = map->count ? *find_slot(map, key) : NULL;
    return entry ? entry->record : NULL;
}

void *map_ensure(Map *map, const char *key, size_t size)
{
    if (map->count >= map->bucket_count)
        grow(map);
    MapEntry **slot = find_slot(map, key);
    if (!*slot) {
        size_t key_size = strlen(key) + 1;
        MapEntry *entry = must_alloc(sizeof *entry + size + key_size);
        entry->key = memcpy((char *)entry->record + size, key, key_size);
        entry->hash = map_hash(map, key);
        *slot = entry;
        map->count++;
    }
    return (*slot)->record;
}

void map_remove(Map *map, const char *key)
{
    if (map->count == 0)
        return;
    MapEntry **slot = find_slot(map, key);
    MapEntry *entry = *slot;
    if (entry) {
        *slot = entry->next;
        map->count--;
        free(entry);
    }
}

void map_clear(Map *map)
{
    for (size_t i = 0; i < map->bucket_count; i++) {
        while (map->buckets[i]) {
            MapEntry *entry = map->buckets[i];
            map->buckets[i] = entry->next;
            free(entry);
        }
    }
    free(map->buckets);
    *map = (Map){.salt = map->salt};
}
