/* Network addresses as people type them. */
#pragma once

#include "common/base.h"

enum { ADDRESS_HOST_SIZE = 256, ADDRESS_TEXT_SIZE = ADDRESS_HOST_SIZE + 8 };

typedef struct {
    char host[ADDRESS_HOST_SIZE];
    int port;
} Address;

/* Takes HOST, HOST:PORT, a bare IPv6 address, [IPV6] or [IPV6]:PORT. The port may be 0. */
bool address_parse(const char *text, int default_port, Address *address, Problem *problem);
/* HOST:PORT, with brackets round an IPv6 address. Returns `text`. */
const char *address_format(const Address *address, char text[ADDRESS_TEXT_SIZE]);
