/* How every benchmark marks a figure that misses its target. */
#pragma once

#include <stdbool.h>

/* What to print after the figure: "!" for a miss, or a space. The program's last line counts the
 * misses. */
const char *target_mark(bool met);
