#include "server/relay/gateway.h"

#include "server/base/log.h"
#include "server/relay/publisher.h"
#include "server/relay/relayed_errands.h"
#include "server/rooms/room.h"
#include "server/session/beats.h"
#include "server/session/slices.h"
#include "server/tables/keys.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* After this, its players count as cut off, so that their games don't run on unseen. It is time
 * enough to move to another node of NATS. */
#define PATIENCE (3 * SECOND / 2)

enum {
    MAX_RELAYS = 1024,
    CLOSES_PER_SLICE = 16,
    MAX_UNREAD_BYTES = 128 * MAX_REQUEST_BYTES, /* a relay sends half as much ahead at most */
};

typedef struct {
    Gateway *gateway;
    Link in_gateway;
    Tunnel tunnel;
    Subscriber subscriber;
    RelayedErrands errands;
    Map by_id; /* Clients */
    List clients, closing;
    Task closer;
    bool gone; /* it lasts until its clients are closed */
} Relay;

typedef struct {
    Session session;
    Relay *relay;
    uint32_t id;
    uint32_t pace;
    Link link; /* of `clients` or of `closing` */
    bool closing;
    Subscription *subscription;
} RelayedSession;

static RelayedSession *client_of(Session *session)
{
    return CONTAINER_OF(session, RelayedSession, session);
}

static bool can_take_more(const RelayedSession *client)
{
    return !client->relay->tunnel.congested && !(client->pace & PACE_BACKLOGGED);
}

static bool write_output(Session *session, const char *bytes, size_t size)
{
    RelayedSession *client = client_of(session);
    tunnel_send(&client->relay->tunnel, RECORD_OUTPUT, client->id, bytes, size);
    return can_take_more(client);
}

/* The relay sends only so many requests ahead of their answers. */
static void pause_reading(Session *session, bool paused)
{
    (void)session;
    (void)paused;
}

static void close_soon(RelayedSession *client)
{
    Relay *relay = client->relay;
    if (client->closing)
        return;
    client->closing = true;
    list_remove(&relay->clients, &client->link);
    list_append(&relay->closing, &client->link);
    agenda_soon(relay->tunnel.agenda, &relay->closer);
}

static void finish(Session *session)
{
    RelayedSession *client = client_of(session);
    tunnel_send(&client->relay->tunnel, RECORD_CLOSE, client->id, NULL, 0);
    close_soon(client);
}

static void note_answer(Session *session)
{
    RelayedSession *client = client_of(session);
    uint32_t in_room = session->member && session->member->room;
    tunnel_send_numbers(&client->relay->tunnel, RECORD_ANSWERED, client->id, &in_room, 1);
}

static RelayedSession *client_reading(const Reader *reader)
{
    return client_of(CONTAINER_OF(reader->outlet, Session, outlet));
}

static void foresee(const Reader *reader, const Forecast *forecast)
{
    RelayedSession *client = client_reading(reader);
    Buffer *bytes = &reader->feed->shared->scratch;
    int seats = CONTAINER_OF(reader->feed, Stage, feed)->timeline->setup.seats;
    if (forecast)
        record_add_number(bytes, forecast->ticks, 1);
    for (int tick = 0; forecast && tick < forecast->ticks; tick++)
        for (int seat = 0; seat < seats; seat++)
            record_add_number(bytes, input_pack(&forecast->inputs[tick][seat]),
                              RECORD_NUMBER_BYTES);
    tunnel_send(&client->relay->tunnel, RECORD_FORECAST, client->id, bytes->bytes, bytes->size);
    buffer_truncate(bytes, 0);
}

static void follow(const Reader *reader)
{
    RelayedSession *client = client_reading(reader);
    const Member *member = client->session.member;
    client->subscription = publisher_subscribe(
        &client->relay->subscriber, member->room ? member->room : member->previewed,
        CONTAINER_OF(reader->feed, Table, stage.feed), reader->view);
    uint32_t numbers[] = {subscription_id(client->subscription), reader->view, !member->room,
                          reader->prompt};
    tunnel_send_numbers(&client->relay->tunnel, RECORD_FOLLOW, client->id, numbers,
                        COUNT_OF(numbers));
    if (member->viewer.forecast)
        foresee(reader, &member->viewer.forecast->forecast);
}

