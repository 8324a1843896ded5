/* The files of client/web, which `embed` turns into C when the server is built. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; /* such as "/index.html" */
    const char *tag;  /* changes with the contents */
    const unsigned char *bytes;
    size_t size;
} WebFile;

/* It ends with an empty row. */
extern const WebFile web_files[];
