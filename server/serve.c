#include "server/serve.h"

#include "common/paths.h"
#include "server/admin/listener.h"
#include "server/base/log.h"
#include "server/base/password_file.h"
#include "server/commands/replay_file.h"
#include "server/hangup.h"
#include "server/hub/arcade.h"
#include "server/hub/demos.h"
#include "server/net/certificate.h"
#include "server/net/front.h"
#include "server/net/nats.h"
#include "server/relay/gateway.h"
#include "server/relay/uplink.h"
#include "server/requests/verbs.h"
#include "server/session/session.h"
#include "server/store/folder.h"
#include "server/store_on_loop.h"

#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

/* The first are kept back for the server's own files and sockets. */
enum { OWN_DESCRIPTORS = 32, IDLE_SECONDS = 5 };

static const int handled_signals[] = {SIGINT, SIGTERM, SIGHUP};

typedef struct {
    const Config *config;
    Hangup hangup;
    uv_loop_t loop;
    Hub hub;
    Pump pump;
    Connections connections;
    Listener listener, metrics_listener;
    Front front;
    AdminListener admin;
    StoreOnLoop store;
    Nats *nats; /* or NULL; then neither of the next two is in use */
    Gateway gateway;
    Uplink uplink;
    Buffer folder; /* empty if nothing is kept */
    Replay file;
    uv_signal_t signals[COUNT_OF(handled_signals)];
    Task idle_check;
    int idle_seconds;
    int64_t bytes_at_last_check;
} Server;

/* Raises the limit as far as it goes, and returns it. */
static int allow_descriptors(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return INT_MAX;
    rlim_t before = limit.rlim_cur;
    limit.rlim_cur = limit.rlim_max;
    rlim_t allowed = setrlimit(RLIMIT_NOFILE, &limit) == 0 ? limit.rlim_cur : before;
    return allowed < INT_MAX ? (int)allowed : INT_MAX;
}

/* Past the descriptor limit libuv drops newcomers without a word, so we refuse them below it. */
static int clients_that_fit(int wanted, int descriptors)
{
    int spare = OWN_DESCRIPTORS + SPARE_CONNECTIONS;
    if (descriptors >= wanted + spare)
        return wanted;
    int fit = max_int(1, descriptors - min_int(spare, descriptors / 2));
    log_line("the descriptor limit allows %d clients; raise it with ulimit -n", fit);
    return fit;
}

/* Beside the clients, there is room for all the browsers at one address to load the page. */
static int connections_that_fit(const HubSettings *settings, int descriptors)
{
    int wanted = settings->max_clients + SOCKETS_PER_BROWSER * settings->max_per_address;
    return max_int(settings->max_clients + SPARE_CONNECTIONS,
                   min_int(wanted, descriptors - OWN_DESCRIPTORS));
}

/* The loop ends once the last goodbye is delivered or given up on. */
static void stop(Server *server, const char *reason)
{
    if (uv_is_closing((uv_handle_t *)&server->signals[0]))
        return;
    listener_close(&server->listener);
    listener_close(&server->metrics_listener);
    front_stop(&server->front);
    pump_stop(&server->pump);
    store_on_loop_close(&server->store);
    admin_listener_close(&server->admin);
    for (int i = 0; i < COUNT_OF(handled_signals); i++)
        uv_close((uv_handle_t *)&server->signals[i], NULL);
    gateway_close(&server->gateway);
    connections_end(&server->connections, reason);
    if (server->uplink.hub)
        uplink_close(&server->uplink);
    nats_stop(server->nats);
}

static bool load_password(Server *server, Problem *problem)
{
    const char *path = server->config->password_file;
    char password[PASSWORD_SIZE];
    if (!path || server->config->relay)
        return true;
    if (!password_file_read(path, password, problem))
        return false;
    server->hub.settings.password = secret_digest_password(password);
    return true;
}

