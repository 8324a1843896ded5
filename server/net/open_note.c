#include "server/net/open_note.h"

#include "server/base/log.h"
#include "server/hub/tickets.h"
#include "server/store/folder.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { TOUCH_MS = 15000 };

void open_note_init(OpenNote *note, uv_loop_t *loop, const char *folder)
{
    buffer_printf(&note->path, "%s/" FOLDER_OPENED, folder);
    uv_timer_init(loop, &note->timer);
}

bool open_note_is_fresh(const OpenNote *note, int port)
{
    FILE *file = note->path.size ? fopen(note->path.bytes, "r") : NULL;
    if (!file)
        return false;
    char line[sizeof "65535\n"];
    struct stat about;
    bool fresh = fgets(line, sizeof line, file) && strtol(line, NULL, 10) == port &&
                 fstat(fileno(file), &about) == 0 &&
                 llabs(time(NULL) - about.st_mtime) <= TICKET_LIFE / SECOND;
    fclose(file);
    return fresh;
}

static void on_touched(uv_fs_t *touch)
{
    uv_fs_req_cleanup(touch);
    free(touch);
}

/* On another thread, since a busy disk would hold up the games. */
static void on_timer(uv_timer_t *timer)
{
    const OpenNote *note = CONTAINER_OF(timer, OpenNote, timer);
    uv_fs_t *touch = must_alloc(sizeof *touch);
    double now = (double)time(NULL);
    if (uv_fs_utime(timer->loop, touch, note->path.bytes, now, now, on_touched))
        on_touched(touch);
}

void open_note_write(OpenNote *note, int port)
{
    if (!note->path.size)
        return;
    FILE *file = fopen(note->path.bytes, "w");
    if (file)
        fprintf(file, "%d\n", port);
    if (!file || fclose(file) != 0)
        log_line("can't write %s: %s; after a restart the server will be closed", note->path.bytes,
                 strerror(errno));
    uv_timer_start(&note->timer, on_timer, TOUCH_MS, TOUCH_MS);
}

void open_note_remove(OpenNote *note)
{
    if (!note->path.size)
        return;
    uv_timer_stop(&note->timer);
    unlink(note->path.bytes);
}

void open_note_close(OpenNote *note)
{
    if (note->path.size)
        uv_close((uv_handle_t *)&note->timer, NULL);
    buffer_free(&note->path);
}
