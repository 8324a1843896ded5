/* One attempt to connect to one NATS node, and the cause if it fails. */
#pragma once

#include "server/base/password_file.h"
#include "server/net/nats_nodes.h"

#include <nats/nats.h>
#include <stdatomic.h>

enum { NATS_ATTEMPT_MS = 1000 };

/* It has one connection at a time. Start with the first four fields, whose strings it only borrows.
 */
typedef struct {
    const char *name;
    const char *secret_file;  /* or NULL */
    const char *trusted_file; /* or NULL */
    bool uses_tls;
    char secret[PASSWORD_SIZE];
    atomic_bool hung_up;
} NatsDialer;

/* Reads the secret, and checks that the files can be used. */
bool nats_dialer_prepare(NatsDialer *dialer, Problem *problem);

/* It blocks for NATS_ATTEMPT_MS at most, except in looking up a name, and in a TLS handshake, which
 * only a signal cuts short. NULL if it fails. The connection closes when its node is lost. */
natsConnection *nats_dial(NatsDialer *dialer, const NatsNode *node, Problem *problem);
/* Closes it, and waits until libnats has stopped reading from it. Only then may it and its
 * subscription be destroyed: libnats 3.4 hands a message to a subscription without holding that. */
void nats_hang_up(NatsDialer *dialer, natsConnection *connection);
/* False if the node's max_payload leaves too little room for anything but headers. */
bool nats_check_payload(int64_t max_payload, Problem *problem);
