/* What a fuzzer defines. libFuzzer calls it with inputs that it makes up, and rerun.c with the ones
 * that are kept in the repository. */
#pragma once

#include "tests/support/require.h"

#include <stddef.h>
#include <stdint.h>

/* Returns 0, or aborts. It must free all that it allocates. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
