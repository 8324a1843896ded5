/* The server's command line. */
#pragma once

#include "common/address.h"
#include "server/history/cast.h"
#include "server/hub/hub.h"
#include "server/net/nats.h"
#include "server/web/hosts.h"
#include "server/web/proxies.h"

enum { MAX_LISTEN_ADDRESSES = 16, NATS_URLS_SIZE = 4096, EXIT_USAGE = 2 };

#define ADMIN_ORDERS "status, ban, unban, remove, delete, open, close, backup or restore"

typedef enum { COMMAND_SERVE, COMMAND_VERIFY, COMMAND_CAST, COMMAND_ADMIN, COMMAND_COUNT } Command;

typedef struct {
    Command command;
    char **operands; /* the words after the command */
    int operand_count;

    Address listen[MAX_LISTEN_ADDRESSES];
    int listen_count;
    const char *data, *open, *password_file, *tls_cert, *tls_key;
    BaseUrl public_url;
    Proxies proxies;
    Address metrics_listen; /* its host is "" if there is none */
    bool require_tls, public_metrics;
    NatsSettings nats;
    char nats_urls[NATS_URLS_SIZE];
    bool relay;
    HubSettings hub;
    bool demos;
    bool exit_when_idle;
    const char *name; /* this and the next are admin's */
    bool json, whole_address;
    CastRange range; /* cast's */
    bool help, version;
} Config;

bool config_parse(Config *config, int count, char *arguments[], Problem *problem);
void config_print_help(void);
