/* cJSON with its sharp edges covered: strict parsing, checked reads and fast integers. */
#pragma once

#include "common/buffer.h"

#include <cJSON.h>

typedef enum { JSON_OK, JSON_MALFORMED, JSON_BAD_UTF8, JSON_TOO_DEEP } JsonError;

/* One value and nothing after it, or NULL. A \u0000 would cut its string short, so it is read as
 * \u0001: still a control character, and still refused where those are. */
cJSON *json_parse(const char *text, size_t size, int max_depth, JsonError *error);

/* Reading takes any value, or NULL, as `object`. Names are case-sensitive. */
cJSON *json_get(const cJSON *object, const char *name);
/* False unless `item` is a whole number within low..high. */
bool json_to_int(const cJSON *item, int64_t low, int64_t high, int64_t *value);
int json_int_within(const cJSON *item, int low, int high, int fallback);
/* The first element; NULL if there is none, or it is no array. */
const cJSON *json_first(const cJSON *array);
/* These give `fallback` for a field that is missing or of another type. */
int json_int(const cJSON *object, const char *name, int fallback);
int64_t json_int64(const cJSON *object, const char *name, int64_t fallback);
const char *json_text(const cJSON *object, const char *name, const char *fallback);
bool json_true(const cJSON *object, const char *name);
/* Either may be NULL, which equals only itself. */
static inline bool json_equal(const cJSON *a, const cJSON *b)
{
    return a == b || cJSON_Compare(a, b, true);
}

/* Writing. Integers are held as raw text, which prints seven times faster and never rounds; they
 * read back as numbers only once printed and parsed. */
cJSON *json_new_int(int64_t number);
cJSON *json_new_ints(const int *numbers, int count);
/* [x, y] */
cJSON *json_new_pair(int x, int y);
void json_add_int(cJSON *object, const char *name, int64_t number);
/* A NULL `text` is written as null. */
void json_add_text(cJSON *object, const char *name, const char *text);
/* Appends an empty object to `array` and returns it. */
cJSON *json_append_object(cJSON *array);

void json_print(Buffer *out, const cJSON *item);
/* `text` in quotes, escaped. */
void json_print_text(Buffer *out, const char *text);
/* Prints `message` and a newline, and deletes it. */
void json_finish_line(Buffer *out, cJSON *message);
