/* Gets in touch with a server and stays so: it dials, starts a local server if one is needed, says
 * hello, and does the same again whenever the link drops. */
#pragma once

#include "client/link/identity.h"
#include "client/link/link.h"
#include "client/link/local_server.h"
#include "common/rng.h"

enum { CONTACT_PASSWORD_SIZE = 513 };

typedef enum { CONTACT_STARTING, CONTACT_UP, CONTACT_RETRYING, CONTACT_ENDED } ContactState;

typedef struct Contact Contact;

typedef struct {
    void (*message)(Link *link, const cJSON *message);
    /* `welcome` is the reply to `hello` if the state is now CONTACT_UP, and otherwise NULL. */
    void (*changed)(Contact *contact, const cJSON *welcome);
} ContactEvents;

struct Contact {
    Link link; /* its `problem` says why we aren't up */
    LinkEvents link_events;
    const ContactEvents *events;
    Target target;
    ContactState state;
    bool persistent; /* set it to have a dropped link dialled again */
    Identity identity;
    char typed_password[CONTACT_PASSWORD_SIZE];
    int prompts; /* for it, so far */
    LocalServer server;
    uv_timer_t retry;
    int failures; /* since the link last held */
    uint64_t up_since;
    Rng jitter;
};

/* Runs the loop until the first `hello` is answered. Close it whether or not that works. */
bool contact_open(Contact *contact, uv_loop_t *loop, const Target *target,
                  const ContactEvents *events);
void contact_close(Contact *contact);

/* How long to wait after so many failures. It is partly random, so that the clients of a server
 * that restarts don't all come at once. */
int contact_backoff_ms(int failures, Rng *jitter);
