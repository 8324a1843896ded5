/* The twin of a feed's log, with the frames compressed, for all the readers who asked for that.
 *
 * Only frames share the stream. Events stay plain, because a private room's name, which is in some,
 * must never be compressed beside what others write. A reader can start only where the stream does,
 * so it starts afresh now and then while a newcomer waits. Until then they read the plain log. */
#pragma once

#include "proto/compression.h"
#include "server/base/agenda.h"

/* A zeroed one is ready. Places count from the first byte that was ever added. */
typedef struct {
    int readers;
    bool newcomer_waits;
    Compressor *compressor;
    Buffer bytes;
    int64_t start; /* the place of the first of those */

    /* When and where the stream last started, here and in the plain log. */
    Time fresh_at;
    int64_t fresh_place, fresh_plain_place;
} CompressedLog;

int64_t compressed_log_end(const CompressedLog *log);
void compressed_log_add_reader(CompressedLog *log);
/* It holds no memory once the last has gone. */
void compressed_log_remove_reader(CompressedLog *log);
/* These do nothing without readers. */
void compressed_log_add_event(CompressedLog *log, const char *line, size_t size);
void compressed_log_add_frame(CompressedLog *log, const char *line, size_t size,
                              int64_t plain_place, Time now);
/* Nobody needs what lies before that place. */
void compressed_log_trim(CompressedLog *log, int64_t place);
