/* How people reach the server. Whoever owns the sockets supplies this, so a simulation has none. */
#pragma once

#include "server/session/session.h"

enum { ENTRANCE_URL_SIZE = 256 };

typedef enum { REACH_MACHINE, REACH_OPENED, REACH_NETWORK } Reach;

extern const char *const reach_names[];

typedef struct Entrance Entrance;

struct Entrance {
    Reach reach;
    Map qr_codes; /* invitation.c's */

    /* The page's address for those near the caller, with no last slash. `dialled` is the host and
     * port that the caller says it came to, or NULL. False if we know of none that it may hear. */
    bool (*find_url)(Entrance *entrance, Session *caller, const char *dialled,
                     char url[ENTRANCE_URL_SIZE]);
    /* Whether /NAME leads to that room. */
    bool (*has_short_path)(const Entrance *entrance, const char *room);
    /* Whether the caller is the user who runs the server, on its own machine. */
    bool (*is_own_user)(Session *caller, Problem *problem);
    bool (*set_open)(Entrance *entrance, bool open, Problem *problem);
};
