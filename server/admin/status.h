/* `arcade-server admin status`. */
#pragma once

#include "server/hub/hub.h"

void status_add_text(Hub *hub, const char *fingerprint, Buffer *text);
void status_add_json(Hub *hub, const char *fingerprint, Buffer *text);
