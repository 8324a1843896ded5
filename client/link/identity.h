/* Who we are to one server. The token stands for the person, and is kept on disk. The ticket stands
 * for this terminal's seat and stays in memory, so one user's terminals never displace each other.
 */
#pragma once

#include "client/link/target.h"
#include "proto/protocol.h"

enum { IDENTITY_SECRET_SIZE = 256 };

typedef struct {
    Buffer file; /* the token's; empty if it isn't kept */
    char token[IDENTITY_SECRET_SIZE], ticket[IDENTITY_SECRET_SIZE];
    int lock;
} Identity;

/* With a NULL `server`, nothing is read or kept. */
void identity_init(Identity *identity, const Address *server);
void identity_free(Identity *identity);

/* Adds the secrets to a `hello`. A client with no token yet makes others wait until it has taken
 * the reply, so that those that start together become one person. */
void identity_present(Identity *identity, cJSON *hello);
/* Takes the reply to that `hello`, even a refusal. */
void identity_take(Identity *identity, const cJSON *reply);
