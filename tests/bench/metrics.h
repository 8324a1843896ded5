/* What a server or a relay says of itself at /metrics. */
#pragma once

#include "tests/bench/subject.h"

/* Returns once it serves, which a relay does when it has heard from its server. */
void metrics_await_up(const Subject *subject);
/* All that a server has sent to its relays. */
int64_t metrics_relayed_bytes(const Subject *subject);
