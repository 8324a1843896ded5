#include "client/link/local_server.h"

#include "common/paths.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SERVER_PROGRAM "arcade-server"

enum {
    RETRY_MS = 25,
    START_MS = 15000,
    RIVAL_MS = 2000, /* for the server that beat ours to the data folder to start listening */
    MAX_LOG_BYTES = 1024 * 1024,
    LOG_TAIL_SIZE = 1024,
};

typedef struct {
    uv_process_t process;
    uint64_t give_up_at;
    bool exited;
    int log;         /* or -1, for a user with nowhere to keep one */
    off_t log_start; /* what comes before is from earlier servers */
} Launch;

static void open_log(Launch *launch)
{
    Buffer path = {0};
    launch->log = -1;
    if (paths_folder(PATHS_STATE, &path) && paths_make_folder(path.bytes)) {
        buffer_add_text(&path, "/server.log");
        struct stat status;
        bool overgrown = stat(path.bytes, &status) == 0 && status.st_size > MAX_LOG_BYTES;
        int flags = O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | (overgrown ? O_TRUNC : 0);
        launch->log = open(path.bytes, flags, S_IRUSR | S_IWUSR);
        launch->log_start = launch->log < 0 ? 0 : lseek(launch->log, 0, SEEK_END);
    }
    buffer_free(&path);
}

static const char *last_words(const Launch *launch, char tail[LOG_TAIL_SIZE])
{
    static const char prefix[] = SERVER_PROGRAM ": ";
    ssize_t size = 0;
    if (launch->log >= 0) {
        off_t from = lseek(launch->log, 0, SEEK_END) - (LOG_TAIL_SIZE - 1);
        from = from > launch->log_start ? from : launch->log_start;
        size = pread(launch->log, tail, LOG_TAIL_SIZE - 1, from);
    }
    while (size > 0 && tail[size - 1] == '\n')
        size--;
    if (size <= 0)
        return "run " SERVER_PROGRAM " yourself to see why";
    tail[size] = '\0';
    const char *newline = strrchr(tail, '\n');
    const char *line = newline ? newline + 1 : tail;
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : line;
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

static void on_exited(uv_process_t *process, int64_t status, int signal_number)
{
    Launch *launch = CONTAINER_OF(process, Launch, process);
    (void)status;
    (void)signal_number;
    launch->exited = true;
    launch->give_up_at = uv_now(process->loop) + RIVAL_MS;
}

static int spawn(Launch *launch, uv_loop_t *loop, const Address *address)
{
    Buffer program = {0};
    find_program(&program);
    char listen_on[ADDRESS_TEXT_SIZE];
    address_format(address, listen_on);
    char *words[] = {program.bytes, "--exit-when-idle", "--listen", listen_on, NULL};
    if (address->port == DEFAULT_PORT)
        words[2] = NULL; /* left to itself, it listens on IPv6 too */
    uv_stdio_container_t streams[] = {
        {.flags = UV_IGNORE},
        {.flags = UV_IGNORE},
        {.flags = launch->log < 0 ? UV_IGNORE : UV_INHERIT_FD, .data.fd = launch->log},
    };
    uv_process_options_t options = {.exit_cb = on_exited,
                                    .file = program.bytes,
                                    .args = words,
                                    .flags = UV_PROCESS_DETACHED,
                                    .stdio_count = COUNT_OF(streams),
                                    .stdio = streams};
    int error = uv_spawn(loop, &launch->process, &options);
    buffer_free(&program);
    return error;
}

static bool await_server(Launch *launch, Link *link, const Address *address)
{
    launch->give_up_at = uv_now(link->loop) + START_MS;
    while (uv_now(link->loop) < launch->give_up_at) {
        uv_sleep(RETRY_MS);
        if (link_connect(link, address))
            return true;
    }
    char tail[LOG_TAIL_SIZE];
    return problem_set(&link->problem, "the local server %s: %s",
                       launch->exited ? "couldn't start" : "isn't answering",
                       last_words(launch, tail));
}

bool local_server_start(Link *link, const Address *address)
{
    Launch launch = {0};
    open_log(&launch);
    int error = spawn(&launch, link->loop, address);
    if (error)
        problem_set(&link->problem,
                    "no server is running, and " SERVER_PROGRAM " can't be started: %s; "
                    "install it, or name a server with --server",
                    uv_strerror(error));
    bool connected = !error && await_server(&launch, link, address);
    if (launch.log >= 0)
        close(launch.log);
    uv_close((uv_handle_t *)&launch.process, NULL);
    uv_run(link->loop, UV_RUN_NOWAIT);
    return connected;
}
