#include "client/link/lag.h"

#include "proto/protocol.h"

#include <stdlib.h>

enum { GAP_MS = 1900, POOR_MS = 50, WORTH_TELLING_MS = 10 };
/* A terminal on this machine may take this long to get round to an answer. */
enum { NEAR_TERMINAL_MS = 30 };

static void on_answer(void *context, const cJSON *reply);

static void ping(Lag *lag)
{
    cJSON *request = protocol_message("ping");
    json_add_int(request, "round_trip_ms", lag->told_ms);
    lag->sent_at = uv_now(lag->link->loop);
    link_request(lag->link, request, on_answer, lag);
}

static void on_answer(void *context, const cJSON *reply)
{
    Lag *lag = context;
    if (!link_reply_ok(reply)) {
        *lag = (Lag){.terminal_ms = lag->terminal_ms};
        return;
    }
    uint64_t took = uv_now(lag->link->loop) - lag->sent_at +
                    (lag->terminal_ms > NEAR_TERMINAL_MS ? lag->terminal_ms : 0);
    int ms = took < MAX_ROUND_TRIP_MS ? max_int(1, (int)took) : MAX_ROUND_TRIP_MS;
    bool first = lag->last_ms == 0;
    lag->ms = min_int(ms, lag->last_ms);
    lag->last_ms = ms;
    lag->follows_up = !lag->follows_up && abs(lag->ms - lag->told_ms) >= WORTH_TELLING_MS;
    if (lag->follows_up)
        lag->told_ms = lag->ms;
    if (lag->follows_up || (first && ms >= WORTH_TELLING_MS))
        ping(lag);
}

void lag_measure(Lag *lag, Link *link)
{
    uint64_t now = uv_now(link->loop);
    if ((lag->sent_at && now - lag->sent_at < GAP_MS) || link->oldest_id != link->next_id)
        return;
    lag->link = link;
    ping(lag);
}

int lag_poor_ms(const Lag *lag)
{
    return lag->ms >= POOR_MS ? lag->ms : 0;
}
