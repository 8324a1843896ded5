/* Finds out who is listening on a port, for an error message. */
#pragma once

enum { PORT_OWNER_SIZE = 64 };

/* "NAME (process PID)" where Linux's /proc tells, or else "another program". Returns `owner`. */
const char *port_owner(int port, char owner[PORT_OWNER_SIZE]);
