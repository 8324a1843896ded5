/* The server's figures in Prometheus's text format. */
#pragma once

#include "server/hub/hub.h"

#define METRICS_TYPE "text/plain; version=0.0.4; charset=utf-8"

void metrics_write(Buffer *out, Hub *hub, int64_t refused_web_requests);
