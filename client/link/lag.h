/* How long a key takes to show its effect: to the server and back, and the same for the terminal.
 * The server is told, so that it can show us the game that far ahead. It has no timer, and measures
 * only when prompted. A zeroed Lag knows nothing yet. */
#pragma once

#include "client/link/link.h"

typedef struct {
    Link *link;
    int terminal_ms;  /* for the caller to keep up to date */
    uint64_t sent_at; /* of the last ping; 0 before the first */
    int last_ms;      /* 0 before the first answer */
    int ms;           /* the better of the last two, since one slow answer may be our own doing */
    int told_ms;      /* to the server */
    bool follows_up;  /* the last ping was sent only to tell it */
} Lag;

/* Pings, unless it did so lately, or another request would hold the answer up. */
void lag_measure(Lag *lag, Link *link);
/* The round-trip time if a player would feel it; otherwise 0. */
int lag_poor_ms(const Lag *lag);
