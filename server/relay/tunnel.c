#include "server/relay/tunnel.h"

#define WATCH_GAP (100 * MILLISECOND)
#define HEARTBEAT (200 * MILLISECOND)
#define TIME_TO_CONFIRM (500 * MILLISECOND)
#define TIME_TO_GIVE_UP (6 * SECOND)
/* What happens within this time shares a message. */
#define SHORTEST_GAP MILLISECOND

enum {
    VERSION = 3,
    WIDE = 8,
    PACKET_HEADER_BYTES = 2 + 5 * WIDE,
    RECORD_HEADER_BYTES = 1 + 2 * RECORD_NUMBER_BYTES,
    RECORDS_PER_SLICE = 16,

    MAX_PACKET_BYTES = 128 << 10,
    MAX_UNCONFIRMED_BYTES = 2 << 20,
    CONGESTED_BYTES = 8 << 20,
    MAX_RECORD_BYTES = 32 << 20,
    MAX_QUEUED_BYTES = 128 << 20, /* each way */
};

static size_t queue_size(const ByteQueue *queue)
{
    return queue->buffer.size - queue->spent;
}

static const char *queue_front(const ByteQueue *queue)
{
    return buffer_text(&queue->buffer) + queue->spent;
}

static void queue_drop(ByteQueue *queue, size_t size)
{
    queue->spent += size;
    if (queue->spent < queue_size(queue))
        return;
    buffer_drop_front(&queue->buffer, queue->spent);
    queue->spent = 0;
    if (queue->buffer.size == 0 && queue->buffer.capacity > MAX_PACKET_BYTES)
        buffer_free(&queue->buffer);
}

bool packet_read(Packet *packet, const char *bytes, size_t size)
{
    Record rest = {.bytes = bytes, .size = size};
    if (size < PACKET_HEADER_BYTES || record_take_wide(&rest, 1) != VERSION)
        return false;
    packet->resets = record_take_wide(&rest, 1);
    packet->relay = record_take_wide(&rest, WIDE);
    packet->from = record_take_wide(&rest, WIDE);
    packet->to = record_take_wide(&rest, WIDE);
    packet->offset = (int64_t)record_take_wide(&rest, WIDE);
    packet->confirmed = (int64_t)record_take_wide(&rest, WIDE);
    packet->bytes = rest.bytes;
    packet->size = rest.size;
    return packet->relay != SERVER_ADDRESS && packet->from && packet->offset >= 0;
}

static void publish(Bus *bus, uint64_t address, const Packet *packet)
{
    const uint64_t numbers[] = {packet->relay, packet->from, packet->to, packet->offset,
                                packet->confirmed};
    Buffer message = {0};
    record_add_number(&message, VERSION, 1);
    record_add_number(&message, packet->resets, 1);
    for (int i = 0; i < COUNT_OF(numbers); i++)
        record_add_number(&message, numbers[i], WIDE);
    buffer_add(&message, packet->bytes, packet->size);
    if (bus->bytes_sent)
        *bus->bytes_sent += (int64_t)message.size;
    bus->publish(bus, address, message.bytes, message.size);
    buffer_free(&message);
}

void packet_refuse(const Packet *packet, Bus *bus)
{
    if (!packet->resets)
        publish(bus, packet->relay, &(Packet){true, packet->relay, packet->to, .to = packet->from});
}

static void send_packet(Tunnel *tunnel, size_t size, bool resets)
{
    publish(tunnel->bus, tunnel->at_server ? tunnel->relay : SERVER_ADDRESS,
            &(Packet){resets, tunnel->relay, tunnel->own, tunnel->peer, tunnel->sent,
                      tunnel->received,
                      queue_front(&tunnel->out) + (tunnel->sent - tunnel->confirmed), size});
    if (tunnel->sent == tunnel->confirmed)
        tunnel->progressed_at = tunnel->agenda->now;
    tunnel->sent += (int64_t)size;
    tunnel->sent_at = tunnel->agenda->now;
    tunnel->told = tunnel->received;
}

