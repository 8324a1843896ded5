/* A stored run as a file: which kind a name stands for, and what `download` gives of it. */
#pragma once

#include "common/buffer.h"
#include "common/json.h"

/* The `format` for a file of that name. NULL, with the reason, if its ending promises another. */
const char *run_file_format(const char *path, Problem *problem);
/* Adds the bytes that a reply has. False if it has none, or they are garbled. */
bool run_file_add(Buffer *file, const cJSON *reply, const char *format);