/* Connections keep the certificate that they began with, and a failure changes nothing. */
static bool load_certificate(Server *server, Problem *problem)
{
    const Config *config = server->config;
    SSL_CTX *tls = tls_context(TLS_server_method());
    bool loaded =
        config->tls_cert
            ? certificate_load(tls, config->tls_cert, config->tls_key, problem)
            : certificate_keep_own(tls, server->folder.bytes, server->connections.tls, problem);
    SSL_CTX_free(loaded ? server->connections.tls : tls);
    if (loaded)
        server->connections.tls = tls;
    return loaded;
}

static void reload(Server *server)
{
    Problem problem;
    log_line("reading the password and the certificate again, on SIGHUP");
    if (!load_password(server, &problem))
        log_line("%s; keeping the old password", problem.text);
    if (!load_certificate(server, &problem))
        log_line("%s; keeping the old certificate", problem.text);
}

static void on_signal(uv_signal_t *handle, int number)
{
    Server *server = handle->data;
    if (number == SIGHUP && !hangup_terminal_is_gone(&server->hangup)) {
        reload(server);
        return;
    }
    log_line("stopping on %s", number == SIGHUP   ? "losing the terminal"
                               : number == SIGINT ? "SIGINT"
                                                  : "SIGTERM");
    stop(server,
         server->uplink.hub ? "this relay is shutting down" : "the server is shutting down");
}

static void on_idle_check(Task *task)
{
    Server *server = CONTAINER_OF(task, Server, idle_check);
    Hub *hub = &server->hub;
    bool used = hub->sessions.count || hub->bytes_sent != server->bytes_at_last_check;
    server->bytes_at_last_check = hub->bytes_sent;
    server->idle_seconds = used ? 0 : server->idle_seconds + 1;
    if (server->idle_seconds < IDLE_SECONDS) {
        agenda_at(&hub->agenda, task, hub->agenda.now + SECOND);
        return;
    }
    log_line("stopping: nobody is connected");
    front_forget(&server->front);
    stop(server, "the server is idle");
}

static int64_t unix_seconds(void)
{
    return time(NULL);
}

static void init(Server *server, const Config *config, const Secrets *secrets)
{
    HubSettings settings = config->hub;
    int descriptors = allow_descriptors();
    settings.max_clients = clients_that_fit(settings.max_clients, descriptors);
    arcade_init(&server->hub, &settings, secrets, unix_seconds);
    pump_set_clock(&server->hub);
    uv_loop_init(&server->loop);
    pump_start(&server->pump, &server->loop, &server->hub);
    server->listener = (Listener){.loop = &server->loop, .connections = &server->connections};
    server->metrics_listener = server->listener;
    server->metrics_listener.for_metrics = true;
    server->connections = (Connections){
        .pump = &server->pump,
        .service = &arcade_service,
        .site = {.hub = &server->hub,
                 .names.public_url = config->public_url,
                 .proxies = config->proxies,
                 .require_tls = config->require_tls,
                 .public_metrics = config->public_metrics},
        .most = connections_that_fit(&settings, descriptors),
        .web_visits = {.salt = server->hub.origins.salt},
    };
    uv_os_gethostname(server->connections.site.names.machine, &(size_t){ADDRESS_HOST_SIZE});
    for (int i = 0; i < COUNT_OF(handled_signals); i++) {
        uv_signal_init(&server->loop, &server->signals[i]);
        server->signals[i].data = server;
        uv_signal_start(&server->signals[i], on_signal, handled_signals[i]);
    }
    server->idle_check.run = on_idle_check;
    if (config->exit_when_idle)
        agenda_soon(&server->hub.agenda, &server->idle_check);
}

static bool listen_everywhere(Server *server, const Config *config, Problem *problem)
{
    if (config->metrics_listen.host[0] &&
        !listener_add(&server->metrics_listener, &config->metrics_listen, problem))
        return false;
    if (config->listen_count == 0)
        return listener_add_loopback(&server->listener, DEFAULT_PORT, problem);
    for (int i = 0; i < config->listen_count; i++)
        if (!listener_add(&server->listener, &config->listen[i], problem))
            return false;
    return true;
}

