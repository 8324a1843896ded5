#include "server/net/nats.h"

#include "server/base/log.h"
#include "server/net/nats_dial.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_QUEUED_BYTES = 32 << 20,
    SUBJECT_SIZE = 96,
    NANOSECONDS_PER_MS = 1000000,

    RETRY_MS = 250,
    WATCH_MS = 250,
    STOP_MS = 3000,

    /* Nothing else uses this signal, and by default it does nothing. */
    INTERRUPT = SIGURG,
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
    NatsListener *listener;
    void *context;
    uv_async_t arrival;
    uv_timer_t watch;
    int64_t stopped_at;

    /* The thread's, once it has started. */
    pthread_t thread;
    uint64_t address;
    NatsDialer dialer;
    NatsNodes nodes;

    uv_mutex_t lock; /* for all below */
    uv_cond_t wake;
    Queue out, in;
    Queue news; /* lines for the log */
    size_t max_payload;
    int64_t dialed_at; /* 0 except during an attempt to connect */
    bool connected, stopping, finished;
    bool closed; /* the loop hears no more */
};

/* One connection. The thread sends on it, and starts another to receive. */
typedef struct {
    Nats *nats;
    natsConnection *connection;
    natsSubscription *subscription;
    char node[ADDRESS_TEXT_SIZE];
    Problem complaint; /* the latest, of the node's or of libnats's */
} Call;

static int64_t now_ms(void)
{
    return (int64_t)(uv_hrtime() / NANOSECONDS_PER_MS);
}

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

/* From here to `work`, everything runs on other threads than the loop's. */

static void hand_to_loop(Nats *nats, Queue *queue, const char *bytes, size_t size)
{
    uv_mutex_lock(&nats->lock);
    if (!nats->stopping) {
        enqueue(queue, 0, bytes, size);
        uv_async_send(&nats->arrival);
    }
    uv_mutex_unlock(&nats->lock);
}

static void report(Nats *nats, const char *what, const char *node, const char *link,
                   const char *why)
{
    Problem line;
    problem_set(&line, "%s %s%s%s", what, node, why[0] ? link : "", why);
    hand_to_loop(nats, &nats->news, line.text, strlen(line.text) + 1);
}

static void set_connected(Nats *nats, bool connected)
{
    uv_mutex_lock(&nats->lock);
    nats->connected = connected;
    uv_mutex_unlock(&nats->lock);
    uv_cond_signal(&nats->wake);
}

/* Until the connection closes. */
static void receive(void *data)
{
    const Call *call = data;
    for (;;) {
        natsMsg *message = NULL;
        natsStatus status = natsSubscription_NextMsg(&message, call->subscription, STOP_MS);
        if (status == NATS_OK)
            hand_to_loop(call->nats, &call->nats->in, natsMsg_GetData(message),
                         natsMsg_GetDataLength(message));
        else if (status != NATS_TIMEOUT && status != NATS_SLOW_CONSUMER)
            break;
        natsMsg_Destroy(message);
    }
    set_connected(call->nats, false);
    nats_ReleaseThreadMemory();
}

static const char *subject_of(const Nats *nats, uint64_t address, char subject[SUBJECT_SIZE])
{
    if (address == SERVER_ADDRESS)
        snprintf(subject, SUBJECT_SIZE, "arcade.%s.server", nats->dialer.name);
    else
        snprintf(subject, SUBJECT_SIZE, "arcade.%s.relay.%016" PRIx64, nats->dialer.name, address);
    return subject;
}

/* Waits for something to send, or only for a while. False once the call is to end. */
static bool await_messages(Nats *nats, List *messages)
{
    uv_mutex_lock(&nats->lock);
    if (nats->connected && !nats->stopping && !nats->out.bytes)
        uv_cond_timedwait(&nats->wake, &nats->lock, (uint64_t)WATCH_MS * NANOSECONDS_PER_MS);
    *messages = take_all(&nats->out);
    bool goes_on = nats->connected && !nats->stopping;
    uv_mutex_unlock(&nats->lock);
    return goes_on;
}

/* It frees them. False if the connection has failed. */
static bool send_all(const Call *call, List messages)
{
    char subject[SUBJECT_SIZE];
    bool works = true;
    for (Link *link = messages.first; link && works; link = link->next) {
        const Message *message = CONTAINER_OF(link, Message, link);
        natsStatus status = natsConnection_Publish(
            call->connection, subject_of(call->nats, message->address, subject), message->bytes,
            (int)message->size);
        /* One that was cut for a greater max_payload is lost, and its bytes will come again. */
        works = status == NATS_OK || status == NATS_MAX_PAYLOAD;
    }
    free_all(messages);
    return works;
}

