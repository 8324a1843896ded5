/* The real server's entrance: what its address is, and opening a local one to the network. */
#pragma once

#include "server/net/listener.h"
#include "server/net/open_note.h"
#include "server/session/entrance.h"

/* Fill in the fields above the gap, and start it. */
typedef struct {
    Listener *listener; /* where the host said to listen */
    bool secure;        /* links begin with https */

    Entrance entrance;
    Listener opened; /* every address, while it is open */
    OpenNote note;
    BaseUrl own_url;
    Time own_url_until;
    char web_url[BASE_URL_SIZE];
} Front;

/* Call it once the rooms are back, since a server that was open to their people opens again.
 * `folder` is NULL if nothing is kept. */
void front_start(Front *front, const char *folder);
/* The evening is over, so the next server starts closed. */
void front_forget(Front *front);
/* A zeroed one may be stopped too. */
void front_stop(Front *front);
