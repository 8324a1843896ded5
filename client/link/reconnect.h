/* Gets in touch with a server and stays so: it dials, starts a local server if one is needed, says
 * hello, and does the same again whenever the link drops. */
#pragma once

#include "client/link/identity.h"
#include "client/link/link.h"
#include "client/link/local_server.h"
#include "common/rng.h"

enum { RECONNECT_PASSWORD_SIZE = 513 };

typedef enum {
    RECONNECT_STARTING,
    RECONNECT_UP,
    RECONNECT_RETRYING,
    RECONNECT_ENDED
} ReconnectState;

typedef struct Reconnect Reconnect;

typedef struct {
    void (*message)(Link *link, const cJSON *message);
    /* `welcome` is the reply to `hello` if the state is now RECONNECT_UP, and otherwise NULL. */
    void (*changed)(Reconnect *reconnect, const cJSON *welcome);
} ReconnectEvents;

struct Reconnect {
    Link link; /* its `problem` says why we aren't up */
    LinkEvents link_events;
    const ReconnectEvents *events;
    Target target;
    ReconnectState state;
    bool persistent; /* set it to have a dropped link dialled again */
    Identity identity;
    char typed_password[RECONNECT_PASSWORD_SIZE];
    int prompts; /* for it, so far */
    LocalServer server;
    uv_timer_t retry;
    int failures; /* since the link last held */
    uint64_t up_since;
    Rng jitter;
};

/* Runs the loop until the first `hello` is answered. Close it whether or not that works. */
bool reconnect_open(Reconnect *reconnect, uv_loop_t *loop, const Target *target,
                    const ReconnectEvents *events);
void reconnect_close(Reconnect *reconnect);

/* How long to wait after so many failures. It is partly random, so that the clients of a server
 * that restarts don't all come at once. */
int reconnect_backoff_ms(int failures, Rng *jitter);
