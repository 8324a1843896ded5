#include "client/screens/invitation.h"

#include "client/screens/requests.h"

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

void invitation_add_command(Buffer *line, const Target *target, const char *words)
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

static bool came_by_ssh(const Target *target)
{
    return find_ssh_door(target, (char[ADDRESS_HOST_SIZE]){0}, (char[PORT_SIZE]){0});
}

static bool has_reach(const ClientState *client, const char *reach)
{
    return strcmp(json_text(client->invite, "reach", ""), reach) == 0;
}

bool invitation_reaches_network(const ClientState *client)
{
    return has_reach(client, "opened") || has_reach(client, "network");
}

/* Ours, unless we came by loopback and the link knows this machine by a better name. */
static Target friends_target(const ClientState *client)
{
    Target target = client->reconnect.target;
    char authority[ADDRESS_TEXT_SIZE];
    Address linked;
    if (!target_is_loopback(&target.address) || !invitation_reaches_network(client) ||
        sscanf(json_text(client->invite, "url", ""), "%*[a-z]://%263[^/]", authority) != 1 ||
        !address_parse(authority, DEFAULT_PORT, &linked, &(Problem){0}) ||
        target_is_loopback(&linked))
        return target;
    memcpy(target.address.host, linked.host, sizeof linked.host);
    target.local = false;
    target.tls = true;
    return target;
}

void invitation_add_friends_command(Buffer *line, const ClientState *client, const char *words)
{
    Target target = friends_target(client);
    invitation_add_command(line, &target, words);
}

bool invitation_is_local(const ClientState *client)
{
    Target target = friends_target(client);
    return target_is_loopback(&target.address) && !came_by_ssh(&target);
}

const char *invitation_link(const ClientState *client)
{
    bool is_elsewhere = has_reach(client, "machine") && came_by_ssh(&client->reconnect.target);
    return is_elsewhere ? NULL : json_text(client->invite, "url", NULL);
}

bool invitation_add_link(Buffer *line, const ClientState *client, const char *path)
{
    const char *link = invitation_link(client);
    const char *end = NULL;
    for (const char *at = link; at && (at = strstr(at, "/room/")); at++)
        end = at;
    if (end)
        buffer_printf(line, "%.*s%s", (int)(end - link), link, path);
    return end;
}

void invitation_fetch(Screen *screen)
{
    client_state_need_invite(screen->client);
}

static bool may_switch(const ClientState *client)
{
    return json_true(client->invite, "may_open") && !client->reconnect.target.kiosk;
}

bool invitation_can_open(const Screen *screen)
{
    return may_switch(screen->client) && has_reach(screen->client, "machine");
}

bool invitation_can_close(const Screen *screen)
{
    return may_switch(screen->client) && has_reach(screen->client, "opened");
}

void invitation_switch_network(Screen *screen)
{
    bool opens = invitation_can_open(screen);
    cJSON *request = protocol_message("network");
    cJSON_AddBoolToObject(request, "open", opens);
    screen_request_if_agreed(screen,
                             opens ? "Anyone on this network can then connect. Open the arcade?"
                                   : "Everyone who came over the network is cut off. Close it?",
                             request);
}