/* Nothing but heartbeats goes to a peer that isn't heard. */
static size_t bytes_to_send(const Tunnel *tunnel)
{
    size_t unconfirmed = tunnel->sent - tunnel->confirmed;
    size_t unsent = queue_size(&tunnel->out) - unconfirmed;
    if (!tunnel->peer || tunnel->silent || unconfirmed >= MAX_UNCONFIRMED_BYTES)
        return 0;
    return unsent < MAX_PACKET_BYTES ? unsent : MAX_PACKET_BYTES;
}

static void send_soon(Tunnel *tunnel)
{
    if (!agenda_holds(tunnel->agenda, &tunnel->sender))
        agenda_at(tunnel->agenda, &tunnel->sender, tunnel->sent_at + SHORTEST_GAP);
}

/* Where the bus takes only small messages, several go at once. */
static void on_send(Task *task)
{
    Tunnel *tunnel = CONTAINER_OF(task, Tunnel, sender);
    size_t limit = tunnel->bus->max_message;
    size_t most = limit > PACKET_HEADER_BYTES ? limit - PACKET_HEADER_BYTES : MAX_PACKET_BYTES;
    size_t left = bytes_to_send(tunnel);
    do {
        size_t size = left < most ? left : most;
        send_packet(tunnel, size, false);
        left -= size;
    } while (left > 0);
    if (bytes_to_send(tunnel) > 0)
        send_soon(tunnel);
}

void tunnel_send(Tunnel *tunnel, RecordKind kind, uint32_t id, const void *bytes, size_t size)
{
    tunnel->overflowed |= size > MAX_RECORD_BYTES || queue_size(&tunnel->out) > MAX_QUEUED_BYTES;
    if (tunnel->overflowed)
        return;
    Buffer *out = &tunnel->out.buffer;
    record_add_number(out, kind, 1);
    record_add_number(out, id, RECORD_NUMBER_BYTES);
    record_add_number(out, size, RECORD_NUMBER_BYTES);
    buffer_add(out, bytes, size);
    tunnel->congested |= queue_size(&tunnel->out) > CONGESTED_BYTES;
    if (bytes_to_send(tunnel) > 0)
        send_soon(tunnel);
}

void tunnel_send_numbers(Tunnel *tunnel, RecordKind kind, uint32_t id, const uint32_t numbers[],
                         int count)
{
    Buffer bytes = {0};
    for (int i = 0; i < count; i++)
        record_add_number(&bytes, numbers[i], RECORD_NUMBER_BYTES);
    tunnel_send(tunnel, kind, id, bytes.bytes, bytes.size);
    buffer_free(&bytes);
}

/* False unless a whole one has come. */
static bool find_record(const ByteQueue *in, Record *record)
{
    *record = (Record){.bytes = queue_front(in), .size = queue_size(in)};
    if (record->size < RECORD_HEADER_BYTES)
        return false;
    record->kind = (RecordKind)record_take_wide(record, 1);
    record->id = record_take_number(record);
    size_t size = record_take_number(record);
    bool whole = size <= record->size;
    record->size = size;
    return whole;
}

/* A few at a time, so that a crowd that arrives at once holds up no tick. */
static void on_read(Task *task)
{
    Tunnel *tunnel = CONTAINER_OF(task, Tunnel, reader);
    Record record;
    for (int done = 0; find_record(&tunnel->in, &record); done++) {
        if (done == RECORDS_PER_SLICE) {
            agenda_soon(tunnel->agenda, task);
            return;
        }
        size_t size = RECORD_HEADER_BYTES + record.size;
        tunnel->events->record(tunnel, &record);
        queue_drop(&tunnel->in, size);
    }
}

