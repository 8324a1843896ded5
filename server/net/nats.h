/* The bus between a server and its relays, on NATS. libnats blocks, so threads do all the
 * talking, with a bounded queue each way. NATS being down is just messages being lost. */
#pragma once

#include "server/relay/tunnel.h"

#include <uv.h>

typedef struct {
    const char *urls;         /* of one or more nodes, with commas between */
    const char *name;         /* of this arcade among others */
    const char *secret_file;  /* or NULL */
    const char *trusted_file; /* of certificates, or NULL for the system's */
} NatsSettings;

typedef struct Nats Nats;
typedef void NatsListener(void *context, const char *bytes, size_t size);

/* False unless each is [nats://|tls://][USER:PASSWORD@|TOKEN@]HOST[:PORT]. The problem has no
 * secret. */
bool nats_check_urls(const char *urls, Problem *problem);
/* NULL only if the settings can't work. It connects in the background, for as long as that takes.
 */
Nats *nats_new(const NatsSettings *settings, Problem *problem);
Bus *nats_bus(Nats *nats);
/* The listener hears, on the loop, all that is sent to that address. */
void nats_start(Nats *nats, uv_loop_t *loop, uint64_t address, NatsListener *listener,
                void *context);
/* Sends what it quickly can, and the listener hears no more. It frees itself on the loop, which it
 * keeps running for 3 seconds at most. It takes NULL. */
void nats_stop(Nats *nats);
