#include "client/screens/invitation.h"

#include "proto/protocol.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PORT_SIZE = 8 };

/* sshd gives the visitor's address and port, and then this machine's. */
static bool find_ssh_door(const Target *target, char host[ADDRESS_HOST_SIZE], char port[PORT_SIZE])
{
    const char *connection = getenv("SSH_CONNECTION");
    return target->kiosk && connection && getenv("USER") &&
           sscanf(connection, "%*s %*s %255s %7s", host, port) == 2;
}

void invitation_add(Buffer *line, const Target *target, const char *words)
{
    char host[ADDRESS_HOST_SIZE];
    char port[PORT_SIZE];
    if (find_ssh_door(target, host, port)) {
        bool usual = strcmp(port, "22") == 0;
        buffer_printf(line, "ssh -t%s%s %s@%s %s", usual ? "" : " -p ", usual ? "" : port,
                      getenv("USER"), host, words);
        return;
    }
    char server[SERVER_TEXT_SIZE];
    buffer_printf(line, "arcade %s", words);
    if (!target->local || target->address.port != DEFAULT_PORT)
        buffer_printf(line, " --server %s", target_format_server(target, server));
}

bool invitation_add_link(Buffer *line, const Target *target, const char *path)
{
    char address[ADDRESS_TEXT_SIZE];
    if (strstr(target->web, "://"))
        buffer_printf(line, "%s%s", target->web, path);
    else if (target->web[0] && !target_is_loopback(&target->address))
        buffer_printf(line, "%s://%s%s", target->web, address_format(&target->address, address),
                      path);
    else
        return false;
    return true;
}

bool invitation_is_local(const Target *target)
{
    return target_is_loopback(&target->address) &&
           !find_ssh_door(target, (char[ADDRESS_HOST_SIZE]){0}, (char[PORT_SIZE]){0});
}
