#include "server/net/nats_nodes.h"

#include "server/base/origin.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NATS_PORT = 4222 };

static bool has_scheme(const char *url, const char *scheme)
{
    return strncmp(url, scheme, strlen(scheme)) == 0;
}

static bool parse_url(const char *url, NatsNode *node, Problem *problem)
{
    const char *login = strstr(url, "://") ? strstr(url, "://") + strlen("://") : url;
    if (login != url && !has_scheme(url, "nats://") && !has_scheme(url, "tls://"))
        return problem_set(problem, "--nats takes nats:// and tls:// only");
    const char *host = strrchr(login, '@') ? strrchr(login, '@') + 1 : login;
    if (host - login >= NODE_LOGIN_SIZE)
        return problem_set(problem, "a password in --nats is too long");
    *node = (NatsNode){0};
    memcpy(node->login, login, host - login);
    return address_parse(host, NATS_PORT, &node->address, &(Problem){0}) ||
           problem_set(problem,
                       "--nats needs a host, and perhaps a port, as in nats://10.0.0.1:4222");
}

bool nats_nodes_parse(NatsNodes *nodes, const char *urls, Problem *problem)
{
    char *copy = must_strdup(urls);
    char *rest;
    char *url = strtok_r(copy, ", ", &rest);
    bool good = true;
    *nodes = (NatsNodes){0};
    for (; good && url && nodes->count < MAX_NAMED_NODES; url = strtok_r(NULL, ", ", &rest)) {
        nodes->ask_for_tls |= has_scheme(url, "tls://");
        good = parse_url(url, &nodes->each[nodes->count++], problem);
    }
    if (good && (url || nodes->count == 0))
        good = problem_set(problem, "--nats takes from 1 to %d URLs", MAX_NAMED_NODES);
    nodes->named = nodes->count;
    free(copy);
    return good;
}

static bool is_known(const NatsNodes *nodes, const Address *address)
{
    for (int i = 0; i < nodes->count; i++)
        if (strcmp(nodes->each[i].address.host, address->host) == 0 &&
            nodes->each[i].address.port == address->port)
            return true;
    return false;
}

static bool is_number(const char *host)
{
    return origin_parse(host, &(Origin){0});
}

/* A cluster tells of its nodes by number, while their certificates have the name that it goes by.
 */
static void take_after(NatsNode *node, const NatsNode *teller)
{
    const char *name = teller->tls_name[0] ? teller->tls_name : teller->address.host;
    memcpy(node->login, teller->login, sizeof node->login);
    if (is_number(node->address.host) && !is_number(name))
        snprintf(node->tls_name, sizeof node->tls_name, "%s", name);
}

void nats_nodes_learn(NatsNodes *nodes, int teller, char *const urls[], int count)
{
    NatsNode told_by = nodes->each[teller];
    nodes->count = nodes->named;
    if (teller >= nodes->named)
        nodes->each[nodes->count++] = told_by;
    for (int i = 0; i < count && nodes->count < MAX_NODES; i++) {
        NatsNode node = {0};
        if (!parse_url(urls[i], &node, &(Problem){0}) || is_known(nodes, &node.address))
            continue;
        take_after(&node, &told_by);
        nodes->each[nodes->count++] = node;
    }
}
