/* A hash table from strings to records that it owns. Start with (Map){.salt = random}: a secret
 * salt keeps peers from choosing keys that collide. */
#pragma once

#include "common/base.h"

typedef struct MapEntry MapEntry;

typedef struct {
    uint64_t salt;
    MapEntry **buckets;
    size_t bucket_count;
    size_t count;
} Map;

uint64_t map_hash(const Map *map, const char *key);
/* The key's record, or NULL. Records never move. */
void *map_find(const Map *map, const char *key);
/* The key's record, which is `size` zeroed bytes if it is new. */
void *map_ensure(Map *map, const char *key, size_t size);
void map_remove(Map *map, const char *key);
/* Leaves it empty and ready. */
void map_clear(Map *map);
