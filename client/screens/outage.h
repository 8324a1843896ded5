/* What lies over every screen while the link is down. */
#pragma once

#include "client/screens/screen.h"

bool outage_is_on(const ClientState *client);
/* Whether the top screen may have this key meanwhile: one that leaves, or typing in a dialog. */
bool outage_admits(const Screen *top, const Input *input);
void outage_draw(const Screen *top, Area body, Area footer);
