#include "common/base.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void *or_abort(void *memory)
{
    if (!memory) {
        fputs("out of memory\n", stderr);
        abort();
    }
    return memory;
}

void prefetch(const void *memory, size_t size)
{
    enum { CACHE_LINE = 64, MOST_BYTES = 16 * 1024 };
    size = (size < MOST_BYTES ? size : MOST_BYTES) + (uintptr_t)memory % CACHE_LINE;
    for (size_t at = 0; memory && at < size; at += CACHE_LINE)
        __builtin_prefetch((const char *)memory + at);
}

void *must_alloc(size_t size)
{
    return or_abort(calloc(1, size ? size : 1));
}

void *must_realloc(void *memory, size_t size)
{
    return or_abort(realloc(memory, size ? size : 1));
}

void *must_copy(const void *memory, size_t size)
{
    void *copy = must_realloc(NULL, size);
    return size ? memcpy(copy, memory, size) : copy;
}

char *must_strdup(const char *text)
{
    return must_copy(text, strlen(text) + 1);
}

bool problem_set(Problem *problem, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(problem->text, sizeof problem->text, format, values);
    va_end(values);
    return false;
}

bool parse_int(const char *text, int low, int high, int *value)
{
    char *end;
    errno = 0;
    long number = strtol(text, &end, 10);
    if (errno || end == text || *end || number < low || number > high)
        return false;
    *value = (int)number;
    return true;
}

static const char size_letters[] = "KMGT";

const char *format_size(int64_t bytes, char text[SIZE_TEXT_SIZE])
{
    double size = (double)bytes / 1024;
    const char *letter = size_letters;
    for (; size >= 1024 && letter[1]; letter++)
        size /= 1024;
    snprintf(text, SIZE_TEXT_SIZE, "%.*f %cB", size < 100 && size != (int)size, size, *letter);
    return text;
}

bool parse_size(const char *text, int64_t *bytes)
{
    char *unit;
    double size = strtod(text, &unit);
    unit += strspn(unit, " ");
    const char *letter = *unit ? strchr(size_letters, toupper((unsigned char)*unit)) : NULL;
    if (letter) {
        size *= (double)(1LL << 10 * (letter - size_letters + 1));
        unit += 1 + (unit[1] == 'i');
    }
    if (!(size > 0 && size < 1e18) || (*unit && strcasecmp(unit, "B") != 0))
        return false;
    *bytes = (int64_t)size;
    return true;
}

bool parse_time(const char *flag, const char *text, int *milliseconds, Problem *problem)
{
    enum { MOST_PARTS = 3, MOST_DIGITS = 6, MOST_SECONDS = 999999 };
    const char *at = text;
    int64_t seconds = 0;
    bool good = true;
    for (int part = 0; good && (part == 0 || *at == ':'); part++) {
        at += part > 0;
        size_t digits = strspn(at, "0123456789");
        long value = digits > 0 ? strtol(at, NULL, 10) : 0;
        good = part == 0 ? digits > 0 && digits <= MOST_DIGITS
                         : digits == 2 && value < 60 && part < MOST_PARTS;
        seconds = good ? seconds * 60 + value : 0;
        at += digits;
    }
    int fraction = 0;
    if (*at == '.')
        for (int worth = 100; *++at >= '0' && *at <= '9'; worth /= 10)
            fraction += (*at - '0') * worth;
    if (!good || *at || seconds > MOST_SECONDS)
        return problem_set(problem, "%s takes seconds or M:SS, such as 90 or 1:30, not '%s'", flag,
                           text);
    *milliseconds = (int)seconds * 1000 + fraction;
    return true;
}
