#include "server/base/log.h"

#include "common/atomic_file.h"
#include "common/utf8.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { MAX_LINE_BYTES = 512, LINES_PER_SECOND = 100, MAX_WAITING_BYTES = 64 * 1024 };

/* A thread of its own writes, since a terminal, a pipe or a disk may keep a writer waiting. */
static struct {
    pthread_mutex_t lock; /* guards all that follows */
    pthread_cond_t changed;
    bool started, writing;
    Buffer waiting;
    time_t second;
    int lines_in_second, left_out;
} shared = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

static void *write_lines(void *context)
{
    (void)context;
    pthread_mutex_lock(&shared.lock);
    for (;;) {
        while (shared.waiting.size == 0)
            pthread_cond_wait(&shared.changed, &shared.lock);
        Buffer lines = shared.waiting;
        shared.waiting = (Buffer){0};
        shared.writing = true;
        pthread_mutex_unlock(&shared.lock);
        atomic_file_write_all(STDERR_FILENO, lines.bytes);
        buffer_free(&lines);
        pthread_mutex_lock(&shared.lock);
        shared.writing = false;
        pthread_cond_broadcast(&shared.changed);
    }
    return NULL;
}

void log_start(void)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, write_lines, NULL) || pthread_detach(thread))
        abort();
    shared.started = true;
}

void log_flush(void)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec++;
    pthread_mutex_lock(&shared.lock);
    while ((shared.waiting.size || shared.writing) &&
           pthread_cond_timedwait(&shared.changed, &shared.lock, &deadline) == 0)
        continue;
    pthread_mutex_unlock(&shared.lock);
}

static bool has_space(time_t now)
{
    if (shared.second != now)
        shared.lines_in_second = 0;
    shared.second = now;
    return ++shared.lines_in_second <= LINES_PER_SECOND && shared.waiting.size < MAX_WAITING_BYTES;
}

void log_line(const char *format, ...)
{
    if (!shared.started)
        return;
    char text[MAX_LINE_BYTES];
    time_t now = time(NULL);
    struct tm utc;
    size_t used = strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ ", gmtime_r(&now, &utc));
    va_list values;
    va_start(values, format);
    vsnprintf(text + used, sizeof text - used, format, values);
    va_end(values);

    pthread_mutex_lock(&shared.lock);
    if (has_space(now)) {
        utf8_add_escaped(&shared.waiting, text);
        if (shared.left_out)
            buffer_printf(&shared.waiting, " (%d earlier lines were left out)", shared.left_out);
        buffer_add_char(&shared.waiting, '\n');
        shared.left_out = 0;
        pthread_cond_broadcast(&shared.changed);
    } else {
        shared.left_out++;
    }
    pthread_mutex_unlock(&shared.lock);
}
