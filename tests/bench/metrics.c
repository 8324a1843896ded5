#include "tests/bench/metrics.h"

#include "common/atomic_file.h"
#include "tests/bench/bots.h"
#include "tests/support/require.h"
#include "tests/support/stopwatch.h"

#include <unistd.h>

enum { PATIENCE_SECONDS = 10 };

int64_t metrics_read(const Subject *subject, const char *name)
{
    char label[64];
    snprintf(label, sizeof label, "\narcade_%s ", name);
    char answer[8192] = "";
    int socket = subject_connect(subject);
    REQUIRE(atomic_file_write_all(socket, "GET /metrics HTTP/1.0\r\nHost: localhost\r\n\r\n") == 0);
    size_t size = 0;
    for (ssize_t got; (got = read(socket, answer + size, sizeof answer - 1 - size)) > 0;)
        size += got;
    close(socket);
    return line_number(answer, label);
}

void metrics_await_up(const Subject *subject)
{
    for (double deadline = stopwatch_wall_seconds() + PATIENCE_SECONDS;
         metrics_read(subject, "up") != 1; uv_sleep(20))
        REQUIRE(stopwatch_wall_seconds() < deadline);
}
