/* The server's command line. */
#pragma once

#include "common/address.h"
#include "server/rooms/hub.h"

enum { MAX_LISTEN_ADDRESSES = 16, EXIT_USAGE = 2 };

typedef struct {
    Address listen[MAX_LISTEN_ADDRESSES];
    int listen_count;
    const char *data;
    HubSettings hub;
    bool demos;
    bool exit_when_idle;
    bool help, version;
} Config;

bool config_parse(Config *config, int count, char *arguments[], Problem *problem);
void config_print_help(void);
