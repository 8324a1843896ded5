/* The socket in the data folder that `arcade-server admin` talks to. Each connection carries one
 * line each way. The order is {"order", "name"?, "run"?, "json"?, "address"?}, and the answer is
 * {"text"} or {"error"}. */
#pragma once

/* Both return a descriptor, or -1 with errno set. Only the server's own user can connect. */
int admin_socket_bind(const char *folder);
int admin_socket_connect(const char *folder);
void admin_socket_remove(const char *folder);
