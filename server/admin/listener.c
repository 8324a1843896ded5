#include "server/admin/listener.h"

#include "common/lines.h"
#include "server/admin/commands.h"
#include "server/admin/socket.h"
#include "server/admin/status.h"
#include "server/base/log.h"
#include "server/hub/bans.h"
#include "server/net/pump.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CONNECTIONS = 4 };

typedef struct {
    uv_pipe_t pipe;
    AdminListener *listener;
    Link link;
    LineReader lines;
    Job *job; /* that saves the bans or removes runs, which the answer waits for */
    Task job_done;
    Buffer text, reply;
    uv_write_t write;
} AdminConnection;

static void on_closed(uv_handle_t *handle)
{
    AdminConnection *connection = (AdminConnection *)handle;
    lines_free(&connection->lines);
    buffer_free(&connection->text);
    buffer_free(&connection->reply);
    free(connection);
}

static void disconnect(AdminConnection *connection)
{
    if (uv_is_closing((uv_handle_t *)&connection->pipe))
        return;
    job_abandon(connection->job);
    agenda_cancel(&connection->listener->hub->agenda, &connection->job_done);
    list_remove(&connection->listener->connections, &connection->link);
    uv_close((uv_handle_t *)&connection->pipe, on_closed);
}

static void on_written(uv_write_t *write, int error)
{
    (void)error;
    disconnect(CONTAINER_OF(write, AdminConnection, write));
}

static void answer(AdminConnection *connection, bool done)
{
    cJSON *reply = cJSON_CreateObject();
    json_add_text(reply, done ? "text" : "error", buffer_text(&connection->text));
    json_finish_line(&connection->reply, reply);
    uv_buf_t buffer = uv_buf_init(connection->reply.bytes, (unsigned)connection->reply.size);
    if (uv_write(&connection->write, (uv_stream_t *)&connection->pipe, &buffer, 1, on_written))
        disconnect(connection);
}

static void on_removed(Task *task)
{
    AdminConnection *connection = CONTAINER_OF(task, AdminConnection, job_done);
    answer(connection, admin_commands_report_removal(connection->job, &connection->text));
}

static void on_bans_saved(Task *task)
{
    AdminConnection *connection = CONTAINER_OF(task, AdminConnection, job_done);
    if (connection->job->failed) {
        buffer_truncate(&connection->text, 0);
        buffer_printf(&connection->text, "done, but only until the server stops: %s",
                      connection->job->problem.text);
    }
    answer(connection, !connection->job->failed);
}

static void carry_out(AdminConnection *connection, const cJSON *fields)
{
    const char *order = json_text(fields, "order", "");
    const char *name = json_text(fields, "name", "");
    Hub *hub = connection->listener->hub;
    Buffer *text = &connection->text;
    if (strcmp(order, "status") == 0) {
        char fingerprint[TLS_FINGERPRINT_SIZE];
        tls_fingerprint(SSL_CTX_get0_certificate(*connection->listener->tls), fingerprint);
        (json_true(fields, "json") ? status_add_json : status_add_text)(hub, fingerprint, text);
        answer(connection, true);
    } else if (strcmp(order, "open") == 0 || strcmp(order, "close") == 0) {
        answer(connection, admin_commands_set_open(hub, strcmp(order, "open") == 0, text));
    } else if (strcmp(order, "remove") == 0 || strcmp(order, "delete") == 0) {
        connection->job_done.run = on_removed;
        connection->job =
            admin_commands_remove(hub, json_text(fields, "run", NULL), name,
                                  strcmp(order, "delete") == 0, &connection->job_done);
    } else if ((strcmp(order, "ban") == 0 &&
                admin_commands_ban(hub, name, json_true(fields, "address"), text)) ||
               (strcmp(order, "unban") == 0 && admin_commands_unban(hub, name, text))) {
        connection->job = bans_save(hub);
        job_await(connection->job, &hub->agenda, &connection->job_done);
        store_write(hub->store, connection->job);
    } else {
        if (text->size == 0)
            buffer_add_text(text, "this server doesn't know that order");
        answer(connection, false);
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
    AdminConnection *connection = (AdminConnection *)stream;
    Line line;
    if (size > 0)
        lines_feed(&connection->lines, buffer->base, size);
    LineStatus status = lines_next(&connection->lines, &line);
    if (size < 0 || status == LINE_TOO_LONG) {
        disconnect(connection);
    } else if (status == LINE_READY) {
        uv_read_stop(stream);
        pump_set_clock(connection->listener->hub);
        JsonError error;
        cJSON *fields = json_parse(line.text, line.size, MAX_JSON_DEPTH, &error);
        carry_out(connection, fields);
        cJSON_Delete(fields);
    }
}

static void on_connection(uv_stream_t *stream, int error)
{
    AdminListener *listener = (AdminListener *)stream;
    if (error)
        return;
    if (listener->connections.count == MAX_CONNECTIONS)
        disconnect(CONTAINER_OF(listener->connections.first, AdminConnection, link));
    AdminConnection *connection = must_alloc(sizeof *connection);
    *connection = (AdminConnection){.listener = listener,
                                    .lines = {.limit = MAX_REQUEST_BYTES},
                                    .job_done = {.run = on_bans_saved}};
    list_append(&listener->connections, &connection->link);
    uv_pipe_init(stream->loop, &connection->pipe, 0);
    if (uv_accept(stream, (uv_stream_t *)&connection->pipe) ||
        uv_read_start((uv_stream_t *)&connection->pipe, on_allocate, on_read))
        disconnect(connection);
}

void admin_listener_open(AdminListener *listener, uv_loop_t *loop, Hub *hub, const char *folder,
                         SSL_CTX *const *tls)
{
    int socket = admin_socket_bind(folder);
    int error = socket < 0 ? uv_translate_sys_error(errno) : 0;
    if (!error) {
        *listener = (AdminListener){.hub = hub, .folder = folder, .tls = tls};
        uv_pipe_init(loop, &listener->pipe, 0);
        error = uv_pipe_open(&listener->pipe, socket);
    }
    if (!error)
        error = uv_listen((uv_stream_t *)&listener->pipe, MAX_CONNECTIONS, on_connection);
    if (error)
        log_line("can't open the admin socket in %s: %s", folder, uv_strerror(error));
}

void admin_listener_close(AdminListener *listener)
{
    if (!listener->hub)
        return;
    LIST_FOR_EACH (link, &listener->connections)
        disconnect(CONTAINER_OF(link, AdminConnection, link));
    uv_close((uv_handle_t *)&listener->pipe, NULL);
    admin_socket_remove(listener->folder);
}
