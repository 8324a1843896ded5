/* What brings someone else to the same server, from the `invite` that the client's state has. */
#pragma once

#include "client/screens/screen.h"

/* Adds the line that gives `arcade` these words: through SSH, if that is how a visitor came. */
void invitation_add_command(Buffer *line, const Target *target, const char *words);
/* The same for a friend, with an address that reaches this machine from theirs if there is one. */
void invitation_add_friends_command(Buffer *line, const ClientState *client, const char *words);
/* Whether such a line works on this machine alone. */
bool invitation_is_local(const ClientState *client);
/* The room's link; or NULL if it has none that is of use to our user. */
const char *invitation_link(const ClientState *client);
/* Adds the link to another path of the same page. False if there is none. */
bool invitation_add_link(Buffer *line, const ClientState *client, const char *path);
/* Whether a phone on the network can follow the link. */
bool invitation_reaches_network(const ClientState *client);

/* The `drawn` of a screen that shows any of this. */
void invitation_fetch(Screen *screen);
/* For a screen's bindings: opening the server to the network or closing it, after a question. */
bool invitation_can_open(const Screen *screen);
bool invitation_can_close(const Screen *screen);
void invitation_switch_network(Screen *screen);
