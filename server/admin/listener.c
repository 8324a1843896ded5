#include "server/admin/listener.h"

#include "common/lines.h"
#include "server/admin/commands.h"
#include "server/admin/socket.h"
#include "server/base/log.h"
#include "server/hub/bans.h"
#include "server/net/pump.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_VISITS = 4 };

typedef struct {
    uv_pipe_t pipe;
    Desk *desk;
    Link link;
    LineReader lines;
    Job *saving;
    Task saved;
    Buffer text, reply;
    uv_write_t write;
} Visit;

static void on_closed(uv_handle_t *handle)
{
    Visit *visit = (Visit *)handle;
    lines_free(&visit->lines);
    buffer_free(&visit->text);
    buffer_free(&visit->reply);
    free(visit);
}

static void end_visit(Visit *visit)
{
    if (uv_is_closing((uv_handle_t *)&visit->pipe))
        return;
    job_abandon(visit->saving);
    agenda_cancel(&visit->desk->hub->agenda, &visit->saved);
    list_remove(&visit->desk->visits, &visit->link);
    uv_close((uv_handle_t *)&visit->pipe, on_closed);
}

static void on_written(uv_write_t *write, int error)
{
    (void)error;
    end_visit(CONTAINER_OF(write, Visit, write));
}

static void answer(Visit *visit, bool done)
{
    cJSON *reply = cJSON_CreateObject();
    json_add_text(reply, done ? "text" : "error", buffer_text(&visit->text));
    json_finish_line(&visit->reply, reply);
    uv_buf_t buffer = uv_buf_init(visit->reply.bytes, (unsigned)visit->reply.size);
    if (uv_write(&visit->write, (uv_stream_t *)&visit->pipe, &buffer, 1, on_written))
        end_visit(visit);
}

static void on_saved(Task *task)
{
    Visit *visit = CONTAINER_OF(task, Visit, saved);
    if (visit->saving->failed) {
        buffer_truncate(&visit->text, 0);
        buffer_printf(&visit->text, "done, but only until the server stops: %s",
                      visit->saving->problem.text);
    }
    answer(visit, !visit->saving->failed);
}

static void carry_out(Visit *visit, const char *order, const char *name)
{
    Hub *hub = visit->desk->hub;
    Buffer *text = &visit->text;
    if (strcmp(order, "status") == 0) {
        buffer_printf(text, "arcade-server " ARCADE_VERSION ", process %ld\nTLS fingerprint: %s\n",
                      (long)getpid(), visit->desk->fingerprint);
        orders_status(hub, text);
        answer(visit, true);
    } else if ((strcmp(order, "ban") == 0 && orders_ban(hub, name, text)) ||
               (strcmp(order, "unban") == 0 && orders_unban(hub, name, text))) {
        visit->saving = bans_save(hub);
        job_await(visit->saving, &hub->agenda, &visit->saved);
        store_write(hub->store, visit->saving);
    } else {
        if (text->size == 0)
            buffer_add_text(text, "this server doesn't know that order");
        answer(visit, false);
    }
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    static char bytes[MAX_REQUEST_BYTES];
    (void)handle;
    (void)suggested;
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    Visit *visit = (Visit *)stream;
    Line line;
    if (size > 0)
        lines_feed(&visit->lines, buffer->base, size);
    LineStatus status = lines_next(&visit->lines, &line);
    if (size < 0 || status == LINE_TOO_LONG) {
        end_visit(visit);
    } else if (status == LINE_READY) {
        uv_read_stop(stream);
        pump_set_clock(visit->desk->hub);
        JsonError error;
        cJSON *fields = json_parse(line.text, line.size, MAX_JSON_DEPTH, &error);
        carry_out(visit, json_text(fields, "order", ""), json_text(fields, "name", ""));
        cJSON_Delete(fields);
    }
}

static void on_connection(uv_stream_t *listener, int error)
{
    Desk *desk = (Desk *)listener;
    if (error)
        return;
    if (desk->visits.count == MAX_VISITS)
        end_visit(CONTAINER_OF(desk->visits.first, Visit, link));
    Visit *visit = must_alloc(sizeof *visit);
    *visit =
        (Visit){.desk = desk, .lines = {.limit = MAX_REQUEST_BYTES}, .saved = {.run = on_saved}};
    list_append(&desk->visits, &visit->link);
    uv_pipe_init(listener->loop, &visit->pipe, 0);
    if (uv_accept(listener, (uv_stream_t *)&visit->pipe) ||
        uv_read_start((uv_stream_t *)&visit->pipe, on_allocate, on_read))
        end_visit(visit);
}

void desk_open(Desk *desk, uv_loop_t *loop, Hub *hub, const char *folder, const SSL_CTX *tls)
{
    int socket = admin_socket_bind(folder);
    int error = socket < 0 ? uv_translate_sys_error(errno) : 0;
    if (!error) {
        *desk = (Desk){.hub = hub, .folder = folder};
        tls_fingerprint(SSL_CTX_get0_certificate(tls), desk->fingerprint);
        uv_pipe_init(loop, &desk->listener, 0);
        error = uv_pipe_open(&desk->listener, socket);
    }
    if (!error)
        error = uv_listen((uv_stream_t *)&desk->listener, MAX_VISITS, on_connection);
    if (error)
        log_line("can't open the admin socket in %s: %s", folder, uv_strerror(error));
}

void desk_close(Desk *desk)
{
    if (!desk->hub)
        return;
    LIST_FOR_EACH (link, &desk->visits)
        end_visit(CONTAINER_OF(link, Visit, link));
    uv_close((uv_handle_t *)&desk->listener, NULL);
    admin_socket_remove(desk->folder);
}
