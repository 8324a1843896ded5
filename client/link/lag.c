#include "client/link/lag.h"

enum { GAP_MS = 1900, POOR_MS = 150, LONGEST_MS = 99999 };

static void on_answer(void *context, const cJSON *reply)
{
    Lag *lag = context;
    uint64_t took = uv_now(lag->link->loop) - lag->sent_at;
    int ms = !link_reply_ok(reply) ? 0 : took < LONGEST_MS ? max_int(1, (int)took) : LONGEST_MS;
    lag->ms = lag->last_ms ? min_int(ms, lag->last_ms) : ms;
    lag->last_ms = ms;
}

void lag_measure(Lag *lag, Link *link)
{
    uint64_t now = uv_now(link->loop);
    if ((lag->sent_at && now - lag->sent_at < GAP_MS) || link->oldest_id != link->next_id)
        return;
    lag->link = link;
    lag->sent_at = now;
    link_request(link, protocol_message("ping"), on_answer, lag);
}

int lag_poor_ms(const Lag *lag)
{
    return lag->ms >= POOR_MS ? lag->ms : 0;
}
