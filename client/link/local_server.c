#include "client/link/local_server.h"

#include "client/link/files.h"
#include "proto/protocol.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SERVER_PROGRAM "arcade-server"
#define LOG_NAME "server.log"

enum {
    START_MS = 15000,
    RIVAL_MS = 2000, /* for the server that beat ours to the data folder to start listening */
    WORDS_SIZE = 1024,
};

/* The reason in the last line that a server wrote. */
static const char *last_words(char *text, ssize_t size)
{
    static const char prefix[] = SERVER_PROGRAM ": ";
    while (size > 0 && text[size - 1] == '\n')
        size--;
    if (size <= 0)
        return "run " SERVER_PROGRAM " yourself to see why";
    text[size] = '\0';
    const char *newline = strrchr(text, '\n');
    const char *line = newline ? newline + 1 : text;
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : line;
}

static ssize_t read_log_tail(const LocalServer *server, char tail[WORDS_SIZE])
{
    int log = files_open_log(LOG_NAME);
    if (log < 0)
        return 0;
    off_t from = lseek(log, 0, SEEK_END) - (WORDS_SIZE - 1);
    ssize_t size =
        pread(log, tail, WORDS_SIZE - 1, from > server->log_start ? from : server->log_start);
    close(log);
    return size;
}

/* The one beside this program; or else just its name, for a search of PATH. */
static void find_program(Buffer *path)
{
    char own[PATH_MAX];
    size_t size = sizeof own;
    const char *slash = uv_exepath(own, &size) == 0 ? strrchr(own, '/') : NULL;
    if (slash)
        buffer_printf(path, "%.*s/" SERVER_PROGRAM, (int)(slash - own), own);
    if (!slash || access(path->bytes, X_OK) != 0) {
        buffer_truncate(path, 0);
        buffer_add_text(path, SERVER_PROGRAM);
    }
}

static void free_process(uv_handle_t *process)
{
    free(process);
}

static void forget_process(LocalServer *server)
{
    uv_close((uv_handle_t *)server->process, free_process);
    server->process = NULL;
}

static void on_exited(uv_process_t *process, int64_t status, int signal_number)
{
    LocalServer *server = process->data;
    (void)status;
    (void)signal_number;
    server->give_up_at = uv_now(process->loop) + RIVAL_MS;
    forget_process(server);
}

/* Fills in the first of `words`. What the server writes goes to `output`, unless that is -1. */
static int spawn(LocalServer *server, uv_loop_t *loop, char *words[], int output)
{
    Buffer program = {0};
    find_program(&program);
    words[0] = program.bytes;
    uv_stdio_container_t sink = {.flags = output < 0 ? UV_IGNORE : UV_INHERIT_FD,
                                 .data.fd = output};
    uv_stdio_container_t streams[] = {{.flags = UV_IGNORE}, sink, sink};
    uv_process_options_t options = {.exit_cb = on_exited,
                                    .file = program.bytes,
                                    .args = words,
                                    .flags = server->private ? 0 : UV_PROCESS_DETACHED,
                                    .stdio_count = COUNT_OF(streams),
                                    .stdio = streams};
    server->process = must_alloc(sizeof *server->process);
    int error = uv_spawn(loop, server->process, &options);
    server->process->data = server;
    if (error)
        forget_process(server);
    if (output >= 0)
        close(output);
    buffer_free(&program);
    return error;
}

bool local_server_start(LocalServer *server, uv_loop_t *loop, const Address *address,
                        Problem *problem)
{
    char listen_on[ADDRESS_TEXT_SIZE];
    address_format(address, listen_on);
    char *words[] = {NULL, "--exit-when-idle", "--listen", listen_on, NULL};
    if (address->port == DEFAULT_PORT)
        words[2] = NULL; /* left to itself, it listens on IPv6 too */
    int log = files_open_log(LOG_NAME);
    server->log_start = log < 0 ? 0 : lseek(log, 0, SEEK_END);
    server->started = true;
    server->give_up_at = uv_now(loop) + START_MS;
    int error = spawn(server, loop, words, log);
    return !error ||
           problem_set(problem,
                       "no server is running, and " SERVER_PROGRAM " can't be started: %s; "
                       "install it, or name a server with --server",
                       uv_strerror(error));
}

bool local_server_is_due(const LocalServer *server, uv_loop_t *loop, Problem *problem)
{
    if (uv_now(loop) < server->give_up_at)
        return true;
    char tail[WORDS_SIZE];
    return problem_set(problem, "the local server %s: %s",
                       server->process ? "isn't answering" : "couldn't start",
                       last_words(tail, read_log_tail(server, tail)));
}

static bool await_address(FILE *output, Address *address, Problem *problem)
{
    static const char ready[] = "listening on ";
    char line[WORDS_SIZE] = "";
    while (fgets(line, sizeof line, output)) {
        line[strcspn(line, "\n")] = '\0';
        if (strncmp(line, ready, strlen(ready)) == 0)
            return address_parse(line + strlen(ready), DEFAULT_PORT, address, problem);
    }
    return problem_set(problem, "%s", last_words(line, (ssize_t)strlen(line)));
}

bool local_server_open_file(LocalServer *server, uv_loop_t *loop, const char *path,
                            Address *address, Problem *problem)
{
    char *words[] = {NULL,     "--listen",   "127.0.0.1:0", "--no-demo", "--exit-when-idle",
                     "--open", (char *)path, NULL};
    server->private = true;
    uv_file ends[2] = {-1, -1};
    int error = uv_pipe(ends, 0, 0);
    if (!error)
        error = spawn(server, loop, words, ends[1]);
    FILE *output = fdopen(ends[0], "r");
    bool ready = !error && output ? await_address(output, address, problem)
                                  : problem_set(problem,
                                                "playing a file needs " SERVER_PROGRAM
                                                ", which can't be started: %s",
                                                uv_strerror(error));
    if (output)
        fclose(output);
    return ready;
}

void local_server_release(LocalServer *server)
{
    if (!server->process)
        return;
    if (server->private)
        uv_process_kill(server->process, SIGTERM);
    forget_process(server);
}
