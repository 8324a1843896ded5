#include "proto/validate.h"

#include "common/utf8.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <time.h>

static int count_characters(const char *text)
{
    int count = 0;
    for (; *text; count++)
        utf8_next(&text);
    return count;
}

static bool validate_plain(const char *what, const char *text, Problem *problem)
{
    if (!utf8_valid(text, strlen(text)))
        return problem_set(problem, "%s must be UTF-8", what);
    if (text[strspn(text, " ")] == '\0')
        return problem_set(problem, "%s can't be empty", what);
    while (*text)
        if (utf8_is_control(utf8_next(&text)))
            return problem_set(problem, "%s can't contain control characters", what);
    return true;
}

bool validate_name(const char *name, Problem *problem)
{
    if (!validate_plain("a name", name, problem))
        return false;
    if (utf8_equal_folded(name, ""))
        return problem_set(problem, "a name can't be blank");
    int columns = utf8_name_columns(name);
    if (columns == 0 || columns > MAX_NAME_COLUMNS || strlen(name) >= NAME_SIZE)
        return problem_set(problem, "a name must be 1 to %d columns wide", MAX_NAME_COLUMNS);
    return true;
}

bool validate_room_name(const char *name, Problem *problem)
{
    size_t size = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    if (size == 0 || size >= ROOM_NAME_SIZE || name[size])
        return problem_set(problem, "a room name must be 1 to %d letters, digits, '-' or '_'",
                           ROOM_NAME_SIZE - 1);
    return true;
}

bool validate_seed(const char *seed, Problem *problem)
{
    if (strlen(seed) >= SEED_SIZE)
        return problem_set(problem, "a seed can be at most %d bytes long", SEED_SIZE - 1);
    return validate_plain("a seed", seed, problem);
}

bool validate_chat(const char *text, Problem *problem)
{
    if (count_characters(text) > MAX_CHAT_CHARACTERS)
        return problem_set(problem, "chat text can be at most %d characters long",
                           MAX_CHAT_CHARACTERS);
    return validate_plain("chat text", text, problem);
}

bool validate_key(const char *key, char usual[KEY_SIZE], Problem *problem)
{
    static const char *const named[] = {"left", "right", "up", "down", "space", "enter", "tab"};
    bool known = count_characters(key) == 1;
    for (int i = 0; i < COUNT_OF(named) && !known; i++)
        known = strcasecmp(key, named[i]) == 0;
    if (!known)
        return problem_set(problem, "a key is left, right, up, down, space, enter, tab "
                                    "or one character");
    snprintf(usual, KEY_SIZE, "%s", strcmp(key, " ") == 0 ? "space" : key);
    for (char *letter = usual; *letter; letter++)
        if (*letter >= 'A' && *letter <= 'Z')
            *letter += 'a' - 'A';
    return true;
}

/* timegm carries a day past its month's end into the next, which then prints differently. */
bool validate_day(const char *day, Problem *problem)
{
    enum { FIRST_YEAR = 1900 };
    struct tm parts = {0};
    char usual[sizeof "YYYY-MM-DD"] = "";
    if (strptime(day, "%Y-%m-%d", &parts) && timegm(&parts) != -1)
        snprintf(usual, sizeof usual, "%04d-%02d-%02d", parts.tm_year + FIRST_YEAR,
                 parts.tm_mon + 1, parts.tm_mday);
    return (usual[0] && strcmp(day, usual) == 0) ||
           problem_set(problem, "a day is a date as YYYY-MM-DD, not '%.20s'", day);
}