static void unfollow(const Reader *reader)
{
    RelayedSession *client = client_reading(reader);
    publisher_unsubscribe(client->subscription, reader->view);
    tunnel_send(&client->relay->tunnel, RECORD_UNFOLLOW, client->id, NULL, 0);
}

/* A relay's loopback is not this machine, and may be a balancer that brings anyone. */
static Origin origin_in(const Record *record)
{
    Origin origin;
    snprintf(origin.text, sizeof origin.text, "%.*s", (int)record->size, record->bytes);
    return origin.text[0] ? origin : (Origin){RELAY_LOOPBACK};
}

static void open_client(Relay *relay, const Record *record)
{
    static const Remote remote = {follow, unfollow, foresee};
    static const Transport transport = {write_output, pause_reading, finish, note_answer, &remote};
    Origin origin = origin_in(record);
    RelayedSession *client = map_ensure(&relay->by_id, id_key(record->id).text, sizeof *client);
    client->relay = relay;
    client->id = record->id;
    list_append(&relay->clients, &client->link);
    session_open(&client->session, relay->gateway->hub, &transport, relay->gateway->service,
                 &origin);
}

static void take_request(RelayedSession *client, const Record *record)
{
    Session *session = &client->session;
    const LineReader *lines = &session->lines;
    if (lines->pending.size - lines->start + record->size > MAX_UNREAD_BYTES) {
        session_end(session, "too many requests are waiting");
        return;
    }
    if (!can_take_more(client))
        session->backlogged = session->outlet.behind = true;
    lines_feed(&session->lines, record->bytes, record->size);
    session_receive(session, "\n", 1);
}

static void review_pace(RelayedSession *client)
{
    Session *session = &client->session;
    if (session->member)
        beats_set_overdue(session, client->pace & PACE_OVERDUE || client->relay->tunnel.silent);
    if (session->backlogged && can_take_more(client))
        session_drained(session);
}

static void take_review(Member *member, uint32_t number)
{
    if (!member || !member->room)
        return;
    if (number > 0) {
        keys_let_go(&member->player);
        viewer_visit(&member->viewer, &member_table(member)->stage);
        viewer_flush(&member->viewer);
    }
    viewer_note_relayed(&member->viewer, number > MAX_RUN_TICKS ? MAX_RUN_TICKS : (int)number - 1);
    room_changed(member->room, CHANGED_AUDIENCE);
}

static void take_over_drawing(Session *session)
{
    Viewer *viewer = session->viewer;
    session->outlet.relay_failed = true;
    if (!viewer || !viewer->reader.feed || !viewer->reader.remote)
        return;
    viewer_attach(viewer, viewer->stage);
    reader_flush(&viewer->reader);
}

static void on_record(Tunnel *tunnel, Record *record)
{
    Relay *relay = CONTAINER_OF(tunnel, Relay, tunnel);
    if (record->kind == RECORD_ERRAND) {
        relayed_errands_take_order(&relay->errands, record);
        return;
    }
    RelayedSession *client = map_find(&relay->by_id, id_key(record->id).text);
    if (!client && record->kind == RECORD_OPEN)
        open_client(relay, record);
    if (!client || client->closing)
        return;

    if (record->kind == RECORD_REQUEST) {
        take_request(client, record);
    } else if (record->kind == RECORD_PACE) {
        client->pace = record_take_number(record);
        review_pace(client);
    } else if (record->kind == RECORD_REVIEW) {
        take_review(client->session.member, record_take_number(record));
    } else if (record->kind == RECORD_FAILED) {
        take_over_drawing(&client->session);
    } else if (record->kind == RECORD_CLOSE) {
        session_retire(&client->session);
        close_soon(client);
    }
}

static void on_changed(Tunnel *tunnel)
{
    /* Draining one client can end another, which takes that one out of the list. */
    Relay *relay = CONTAINER_OF(tunnel, Relay, tunnel);
    for (int left = relay->clients.count; left > 0 && relay->clients.first; left--) {
        RelayedSession *client = CONTAINER_OF(relay->clients.first, RelayedSession, link);
        list_remove(&relay->clients, &client->link);
        list_append(&relay->clients, &client->link);
        review_pace(client);
    }
}