static void take_confirmation(Tunnel *tunnel, int64_t confirmed)
{
    if (confirmed <= tunnel->confirmed ||
        confirmed - tunnel->confirmed > (int64_t)queue_size(&tunnel->out))
        return;
    queue_drop(&tunnel->out, confirmed - tunnel->confirmed);
    tunnel->confirmed = confirmed;
    tunnel->sent = confirmed > tunnel->sent ? confirmed : tunnel->sent;
    tunnel->progressed_at = tunnel->agenda->now;
}

/* What comes after a gap is dropped, and will come again. */
static void take_bytes(Tunnel *tunnel, const Packet *packet)
{
    int64_t known = tunnel->received - packet->offset;
    if (known < 0 || known >= (int64_t)packet->size || queue_size(&tunnel->in) > MAX_QUEUED_BYTES)
        return;
    buffer_add(&tunnel->in.buffer, packet->bytes + known, packet->size - known);
    tunnel->received += (int64_t)packet->size - known;
}

void tunnel_receive(Tunnel *tunnel, const Packet *packet)
{
    if (packet->resets) {
        tunnel->events->broken(tunnel, "the other end has closed the link");
        return;
    }
    take_confirmation(tunnel, packet->confirmed);
    take_bytes(tunnel, packet);
    bool returns = tunnel->silent || !tunnel->peer;
    bool clears = tunnel->congested && queue_size(&tunnel->out) < CONGESTED_BYTES / 2;
    tunnel->peer = packet->from;
    tunnel->heard_at = tunnel->agenda->now;
    tunnel->silent = false;
    tunnel->congested &= !clears;
    if (returns)
        tunnel->sent = tunnel->confirmed;
    if (returns || bytes_to_send(tunnel) > 0 || tunnel->received - tunnel->told >= MAX_PACKET_BYTES)
        send_soon(tunnel);
    if (returns || clears)
        tunnel->events->changed(tunnel);
    if (agenda_holds(tunnel->agenda, &tunnel->reader))
        return;
    tunnel->caught_up_at = tunnel->agenda->now;
    on_read(&tunnel->reader);
}

static void on_watch(Task *task)
{
    Tunnel *tunnel = CONTAINER_OF(task, Tunnel, watch);
    Time now = tunnel->agenda->now;
    Time silence = tunnel->peer ? now - tunnel->heard_at : 0;
    if (tunnel->overflowed || silence >= TIME_TO_GIVE_UP) {
        tunnel->events->broken(tunnel, tunnel->overflowed ? "too much was waiting to be sent"
                                                          : "nothing has come for 6 seconds");
        return;
    }
    agenda_at(tunnel->agenda, task, now + WATCH_GAP);
    if (now - tunnel->progressed_at >= TIME_TO_CONFIRM)
        tunnel->sent = tunnel->confirmed;
    if (now - tunnel->sent_at >= HEARTBEAT || bytes_to_send(tunnel) > 0)
        send_soon(tunnel);
    if (silence >= tunnel->patience && !tunnel->silent) {
        tunnel->silent = true;
        tunnel->events->changed(tunnel);
    }
}

void tunnel_open(Tunnel *tunnel)
{
    tunnel->at_server = tunnel->peer;
    tunnel->heard_at = tunnel->agenda->now;
    tunnel->sender.run = on_send;
    tunnel->reader.run = on_read;
    tunnel->watch.run = on_watch;
    agenda_at(tunnel->agenda, &tunnel->watch, tunnel->agenda->now + WATCH_GAP);
    send_soon(tunnel);
}

void tunnel_close(Tunnel *tunnel)
{
    send_packet(tunnel, 0, true);
    agenda_cancel(tunnel->agenda, &tunnel->sender);
    agenda_cancel(tunnel->agenda, &tunnel->reader);
    agenda_cancel(tunnel->agenda, &tunnel->watch);
    buffer_free(&tunnel->out.buffer);
    buffer_free(&tunnel->in.buffer);
    tunnel->out.spent = tunnel->in.spent = 0;
    tunnel->overflowed = true; /* so whatever is still said goes nowhere */
}
