/* Runs arcade-server for someone who named none, or who has a replay file to play. */
#pragma once

#include "common/address.h"

#include <uv.h>

/* A zeroed LocalServer is ready, and has started nothing. */
typedef struct {
    uv_process_t *process; /* while it runs */
    bool started;          /* at some time */
    bool private;
    uint64_t give_up_at;
    off_t log_start; /* what comes before is from earlier servers */
} LocalServer;

/* Starts one on the loopback `address`, without waiting for it. It outlives this client, and stops
 * by itself soon after its last one. */
bool local_server_start(LocalServer *server, uv_loop_t *loop, const Address *address,
                        Problem *problem);
/* Whether it, or another client's that got there first, may yet begin to listen. If not, the
 * problem has the server's own reason. */
bool local_server_is_due(const LocalServer *server, uv_loop_t *loop, Problem *problem);

/* The id that the run in such a file has. */
#define LOCAL_SERVER_FILE_RUN "file"
/* Starts a private one that plays a replay file, and waits for its address or its refusal. */
bool local_server_open_file(LocalServer *server, uv_loop_t *loop, const char *path,
                            Address *address, Problem *problem);

/* Stops a private server, and lets any other run on. */
void local_server_release(LocalServer *server);