/* Returns whether there are more. */
static bool close_some(Relay *relay)
{
    for (int done = 0; done < CLOSES_PER_SLICE && relay->closing.first; done++) {
        RelayedSession *client = CONTAINER_OF(relay->closing.first, RelayedSession, link);
        session_closed(&client->session);
        list_remove(&relay->closing, &client->link);
        map_remove(&relay->by_id, id_key(client->id).text);
    }
    if (relay->closing.first || !relay->gone)
        return relay->closing.first;
    publisher_forget(&relay->subscriber);
    agenda_cancel(relay->tunnel.agenda, &relay->closer);
    list_remove(&relay->gateway->relays, &relay->in_gateway);
    map_clear(&relay->by_id);
    free(relay);
    return false;
}

static void on_closing_due(Task *task)
{
    Relay *relay = CONTAINER_OF(task, Relay, closer);
    if (close_some(relay))
        agenda_soon(relay->tunnel.agenda, task);
}

static void on_broken(Tunnel *tunnel, const char *why)
{
    Relay *relay = CONTAINER_OF(tunnel, Relay, tunnel);
    log_line("relay %016" PRIx64 " has gone: %s", tunnel->relay, why);
    relayed_errands_drop(&relay->errands);
    tunnel_close(tunnel);
    relay->gone = true;
    relay->gateway->hub->relays--;
    LIST_FOR_EACH (link, &relay->clients)
        close_soon(CONTAINER_OF(link, RelayedSession, link));
    agenda_soon(tunnel->agenda, &relay->closer);
}

static Relay *open_relay(Gateway *gateway, const Packet *packet)
{
    static const TunnelEvents events = {on_record, on_changed, on_broken};
    Hub *hub = gateway->hub;
    Relay *relay = must_alloc(sizeof *relay);
    *relay = (Relay){
        .gateway = gateway,
        .tunnel = {gateway->bus, &hub->agenda, &events, packet->relay,
                   secret_number(&hub->secrets) | 1, packet->from, .patience = PATIENCE},
        .subscriber = {.tunnel = &relay->tunnel},
        .errands = {hub, .tunnel = &relay->tunnel},
        .by_id = {.salt = hub->origins.salt},
        .closer = {.run = on_closing_due},
    };
    tunnel_open(&relay->tunnel);
    list_append(&gateway->relays, &relay->in_gateway);
    hub->relays++;
    log_line("relay %016" PRIx64 " has connected", packet->relay);
    return relay;
}

static Relay *find_relay(const Gateway *gateway, uint64_t address)
{
    LIST_FOR_EACH (link, &gateway->relays) {
        Relay *relay = CONTAINER_OF(link, Relay, in_gateway);
        if (relay->tunnel.relay == address && !relay->gone)
            return relay;
    }
    return NULL;
}

void gateway_receive(Gateway *gateway, const char *bytes, size_t size)
{
    Packet packet;
    if (!packet_read(&packet, bytes, size)) {
        log_line("ignoring a message on NATS that is not from a relay of this version");
        return;
    }
    Relay *relay = find_relay(gateway, packet.relay);
    bool is_known = relay && relay->tunnel.peer == packet.from &&
                    (!packet.to || packet.to == relay->tunnel.own);
    if (is_known) {
        tunnel_receive(&relay->tunnel, &packet);
    } else if (packet.to) {
        packet_refuse(&packet, gateway->bus);
    } else if (!packet.resets) {
        if (relay)
            on_broken(&relay->tunnel, "it has begun again");
        if (gateway->relays.count < MAX_RELAYS)
            tunnel_receive(&open_relay(gateway, &packet)->tunnel, &packet);
    }
}

void gateway_close(Gateway *gateway)
{
    LIST_FOR_EACH (link, &gateway->relays) {
        Relay *relay = CONTAINER_OF(link, Relay, in_gateway);
        if (!relay->gone)
            on_broken(&relay->tunnel, "the server is stopping");
        while (close_some(relay))
            continue;
    }
}
