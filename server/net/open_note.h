/* A file in the data folder which says that the server is open to the network, so that the next one
 * can be too. It is touched while that lasts, so its age is how long the server has been down. */
#pragma once

#include "common/buffer.h"

#include <uv.h>

/* A zeroed one keeps nothing. */
typedef struct {
    Buffer path;
    uv_timer_t timer;
} OpenNote;

void open_note_init(OpenNote *note, uv_loop_t *loop, const char *folder);
/* Whether a server was open on this port so lately that its people may still be trying it. */
bool open_note_is_fresh(const OpenNote *note, int port);
void open_note_write(OpenNote *note, int port);
void open_note_remove(OpenNote *note);
/* Leaves the file as it is. */
void open_note_close(OpenNote *note);
