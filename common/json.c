#include "common/json.h"

#include "common/utf8.h"

#include <limits.h>
#include <string.h>

/* Beyond this a double no longer holds every integer. */
#define LARGEST_EXACT 9007199254740992.0

static bool is_stray_control(char byte, bool in_string)
{
    bool white = byte == '\t' || byte == '\r' || byte == '\n';
    return (uint8_t)byte < ' ' && (in_string || !white);
}

/* Checks what cJSON lets through, and defuses \u0000 in place. */
static JsonError screen(char *text, size_t size, int max_depth)
{
    bool in_string = false;
    int depth = 0;
    for (size_t at = 0; at < size; at++) {
        char byte = text[at];
        if (is_stray_control(byte, in_string))
            return JSON_MALFORMED;
        if (byte == '"') {
            in_string = !in_string;
        } else if (in_string && byte == '\\') {
            at++;
            if (text[at] == 'u' && strspn(text + at + 1, "0123456789abcdefABCDEF") < 4)
                return JSON_MALFORMED;
            if (strncmp(text + at, "u0000", 5) == 0)
                text[at + 4] = '1';
        } else if (!in_string) {
            depth += (byte == '[' || byte == '{') - (byte == ']' || byte == '}');
            if (depth > max_depth)
                return JSON_TOO_DEEP;
        }
    }
    return JSON_OK;
}

cJSON *json_parse(const char *text, size_t size, int max_depth, JsonError *error)
{
    Buffer copy = {0};
    buffer_add(&copy, text, size);
    cJSON *value = NULL;
    *error = utf8_valid(text, size) ? screen(copy.bytes, size, max_depth) : JSON_BAD_UTF8;
    if (*error == JSON_OK) {
        value = cJSON_ParseWithLengthOpts(buffer_text(&copy), size + 1, NULL, true);
        *error = value ? JSON_OK : JSON_MALFORMED;
    }
    buffer_free(&copy);
    return value;
}

cJSON *json_get(const cJSON *object, const char *name)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

bool json_to_int(const cJSON *item, int64_t low, int64_t high, int64_t *value)
{
    if (!item || !cJSON_IsNumber(item))
        return false;
    double number = item->valuedouble;
    if (!(number >= -LARGEST_EXACT && number <= LARGEST_EXACT))
        return false;
    int64_t whole = (int64_t)number;
    if ((double)whole != number || whole < low || whole > high)
        return false;
    *value = whole;
    return true;
}

int json_int_within(const cJSON *item, int low, int high, int fallback)
{
    int64_t value = fallback;
    json_to_int(item, low, high, &value);
    return (int)value;
}

const cJSON *json_first(const cJSON *array)
{
    return array && cJSON_IsArray(array) ? array->child : NULL;
}

int json_int(const cJSON *object, const char *name, int fallback)
{
    return json_int_within(json_get(object, name), INT_MIN, INT_MAX, fallback);
}

int64_t json_int64(const cJSON *object, const char *name, int64_t fallback)
{
    json_to_int(json_get(object, name), INT64_MIN, INT64_MAX, &fallback);
    return fallback;
}

const char *json_text(const cJSON *object, const char *name, const char *fallback)
{
    const char *text = cJSON_GetStringValue(json_get(object, name));
    return text ? text : fallback;
}

bool json_true(const cJSON *object, const char *name)
{
    return cJSON_IsTrue(json_get(object, name));
}

static cJSON *into_raw(Buffer *text)
{
    cJSON *item = cJSON_CreateRaw(buffer_text(text));
    buffer_free(text);
    return item;
}

cJSON *json_new_int(int64_t number)
{
    Buffer text = {0};
    buffer_add_int(&text, number);
    return into_raw(&text);
}

cJSON *json_new_ints(const int *numbers, int count)
{
    Buffer text = {0};
    buffer_add_char(&text, '[');
    for (int i = 0; i < count; i++) {
        if (i > 0)
            buffer_add_char(&text, ',');
        buffer_add_int(&text, numbers[i]);
    }
    buffer_add_char(&text, ']');
    return into_raw(&text);
}

cJSON *json_new_pair(int x, int y)
{
    return json_new_ints((int[]){x, y}, 2);
}

void json_add_int(cJSON *object, const char *name, int64_t number)
{
    cJSON_AddItemToObject(object, name, json_new_int(number));
}

void json_add_text(cJSON *object, const char *name, const char *text)
{
    cJSON_AddItemToObject(object, name, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

cJSON *json_append_object(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

void json_print(Buffer *out, const cJSON *item)
{
    char *text = cJSON_PrintUnformatted(item);
    buffer_add_text(out, text ? text : "null");
    cJSON_free(text);
}

void json_print_text(Buffer *out, const char *text)
{
    cJSON *item = cJSON_CreateStringReference(text);
    json_print(out, item);
    cJSON_Delete(item);
}

void json_finish_line(Buffer *out, cJSON *message)
{
    json_print(out, message);
    buffer_add_char(out, '\n');
    cJSON_Delete(message);
}
