/* Socket addresses as the rest of the server wants them. */
#pragma once

#include "common/address.h"
#include "server/base/origin.h"

#include <sys/socket.h>

Address peer_address(const struct sockaddr_storage *socket_address);
Ip peer_ip(const struct sockaddr_storage *socket_address);
Origin peer_origin(const struct sockaddr_storage *socket_address);
