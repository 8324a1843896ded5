#include "server/net/nats.h"

#include "common/address.h"
#include "server/base/log.h"
#include "server/base/password_file.h"

#include <inttypes.h>
#include <nats/nats.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NATS_PORT = 4222,
    MAX_URLS = 16,
    MAX_QUEUED_BYTES = 32 << 20,
    SUBJECT_SIZE = 96,

    /* A node that is frozen or cut off is left within a second and a half. */
    PING_MS = 400,
    PINGS_UNANSWERED = 2,
    ATTEMPT_MS = 1000,
    RETRY_MS = 250,
};

typedef struct {
    Link link;
    uint64_t address;
    size_t size;
    char bytes[];
} Message;

typedef struct {
    List messages;
    size_t bytes;
} Queue;

struct Nats {
    Bus bus;
    const char *name;
    natsOptions *options;
    uint64_t address;
    NatsListener *listener;
    void *context;
    uv_thread_t thread;
    uv_async_t arrival;
    Problem logged;

    uv_mutex_t lock; /* for all below */
    uv_cond_t wake;
    Queue out, in;
    Problem news; /* how the connection stands */
    bool stopping;
};

static void enqueue(Queue *queue, uint64_t address, const char *bytes, size_t size)
{
    if (queue->bytes > MAX_QUEUED_BYTES)
        return;
    Message *message = must_realloc(NULL, sizeof *message + size);
    *message = (Message){.address = address, .size = size};
    if (size > 0)
        memcpy(message->bytes, bytes, size);
    list_append(&queue->messages, &message->link);
    queue->bytes += sizeof *message + size;
}

static List take_all(Queue *queue)
{
    List messages = queue->messages;
    *queue = (Queue){0};
    return messages;
}

static void free_all(List messages)
{
    LIST_FOR_EACH (link, &messages)
        free(CONTAINER_OF(link, Message, link));
}

static void publish(Bus *bus, uint64_t address, const char *bytes, size_t size)
{
    Nats *nats = CONTAINER_OF(bus, Nats, bus);
    uv_mutex_lock(&nats->lock);
    enqueue(&nats->out, address, bytes, size);
    uv_mutex_unlock(&nats->lock);
    uv_cond_signal(&nats->wake);
}

static void on_arrival(uv_async_t *handle)
{
    Nats *nats = handle->data;
    uv_mutex_lock(&nats->lock);
    List messages = take_all(&nats->in);
    Problem news = nats->news;
    uv_mutex_unlock(&nats->lock);
    if (strcmp(news.text, nats->logged.text) != 0)
        log_line("NATS: %s", news.text);
    nats->logged = news;
    LIST_FOR_EACH (link, &messages) {
        const Message *message = CONTAINER_OF(link, Message, link);
        nats->listener(nats->context, message->bytes, message->size);
    }
    free_all(messages);
}

/* From here to `work`, everything runs on other threads than the loop's. */

static void report(Nats *nats, const char *what, const char *why)
{
    uv_mutex_lock(&nats->lock);
    problem_set(&nats->news, "%s%s", what, why);
    if (!nats->stopping)
        uv_async_send(&nats->arrival);
    uv_mutex_unlock(&nats->lock);
}

static void on_message(natsConnection *connection, natsSubscription *subscription, natsMsg *message,
                       void *data)
{
    (void)connection, (void)subscription;
    Nats *nats = data;
    uv_mutex_lock(&nats->lock);
    enqueue(&nats->in, 0, natsMsg_GetData(message), natsMsg_GetDataLength(message));
    if (!nats->stopping)
        uv_async_send(&nats->arrival);
    uv_mutex_unlock(&nats->lock);
    natsMsg_Destroy(message);
}

static void on_disconnected(natsConnection *connection, void *data)
{
    (void)connection;
    report(data, "lost a node; trying all of them", "");
}

static void on_reconnected(natsConnection *connection, void *data)
{
    (void)connection;
    report(data, "connected", "");
}

static void on_error(natsConnection *connection, natsSubscription *subscription, natsStatus status,
                     void *data)
{
    (void)connection, (void)subscription;
    report(data, "an error: ", natsStatus_GetText(status));
}

