/* The page and its files, as answers. `root` is the path that they are under: "", or like /games.
 */
#pragma once

#include "server/web/files.h"
#include "server/web/http.h"

typedef struct {
    int status;
    const char *type;
    Buffer headers, body;
} Page;

/* The file for a path below the root, or NULL. */
const WebFile *pages_find(const char *path);
/* Free both buffers after either of these. `tags` is HTML for the head of the page itself. */
Page pages_render(const WebFile *file, const char *root, const char *tags,
                  const HttpRequest *request);
/* Other sites may show a GIF. */
Page pages_render_picture(const Buffer *gif, const HttpRequest *request);
