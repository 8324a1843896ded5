/* The NATS nodes to try: those in --nats, and the rest of their cluster. */
#pragma once

#include "common/address.h"

enum { MAX_NAMED_NODES = 16, MAX_NODES = 2 * MAX_NAMED_NODES, NODE_LOGIN_SIZE = 1024 };

typedef struct {
    Address address;
    char login[NODE_LOGIN_SIZE];      /* USER:PASSWORD@, TOKEN@ or nothing */
    char tls_name[ADDRESS_HOST_SIZE]; /* for its certificate, if that isn't its host */
    Problem failure;                  /* of the latest attempt */
} NatsNode;

typedef struct {
    NatsNode each[MAX_NODES];
    int count, named; /* the named ones come first */
    bool ask_for_tls; /* one that says tls:// speaks for all */
} NatsNodes;

/* Reads the value of --nats. The problem has no secret. */
bool nats_nodes_parse(NatsNodes *nodes, const char *urls, Problem *problem);
/* Takes these URLs from the node at `teller`, in place of what any node has told before. */
void nats_nodes_learn(NatsNodes *nodes, int teller, char *const urls[], int count);
