#include "server/base/log.h"

#include "common/utf8.h"

#include <poll.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { MAX_LINE_BYTES = 512, LINES_PER_SECOND = 100 };

static bool started;
static atomic_int dropped;

void log_start(void)
{
    started = true;
}

/* A log that nobody reads must not stop the games, so a line is dropped rather than waited for. */
static bool write_now(const Buffer *line)
{
    struct pollfd output = {.fd = STDERR_FILENO, .events = POLLOUT};
    return poll(&output, 1, 0) == 1 && write(STDERR_FILENO, line->bytes, line->size) > 0;
}

/* Another thread may get a line more or less, which does no harm. */
static bool within_rate(time_t now)
{
    static _Atomic time_t second;
    static atomic_int lines;
    if (atomic_exchange(&second, now) != now)
        lines = 0;
    return ++lines <= LINES_PER_SECOND;
}

void log_line(const char *format, ...)
{
    if (!started)
        return;
    char text[MAX_LINE_BYTES];
    time_t now = time(NULL);
    if (!within_rate(now)) {
        dropped++;
        return;
    }
    struct tm utc;
    size_t used = strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ ", gmtime_r(&now, &utc));
    va_list values;
    va_start(values, format);
    vsnprintf(text + used, sizeof text - used, format, values);
    va_end(values);

    Buffer line = {0};
    utf8_add_escaped(&line, text);
    int missing = atomic_exchange(&dropped, 0);
    if (missing)
        buffer_printf(&line, " (%d earlier lines were left out)", missing);
    buffer_add_char(&line, '\n');
    if (!write_now(&line))
        dropped += missing + 1;
    buffer_free(&line);
}
