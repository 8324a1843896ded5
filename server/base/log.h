/* The server's log: a line per notable event on standard error. */
#pragma once

#include "common/base.h"

/* Nothing is logged until this is called. */
void log_start(void);
/* Adds the time and escapes control characters, so users' text can be passed as it is.
 * Lines past 100 a second are only counted, so that peers can't fill a disk, and so are those that
 * nobody reads. It never waits. */
void log_line(const char *format, ...) PRINTF_LIKE(1, 2);

/* Waits up to a second for the lines so far to be written. */
void log_flush(void);