static const char *subject_of(const Nats *nats, uint64_t address, char subject[SUBJECT_SIZE])
{
    if (address == SERVER_ADDRESS)
        snprintf(subject, SUBJECT_SIZE, "arcade.%s.server", nats->name);
    else
        snprintf(subject, SUBJECT_SIZE, "arcade.%s.relay.%016" PRIx64, nats->name, address);
    return subject;
}

/* Waits for something to send, or only for a while. False once it is time to stop. */
static bool await_messages(Nats *nats, bool connected, List *messages)
{
    enum { NANOSECONDS_PER_MS = 1000000 };
    uint64_t end = uv_hrtime() + (uint64_t)RETRY_MS * NANOSECONDS_PER_MS;
    uv_mutex_lock(&nats->lock);
    for (uint64_t now;
         !nats->stopping && !(connected && nats->out.bytes) && (now = uv_hrtime()) < end;)
        uv_cond_timedwait(&nats->wake, &nats->lock, end - now);
    *messages = take_all(&nats->out);
    bool goes_on = !nats->stopping;
    uv_mutex_unlock(&nats->lock);
    return goes_on;
}

/* Returns when libnats gives the connection up, as it does for a wrong password, or at the stop. */
static void talk(Nats *nats, natsConnection *connection)
{
    char subject[SUBJECT_SIZE];
    natsSubscription *subscription = NULL;
    natsConnection_Subscribe(&subscription, connection, subject_of(nats, nats->address, subject),
                             on_message, nats);
    report(nats, "connected", "");
    for (bool goes_on = subscription; goes_on && !natsConnection_IsClosed(connection);) {
        List messages;
        goes_on = await_messages(nats, true, &messages);
        LIST_FOR_EACH (link, &messages) {
            const Message *message = CONTAINER_OF(link, Message, link);
            if (natsConnection_Status(connection) == NATS_CONN_STATUS_CONNECTED)
                natsConnection_Publish(connection, subject_of(nats, message->address, subject),
                                       message->bytes, (int)message->size);
        }
        free_all(messages);
    }
    natsSubscription_Destroy(subscription);
}

static void work(void *data)
{
    Nats *nats = data;
    for (bool goes_on = true; goes_on;) {
        natsConnection *connection = NULL;
        natsStatus status = natsConnection_Connect(&connection, nats->options);
        if (status == NATS_OK)
            talk(nats, connection);
        else
            report(nats, "can't connect, and will keep trying: ", natsStatus_GetText(status));
        natsConnection_Destroy(connection);
        List lost;
        goes_on = await_messages(nats, false, &lost);
        free_all(lost);
    }
    nats_ReleaseThreadMemory();
}

/* Returns how many there are, in `copy`. One more than MAX_URLS is too many. */
static int split_urls(char *copy, const char *urls[MAX_URLS + 1])
{
    int count = 0;
    for (char *rest, *url = strtok_r(copy, ", ", &rest); url && count <= MAX_URLS;
         url = strtok_r(NULL, ", ", &rest))
        urls[count++] = url;
    return count;
}

static bool check_url(const char *url, Problem *problem)
{
    const char *host = strstr(url, "://") ? strstr(url, "://") + strlen("://") : url;
    if (host != url && strncmp(url, "nats:", strlen("nats:")) != 0 &&
        strncmp(url, "tls:", strlen("tls:")) != 0)
        return problem_set(problem, "--nats takes nats:// and tls:// only");
    host = strrchr(host, '@') ? strrchr(host, '@') + 1 : host;
    return address_parse(host, NATS_PORT, &(Address){0}, &(Problem){0}) ||
           problem_set(problem,
                       "--nats needs a host, and perhaps a port, as in nats://10.0.0.1:4222");
}

bool nats_check_urls(const char *urls, Problem *problem)
{
    char *copy = must_strdup(urls);
    const char *each[MAX_URLS + 1];
    int count = split_urls(copy, each);
    bool good = (count > 0 && count <= MAX_URLS) ||
                problem_set(problem, "--nats takes from 1 to %d URLs", MAX_URLS);
    for (int i = 0; good && i < count; i++)
        good = check_url(each[i], problem);
    free(copy);
    return good;
}

