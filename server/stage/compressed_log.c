#include "server/stage/compressed_log.h"

#define SHORTEST_STREAM (2 * SECOND)

/* A busy stream, such as a wall's, has paid for its start once it is this long in the plain log. */
enum { LONG_ENOUGH_BYTES = 8 * 1024 };

int64_t compressed_log_end(const CompressedLog *log)
{
    return log->start + (int64_t)log->bytes.size;
}

void compressed_log_add_reader(CompressedLog *log)
{
    if (log->readers++ == 0)
        log->fresh_plain_place = -1;
}

void compressed_log_remove_reader(CompressedLog *log)
{
    if (--log->readers > 0)
        return;
    int64_t end = compressed_log_end(log);
    compressor_free(log->compressor);
    buffer_free(&log->bytes);
    *log = (CompressedLog){.start = end};
}

void compressed_log_add_event(CompressedLog *log, const char *line, size_t size)
{
    if (log->readers > 0)
        buffer_add(&log->bytes, line, size);
}

void compressed_log_add_frame(CompressedLog *log, const char *line, size_t size,
                              int64_t plain_place, Time now)
{
    if (log->readers == 0 || size > MAX_COMPRESSED_LINE) {
        compressed_log_add_event(log, line, size);
        return;
    }
    bool may_start_again = log->readers == 1 || now - log->fresh_at >= SHORTEST_STREAM ||
                           plain_place - log->fresh_plain_place >= LONG_ENOUGH_BYTES;
    bool fresh = !log->compressor || (log->newcomer_waits && may_start_again);
    if (fresh) {
        log->newcomer_waits = false;
        log->fresh_at = now;
        log->fresh_place = compressed_log_end(log);
        log->fresh_plain_place = plain_place;
    }
    if (!log->compressor)
        log->compressor = compressor_new();
    compressor_add(log->compressor, line, size, fresh, &log->bytes);
}

void compressed_log_trim(CompressedLog *log, int64_t place)
{
    if (place <= log->start)
        return;
    buffer_drop_front(&log->bytes, place - log->start);
    log->start = place;
}
