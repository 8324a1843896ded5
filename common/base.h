/* The few things that every file wants: counting, clamping, and memory that is always there. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
/* The struct that has `pointer` as its `field`. */
#define CONTAINER_OF(pointer, Type, field) ((Type *)((char *)(pointer)-offsetof(Type, field)))
#define PRINTF_LIKE(format_at, values_at) __attribute__((format(printf, format_at, values_at)))

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high)
{
    return max_int(low, min_int(value, high));
}

/* The remainder that is never negative, for boards that wrap. */
static inline int wrap_int(int value, int size)
{
    int rest = value % size;
    return rest < 0 ? rest + size : rest;
}

/* Starts fetching memory that is about to be used and is unlikely to be in the cache; or does
 * nothing with NULL. It must not be inline: gcc 12 takes it for a function without effect, and
 * drops calls. */
void prefetch(const void *memory, size_t size);

/* These abort rather than fail: every allocation has a bound, so running out is not a peer's
 * doing. must_alloc's memory is zeroed. Release all of them with free(). */
void *must_alloc(size_t size) __attribute__((returns_nonnull));
void *must_realloc(void *memory, size_t size) __attribute__((returns_nonnull));
void *must_copy(const void *memory, size_t size) __attribute__((returns_nonnull));
char *must_strdup(const char *text) __attribute__((returns_nonnull));

/* Why something failed, as a sentence for a person. */
typedef struct {
    char text[512];
} Problem;

/* Returns false, so that a check can end with `return problem_set(...)`. */
bool problem_set(Problem *problem, const char *format, ...) PRINTF_LIKE(2, 3);

/* Reads a whole string as a decimal number within low..high. */
bool parse_int(const char *text, int low, int high, int *value);

/* Reads seconds, M:SS or H:MM:SS, each perhaps with a fraction. The problem names `flag`. */
bool parse_time(const char *flag, const char *text, int *milliseconds, Problem *problem);

enum { SIZE_TEXT_SIZE = 24 };
/* A number of bytes for people, such as "1.5 MB". Returns `text`. */
const char *format_size(int64_t bytes, char text[SIZE_TEXT_SIZE]);
/* Reads one, such as "500M" or "2 GB". K, M, G and T are powers of 1,024. */
bool parse_size(const char *text, int64_t *bytes);