/* A node may lower it for an account after connecting. False if it is too low. */
static bool follow_max_payload(Call *call)
{
    Nats *nats = call->nats;
    int64_t max_payload = natsConnection_GetMaxPayload(call->connection);
    if (!nats_check_payload(max_payload, &call->complaint))
        return false;
    uv_mutex_lock(&nats->lock);
    nats->max_payload = max_payload;
    uv_mutex_unlock(&nats->lock);
    return true;
}

/* Returns whether there is a new one. */
static bool take_complaint(Call *call)
{
    const char *text = NULL;
    natsStatus status = natsConnection_GetLastError(call->connection, &text);
    Problem latest;
    /* The text is the node's latest, even if the error is a later one. */
    bool is_nodes =
        status == NATS_ERR || status == NATS_NOT_PERMITTED || status == NATS_CONNECTION_AUTH_FAILED;
    problem_set(&latest, "%s", is_nodes && text ? text : natsStatus_GetText(status));
    bool is_new = status != NATS_OK && strcmp(latest.text, call->complaint.text) != 0;
    if (is_new)
        call->complaint = latest;
    return is_new;
}

/* Returns when the node is lost, or at the stop. */
static void keep_sending(Call *call)
{
    for (bool goes_on = true; goes_on && follow_max_payload(call);) {
        List messages;
        goes_on = await_messages(call->nats, &messages);
        goes_on &= send_all(call, messages);
        if (take_complaint(call) && goes_on)
            report(call->nats, "an error at", call->node, ": ", call->complaint.text);
    }
}

/* The receiver is a thread of ours, so that it is known to be over before anything is freed. */
static void talk(Call *call)
{
    Nats *nats = call->nats;
    char subject[SUBJECT_SIZE];
    if (natsConnection_SubscribeSync(&call->subscription, call->connection,
                                     subject_of(nats, nats->address, subject)) != NATS_OK) {
        nats_hang_up(&nats->dialer, call->connection);
        return;
    }
    uv_thread_t receiver;
    set_connected(nats, true);
    if (uv_thread_create(&receiver, receive, call) != 0)
        abort();
    report(nats, "connected to", call->node, "", "");
    keep_sending(call);
    nats_hang_up(&nats->dialer, call->connection);
    uv_thread_join(&receiver);
    natsSubscription_Destroy(call->subscription);
    report(nats, "lost", call->node, ": ", call->complaint.text);
}

static void learn_nodes(Nats *nats, int teller, natsConnection *connection)
{
    char **urls = NULL;
    int count = 0;
    natsConnection_GetDiscoveredServers(connection, &urls, &count);
    nats_nodes_learn(&nats->nodes, teller, urls, count);
    for (int i = 0; i < count; i++)
        free(urls[i]);
    free((void *)urls);
}

static void set_dialed_at(Nats *nats, int64_t time)
{
    uv_mutex_lock(&nats->lock);
    nats->dialed_at = time;
    uv_mutex_unlock(&nats->lock);
}

static void use_node(Nats *nats, int index)
{
    NatsNode *node = &nats->nodes.each[index];
    Problem failure = {0};
    set_dialed_at(nats, now_ms());
    Call call = {nats, .connection = nats_dial(&nats->dialer, node, &failure)};
    set_dialed_at(nats, 0);
    address_format(&node->address, call.node);
    if (!call.connection && strcmp(failure.text, node->failure.text) != 0)
        report(nats, "can't connect to", call.node, ", and will keep trying: ", failure.text);
    node->failure = failure;
    if (!call.connection)
        return;
    talk(&call);
    learn_nodes(nats, index, call.connection);
    natsConnection_Destroy(call.connection);
}

/* False once it is time to stop. */
static bool rest(Nats *nats, int milliseconds)
{
    int64_t end = now_ms() + milliseconds;
    uv_mutex_lock(&nats->lock);
    for (int64_t left; !nats->stopping && (left = end - now_ms()) > 0;)
        uv_cond_timedwait(&nats->wake, &nats->lock, (uint64_t)left * NANOSECONDS_PER_MS);
    bool goes_on = !nats->stopping;
    uv_mutex_unlock(&nats->lock);
    return goes_on;
}

/* Tries the nodes in turn, with a rest after each round. Relays begin at different ones. */
static void *work(void *data)
{
    Nats *nats = data;
    int next = (int)(nats->address / 2 % nats->nodes.count);
    do {
        use_node(nats, next);
        next = (next + 1) % nats->nodes.count;
    } while (rest(nats, next == 0 ? RETRY_MS : 0));
    nats_ReleaseThreadMemory();
    uv_mutex_lock(&nats->lock);
    nats->finished = true;
    if (!nats->closed)
        uv_async_send(&nats->arrival);
    uv_mutex_unlock(&nats->lock);
    return NULL;
}

