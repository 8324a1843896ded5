/* Which of this machine's users is at the other end of a connection over loopback. */
#pragma once

#include "common/base.h"

#include <uv.h>

/* False if the system doesn't tell, and only Linux does. */
bool peer_user_find(const uv_tcp_t *tcp, uid_t *user);
