/* The address at which the people in the same room are likeliest to reach this machine. */
#pragma once

#include "common/address.h"

/* Sets the host, and leaves the port. People find IPv4 easier to type, so it comes first. */
bool own_address_find(Address *address, bool ipv6_too, Problem *problem);
