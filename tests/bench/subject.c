#include "tests/bench/subject.h"

#include "common/buffer.h"
#include "tests/support/require.h"
#include "tests/support/scratch.h"
#include "tests/support/stopwatch.h"

#include <dirent.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>
#ifdef __linux__
#include <sched.h>
#include <sys/prctl.h>
#endif

enum { MAX_FLOOR_PEERS = 4096, SECONDS_TO_START = 10, SECONDS_TO_LIVE = 900 };

static struct sockaddr_in loopback(int port)
{
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

static int listen_on_free_port(int *port)
{
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    REQUIRE(listener >= 0 && bind(listener, (struct sockaddr *)&address, size) == 0);
    REQUIRE(listen(listener, MAX_FLOOR_PEERS) == 0);
    REQUIRE(getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    *port = ntohs(address.sin_port);
    return listener;
}

/* Returns twice, as fork does: in the child, `pid` is 0. */
static Subject fork_subject(int port)
{
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    signal(SIGPIPE, SIG_IGN);
    Subject subject = {.port = port, .folder = "/tmp/arcade-bench-XXXXXX"};
    REQUIRE(mkdtemp(subject.folder));
    fflush(NULL);
    subject.pid = fork();
    REQUIRE(subject.pid >= 0);
    if (subject.pid > 0)
        return subject;
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    alarm(SECONDS_TO_LIVE);
    REQUIRE(chdir(subject.folder) == 0 && freopen("log", "w", stdout));
    dup2(STDOUT_FILENO, STDERR_FILENO);
    return subject;
}

/* False if it exits instead. */
static bool await_listening(Subject *subject)
{
    double deadline = stopwatch_wall_seconds() + SECONDS_TO_START;
    int probe;
    while ((probe = subject_connect(subject)) < 0) {
        if (waitpid(subject->pid, NULL, WNOHANG) == subject->pid) {
            scratch_remove(subject->folder);
            return false;
        }
        REQUIRE(stopwatch_wall_seconds() < deadline);
        uv_sleep(10);
    }
    close(probe);
    return true;
}

/* The flags end at the first NULL. */
static Subject start_arcade(const char *flag, const char *second)
{
    char self[PATH_MAX];
    REQUIRE(uv_exepath(self, &(size_t){sizeof self}) == 0);
    int port;
    close(listen_on_free_port(&port));
    Subject subject = fork_subject(port);
    if (subject.pid == 0) {
        Buffer program = {0};
        Buffer address = {0};
        buffer_printf(&program, "%s/../../arcade-server", dirname(self));
        buffer_printf(&address, "127.0.0.1:%d", port);
        execl(program.bytes, "arcade-server", "--listen", address.bytes, "--data", ".", flag,
              second, NULL);
        _exit(EXIT_FAILURE);
    }
    REQUIRE(await_listening(&subject));
    return subject;
}

Subject subject_start_arcade(const char *flag)
{
    return start_arcade(flag, NULL);
}

Subject subject_start_on_nats(const Subject nodes[], int count, bool relay)
{
    Buffer flag = {0};
    for (int i = 0; i < count; i++)
        buffer_printf(&flag, "%s127.0.0.1:%d", i ? "," : "--nats=", nodes[i].port);
    Subject subject = start_arcade(flag.bytes, relay ? "--relay" : NULL);
    buffer_free(&flag);
    return subject;
}

static _Noreturn void become_node(int port, int route, int first_route)
{
    Buffer words[3] = {0};
    buffer_add_int(&words[0], port);
    buffer_printf(&words[1], "nats://127.0.0.1:%d", route);
    buffer_printf(&words[2], "nats://127.0.0.1:%d", first_route);
    execlp("nats-server", "nats-server", "-a", "127.0.0.1", "-p", words[0].bytes, "--cluster_name",
           "bench", "--cluster", words[1].bytes, "--routes", words[2].bytes, NULL);
    _exit(EXIT_FAILURE);
}

bool subject_start_nats(Subject nodes[], int count)
{
    for (int i = 0, first_route = 0; i < count; i++) {
        int port;
        int route;
        int taken = listen_on_free_port(&port);
        close(listen_on_free_port(&route));
        close(taken);
        first_route = i ? first_route : route;
        nodes[i] = fork_subject(port);
        if (nodes[i].pid == 0)
            become_node(port, route, first_route);
        if (!await_listening(&nodes[i]))
            return false;
    }
    return true;
}

bool subject_start_redis(Subject *subject)
{
    int port;
    close(listen_on_free_port(&port));
    *subject = fork_subject(port);
    if (subject->pid == 0) {
        Buffer number = {0};
        buffer_add_int(&number, port);
        execlp("redis-server", "redis-server", "--bind", "127.0.0.1", "--port", number.bytes,
               "--save", "", NULL);
        _exit(EXIT_FAILURE);
    }
    return await_listening(subject);
}

static _Noreturn void broadcast_for_ever(int listener, int hz, int line_size)
{
    static int peers[MAX_FLOOR_PEERS];
    int count = 0;
    char *line = memset(must_alloc(line_size), 'x', line_size);
    line[line_size - 1] = '\n';
    fcntl(listener, F_SETFL, O_NONBLOCK);
    double start = stopwatch_wall_seconds();
    for (int tick = 1;; tick++) {
        while (count < MAX_FLOOR_PEERS && (peers[count] = accept(listener, NULL, NULL)) >= 0)
            setsockopt(peers[count++], IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        for (int i = 0; i < count; i++)
            send(peers[i], line, line_size, MSG_DONTWAIT);
        uv_sleep(max_int(0, (int)(1e3 * (start + (double)tick / hz - stopwatch_wall_seconds()))));
    }
}

Subject subject_start_floor(int hz, int line_size)
{
    int port;
    int listener = listen_on_free_port(&port);
    Subject subject = fork_subject(port);
    if (subject.pid == 0)
        broadcast_for_ever(listener, hz, line_size);
    close(listener);
    return subject;
}

#ifdef __linux__
static cpu_set_t all_cores;

void subject_confine(const Subject *subject)
{
    REQUIRE(sched_getaffinity(0, sizeof all_cores, &all_cores) == 0);
    cpu_set_t own = {0};
    cpu_set_t rest = all_cores;
    int core = 0;
    while (!CPU_ISSET(core, &all_cores))
        core++;
    CPU_SET(core, &own);
    CPU_CLR(core, &rest);
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", subject->pid);
    DIR *threads = opendir(path);
    REQUIRE(threads);
    for (const struct dirent *entry; (entry = readdir(threads));)
        if (entry->d_name[0] != '.')
            sched_setaffinity((pid_t)strtol(entry->d_name, NULL, 10), sizeof own, &own);
    closedir(threads);
    sched_setaffinity(0, sizeof rest, &rest);
}

static void release_cores(void)
{
    if (CPU_COUNT(&all_cores) > 0)
        sched_setaffinity(0, sizeof all_cores, &all_cores);
}
#else
void subject_confine(const Subject *subject)
{
    (void)subject;
}

static void release_cores(void)
{
}
#endif

void subject_stop(Subject *subject)
{
    release_cores();
    REQUIRE(waitpid(subject->pid, NULL, WNOHANG) == 0);
    kill(subject->pid, SIGKILL);
    waitpid(subject->pid, NULL, 0);
    scratch_remove(subject->folder);
}

double subject_cpu_seconds(const Subject *subject)
{
    clockid_t clock;
    REQUIRE(clock_getcpuclockid(subject->pid, &clock) == 0);
    return stopwatch_read(clock);
}

double subject_memory_kb(const Subject *subject)
{
    char text[128];
    snprintf(text, sizeof text, "/proc/%d/statm", subject->pid);
    FILE *file = fopen(text, "r");
    REQUIRE(file && fgets(text, sizeof text, file));
    fclose(file);
    const char *resident_pages = strchr(text, ' ');
    REQUIRE(resident_pages);
    return strtod(resident_pages, NULL) * (double)sysconf(_SC_PAGESIZE) / 1024;
}

int subject_descriptors(const Subject *subject)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd", subject->pid);
    DIR *folder = opendir(path);
    REQUIRE(folder);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

int subject_connect(const Subject *subject)
{
    struct sockaddr_in address = loopback(subject->port);
    int peer = socket(AF_INET, SOCK_STREAM, 0);
    if (peer < 0) {
        perror("the benchmarks need ulimit -n 11000; socket");
        exit(EXIT_FAILURE);
    }
    if (connect(peer, (struct sockaddr *)&address, sizeof address) == 0)
        return peer;
    close(peer);
    return -1;
}
