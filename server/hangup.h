/* What a SIGHUP means: the host asks for a reload, or the server's terminal has closed. */
#pragma once

#include <stdbool.h>

typedef struct {
    unsigned
        terminals; /* that it had at the start, as bits; none if it was started to outlive them */
} Hangup;

/* Call it before taking over the signal. */
Hangup hangup_init(void);
bool hangup_terminal_is_gone(const Hangup *hangup);