static void publish(Bus *bus, uint64_t address, const char *bytes, size_t size)
{
    Nats *nats = CONTAINER_OF(bus, Nats, bus);
    uv_mutex_lock(&nats->lock);
    if (nats->connected)
        enqueue(&nats->out, address, bytes, size);
    uv_mutex_unlock(&nats->lock);
    uv_cond_signal(&nats->wake);
}

/* libnats itself stays open until the process ends: nats_Close frees what its own threads, which
 * can't be waited for, may still be using. */
static void on_closed(uv_handle_t *handle)
{
    Nats *nats = handle->data;
    pthread_join(nats->thread, NULL);
    free_all(take_all(&nats->in));
    free_all(take_all(&nats->out));
    free_all(take_all(&nats->news));
    uv_cond_destroy(&nats->wake);
    uv_mutex_destroy(&nats->lock);
    free(nats);
}

static void on_watch_closed(uv_handle_t *handle)
{
    Nats *nats = handle->data;
    uv_mutex_lock(&nats->lock);
    nats->closed = true;
    bool finished = nats->finished;
    uv_mutex_unlock(&nats->lock);
    /* A thread that is stuck, as in looking up a name, keeps its memory for the moment left. */
    uv_close((uv_handle_t *)&nats->arrival, finished ? on_closed : NULL);
}

static void close_handles(Nats *nats)
{
    if (!uv_is_closing((uv_handle_t *)&nats->watch))
        uv_close((uv_handle_t *)&nats->watch, on_watch_closed);
}

static void on_arrival(uv_async_t *handle)
{
    Nats *nats = handle->data;
    uv_mutex_lock(&nats->lock);
    List messages = take_all(&nats->in);
    List news = take_all(&nats->news);
    nats->bus.max_message = nats->max_payload;
    bool finished = nats->finished;
    uv_mutex_unlock(&nats->lock);
    LIST_FOR_EACH (link, &news)
        log_line("NATS: %s", CONTAINER_OF(link, Message, link)->bytes);
    for (Link *link = messages.first; link && !nats->stopped_at; link = link->next) {
        const Message *message = CONTAINER_OF(link, Message, link);
        nats->listener(nats->context, message->bytes, message->size);
    }
    free_all(news);
    free_all(messages);
    if (finished)
        close_handles(nats);
}

static void on_interrupt(int number)
{
    (void)number;
}

/* libnats gives a TLS handshake no deadline, but a signal makes the call that it waits in fail. */
static void on_watch(uv_timer_t *handle)
{
    Nats *nats = handle->data;
    uv_mutex_lock(&nats->lock);
    if (nats->dialed_at &&
        (nats->stopping || now_ms() - nats->dialed_at > NATS_ATTEMPT_MS + WATCH_MS))
        pthread_kill(nats->thread, INTERRUPT);
    uv_mutex_unlock(&nats->lock);
    if (nats->stopped_at && now_ms() - nats->stopped_at > STOP_MS)
        close_handles(nats);
}

bool nats_check_urls(const char *urls, Problem *problem)
{
    NatsNodes nodes;
    return nats_nodes_parse(&nodes, urls, problem);
}

Nats *nats_new(const NatsSettings *settings, Problem *problem)
{
    Nats *nats = must_alloc(sizeof *nats);
    nats->bus.publish = publish;
    bool parsed = nats_nodes_parse(&nats->nodes, settings->urls, problem);
    nats->dialer = (NatsDialer){settings->name, settings->secret_file, settings->trusted_file,
                                .uses_tls = nats->nodes.ask_for_tls || settings->trusted_file};
    if (parsed && nats_dialer_prepare(&nats->dialer, problem))
        return nats;
    free(nats);
    return NULL;
}

Bus *nats_bus(Nats *nats)
{
    return &nats->bus;
}

/* The process may have been started with the signal blocked. */
static void allow_interrupts(void)
{
    struct sigaction action = {.sa_handler = on_interrupt};
    sigaction(INTERRUPT, &action, NULL);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, INTERRUPT);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

void nats_start(Nats *nats, uv_loop_t *loop, uint64_t address, NatsListener *listener,
                void *context)
{
    nats->address = address;
    nats->listener = listener;
    nats->context = context;
    uv_async_init(loop, &nats->arrival, on_arrival);
    uv_timer_init(loop, &nats->watch);
    nats->arrival.data = nats->watch.data = nats;
    uv_timer_start(&nats->watch, on_watch, WATCH_MS, WATCH_MS);
    allow_interrupts();
    if (uv_mutex_init(&nats->lock) || uv_cond_init(&nats->wake) ||
        pthread_create(&nats->thread, NULL, work, nats))
        abort();
}

void nats_stop(Nats *nats)
{
    if (!nats)
        return;
    nats->stopped_at = now_ms();
    uv_mutex_lock(&nats->lock);
    nats->stopping = true;
    uv_mutex_unlock(&nats->lock);
    uv_cond_signal(&nats->wake);
}