/* A server that is only there to show a file leaves the user's data folder to the real one. */
static bool open_data(Server *server, const Config *config, Problem *problem)
{
    if (config->open) {
        if (!replay_file_load(config->open, &server->file, problem))
            return false;
        server->hub.file = &server->file;
    }
    if (config->relay) { /* it keeps only its certificate, which terminals pin */
        if (folder_find(config->data, &server->folder, problem))
            paths_make_folder(server->folder.bytes);
        return true;
    }
    if (config->open && !config->data)
        return true;
    return folder_find(config->data, &server->folder, problem) &&
           store_on_loop_open(&server->store, &server->loop, &server->hub, server->folder.bytes,
                              problem);
}

static void announce_page(Server *server, const Config *config)
{
    server->front = (Front){&server->listener, .secure = config->require_tls || config->tls_cert};
    front_start(&server->front, config->relay ? NULL : server->folder.bytes);
    if (config->metrics_listen.host[0]) {
        Address address = listener_address(&server->metrics_listener);
        log_line("Prometheus can read http://%s/metrics",
                 address_format(&address, (char[ADDRESS_TEXT_SIZE]){0}));
    }
}

static void announce(Server *server)
{
    log_flush();
    listener_announce(&server->listener);
}

static void on_relay_connected(Uplink *uplink)
{
    announce(CONTAINER_OF(uplink, Server, uplink));
}

static void on_nats_message(void *context, const char *bytes, size_t size)
{
    Server *server = context;
    if (uv_is_closing((uv_handle_t *)&server->signals[0]))
        return;
    pump_set_clock(&server->hub);
    if (server->config->relay)
        uplink_receive(&server->uplink, bytes, size);
    else
        gateway_receive(&server->gateway, bytes, size);
    pump_run_due_tasks(&server->pump);
}

static bool join_nats(Server *server, const Config *config, Problem *problem)
{
    server->nats = nats_new(&config->nats, problem);
    if (!server->nats)
        return false;
    Bus *bus = nats_bus(server->nats);
    bus->bytes_sent = &server->hub.relay_bytes_sent;
    if (config->relay) {
        uplink_open(&server->uplink, &server->hub, bus, &arcade_service);
        server->uplink.connected = on_relay_connected;
        server->connections.service = &server->uplink.clients.service;
        server->connections.site.courier = &server->uplink.errands.courier;
        log_line("waiting for the server that is called '%s' on NATS", config->nats.name);
    } else {
        server->gateway = (Gateway){&server->hub, &arcade_service, .bus = bus};
    }
    nats_start(server->nats, &server->loop, config->relay ? server->uplink.address : SERVER_ADDRESS,
               on_nats_message, server);
    return true;
}

static bool start(Server *server, const Config *config, Problem *problem)
{
    if (!load_password(server, problem) || !listen_everywhere(server, config, problem) ||
        !open_data(server, config, problem))
        return false;
    if (!load_certificate(server, problem) ||
        (config->nats.urls && !join_nats(server, config, problem)))
        return false;
    if (server->folder.size && !config->relay)
        admin_listener_open(&server->admin, &server->loop, &server->hub, server->folder.bytes,
                            &server->connections.tls);
    announce_page(server, config);
    if (config->relay)
        return true;
    if (config->demos)
        demos_open(&server->hub);
    announce(server);
    return true;
}

bool serve(const Config *config, Problem *problem)
{
    Secrets secrets;
    int error = uv_random(NULL, NULL, &secrets, sizeof secrets, 0, NULL);
    if (error)
        return problem_set(problem, "can't get random numbers: %s", uv_strerror(error));
    /* libnats 3.4 frees some of OpenSSL's memory, which OpenSSL would free again on exit. */
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is just another full disk */
    log_start();

    Server server = {.config = config, .hangup = hangup_init()};
    init(&server, config, &secrets);
    bool started = start(&server, config, problem);
    if (!started)
        stop(&server, "the server could not start");
    uv_run(&server.loop, UV_RUN_DEFAULT);
    timeline_free(&server.file.timeline);
    arcade_free(&server.hub);
    SSL_CTX_free(server.connections.tls);
    map_clear(&server.connections.web_visits);
    buffer_free(&server.folder);
    uv_loop_close(&server.loop);
    log_flush();
    return started;
}