/* The file has USER:PASSWORD or a token, or is one of NATS's own .creds files. */
static bool set_secret(natsOptions *options, const char *path, Problem *problem)
{
    char text[PASSWORD_SIZE];
    if (!password_file_read(path, text, problem))
        return false;
    char *colon = strchr(text, ':');
    if (strstr(text, "BEGIN NATS USER JWT"))
        return natsOptions_SetUserCredentialsFromFiles(options, path, NULL) == NATS_OK;
    if (!colon)
        return natsOptions_SetToken(options, text) == NATS_OK;
    *colon = '\0';
    return natsOptions_SetUserInfo(options, text, colon + 1) == NATS_OK;
}

static bool set_servers(natsOptions *options, const NatsSettings *settings, Problem *problem)
{
    char *copy = must_strdup(settings->urls);
    const char *each[MAX_URLS + 1];
    natsStatus status = natsOptions_SetServers(options, each, split_urls(copy, each));
    free(copy);
    if (status == NATS_OK && (settings->trusted_file || strstr(settings->urls, "tls://")))
        status = natsOptions_SetSecure(options, true);
    if (status != NATS_OK)
        return problem_set(problem, "can't use --nats: %s", natsStatus_GetText(status));
    return !settings->trusted_file ||
           natsOptions_LoadCATrustedCertificates(options, settings->trusted_file) == NATS_OK ||
           problem_set(problem, "can't read PEM certificates from %s", settings->trusted_file);
}

static void tune(Nats *nats)
{
    natsOptions *options = nats->options;
    natsOptions_SetName(options, nats->name);
    natsOptions_SetSendAsap(options, true);
    natsOptions_SetTimeout(options, ATTEMPT_MS);
    natsOptions_SetWriteDeadline(options, ATTEMPT_MS);
    natsOptions_SetPingInterval(options, PING_MS);
    natsOptions_SetMaxPingsOut(options, PINGS_UNANSWERED);
    natsOptions_SetMaxReconnect(options, -1);
    natsOptions_SetReconnectWait(options, RETRY_MS);
    natsOptions_SetReconnectJitter(options, RETRY_MS, RETRY_MS);
    natsOptions_SetDisconnectedCB(options, on_disconnected, nats);
    natsOptions_SetReconnectedCB(options, on_reconnected, nats);
    natsOptions_SetErrorHandler(options, on_error, nats);
}

Nats *nats_new(const NatsSettings *settings, Problem *problem)
{
    Nats *nats = must_alloc(sizeof *nats);
    *nats = (Nats){.bus = {.publish = publish}, .name = settings->name};
    if (natsOptions_Create(&nats->options) != NATS_OK || uv_mutex_init(&nats->lock) ||
        uv_cond_init(&nats->wake))
        abort();
    tune(nats);
    problem_set(problem, "NATS won't take the secret in --nats-secret");
    if (set_servers(nats->options, settings, problem) &&
        (!settings->secret_file || set_secret(nats->options, settings->secret_file, problem)))
        return nats;
    natsOptions_Destroy(nats->options);
    nats_CloseAndWait(ATTEMPT_MS);
    free(nats);
    return NULL;
}

Bus *nats_bus(Nats *nats)
{
    return &nats->bus;
}

void nats_start(Nats *nats, uv_loop_t *loop, uint64_t address, NatsListener *listener,
                void *context)
{
    nats->address = address;
    nats->listener = listener;
    nats->context = context;
    uv_async_init(loop, &nats->arrival, on_arrival);
    nats->arrival.data = nats;
    if (uv_thread_create(&nats->thread, work, nats) != 0)
        abort();
}

static void on_closed(uv_handle_t *handle)
{
    Nats *nats = handle->data;
    uv_thread_join(&nats->thread);
    natsOptions_Destroy(nats->options);
    /* Until its threads have ended, a callback may still come. */
    if (nats_CloseAndWait(2LL * ATTEMPT_MS) != NATS_OK)
        return;
    free_all(take_all(&nats->in));
    free_all(take_all(&nats->out));
    uv_cond_destroy(&nats->wake);
    uv_mutex_destroy(&nats->lock);
    free(nats);
}

void nats_stop(Nats *nats)
{
    if (!nats)
        return;
    uv_mutex_lock(&nats->lock);
    nats->stopping = true;
    uv_mutex_unlock(&nats->lock);
    uv_cond_signal(&nats->wake);
    uv_close((uv_handle_t *)&nats->arrival, on_closed);
}
