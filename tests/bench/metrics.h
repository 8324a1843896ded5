/* What a server or a relay says of itself at /metrics. */
#pragma once

#include "tests/bench/subject.h"

/* Returns once it serves, which a relay does when it has heard from its server. */
void metrics_await_up(const Subject *subject);
/* By its name, without "arcade_". */
int64_t metrics_read(const Subject *subject, const char *name);
