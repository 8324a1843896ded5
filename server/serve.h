/* The running server: wires the hub to the network, and sees to starting and stopping. */
#pragma once

#include "server/config.h"

/* Returns once told to stop; false if it couldn't start. */
bool serve(const Config *config, Problem *problem);
