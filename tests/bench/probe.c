#include "tests/bench/probe.h"

#include "common/atomic_file.h"
#include "common/json.h"
#include "tests/bench/bots.h"
#include "tests/support/require.h"
#include "tests/support/stopwatch.h"

#include <math.h>
#include <unistd.h>

enum { MAX_LINE_BYTES = 1 << 20, MAX_DEPTH = 16 };

/* False once the connection has ended. */
static bool read_line(int socket, LineReader *lines, Line *line)
{
    while (lines_next(lines, line) != LINE_READY) {
        char bytes[8192];
        ssize_t size = read(socket, bytes, sizeof bytes);
        if (size <= 0)
            return false;
        lines_feed(lines, bytes, size);
    }
    return true;
}

/* Says hello, makes the request, and returns its reply. */
static cJSON *ask(int socket, const char *request)
{
    REQUIRE(atomic_file_write_all(socket, HELLO) == 0 &&
            atomic_file_write_all(socket, request) == 0);
    LineReader lines = {.limit = MAX_LINE_BYTES};
    Line line;
    for (int replies = 0; replies < 2; replies += line_is(line.text, "ok"))
        REQUIRE(read_line(socket, &lines, &line) && !line_is(line.text, "error"));
    cJSON *reply = json_parse(line.text, line.size, MAX_DEPTH, &(JsonError){0});
    lines_free(&lines);
    return reply;
}

static void listen_to_frames(void *argument)
{
    Probe *probe = argument;
    LineReader lines = {.limit = MAX_LINE_BYTES};
    for (Line line; read_line(probe->socket, &lines, &line);) {
        int64_t tick = line_is(line.text, "frame") ? line_number(line.text, "\"tick\":") : -1;
        if (tick >= 0 && tick < PROBE_TICKS)
            probe->arrivals[tick] = stopwatch_wall_seconds();
    }
    lines_free(&lines);
}

static Probe *start(const Subject *subject, const char *request)
{
    Probe *probe = must_alloc(sizeof *probe);
    probe->socket = subject_connect(subject);
    cJSON_Delete(ask(probe->socket, request));
    REQUIRE(uv_thread_create(&probe->thread, listen_to_frames, probe) == 0);
    return probe;
}

Probe *probe_play(const Subject *subject)
{
    return start(subject, "{\"type\":\"create\",\"game\":\"snake\",\"room\":\"probe\","
                          "\"options\":{\"wrap\":true,\"speed\":30}}\n"
                          "{\"type\":\"key\",\"key\":\"space\"}\n");
}

Probe *probe_watch(const Subject *subject, const char *room)
{
    char request[128];
    snprintf(request, sizeof request, "{\"type\":\"join\",\"room\":\"%s\"}\n", room);
    return start(subject, request);
}

void probe_stop(Probe *probe)
{
    shutdown(probe->socket, SHUT_RDWR);
    uv_thread_join(&probe->thread);
    close(probe->socket);
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Of the time from `before` having a tick until `after` has the one `step` later. */
static double usual_wait(const Probe *before, const Probe *after, int step, double since)
{
    double waits[PROBE_TICKS];
    int count = 0;
    for (int tick = 0; tick + step < PROBE_TICKS; tick++)
        if (before->arrivals[tick] > since && after->arrivals[tick + step] > 0)
            waits[count++] = (after->arrivals[tick + step] - before->arrivals[tick]) * PROBE_HZ;
    qsort(waits, count, sizeof waits[0], compare_doubles);
    return count ? waits[count * 95 / 100] : INFINITY;
}

double probe_gap(const Probe *probe, double since)
{
    return usual_wait(probe, probe, 1, since);
}

double probe_lag(const Probe *probe, const Probe *leader, double since)
{
    return usual_wait(leader, probe, 0, since);
}

int64_t probe_stat(const Subject *subject, const char *name)
{
    int socket = subject_connect(subject);
    cJSON *stats = ask(socket, "{\"type\":\"stats\"}\n");
    int64_t value = json_int64(stats, name, -1);
    cJSON_Delete(stats);
    close(socket);
    return value;
}
