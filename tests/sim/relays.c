#include "tests/sim/relays.h"

#include "server/requests/verbs.h"
#include "tests/support/offline.h"
#include "tests/support/require.h"

#include <string.h>

enum { MAX_CLIENTS = 100000, OUTAGE_ODDS = 60, LONGEST_OUTAGE_MS = 9000 };

typedef struct {
    Link link;
    uint64_t address;
    size_t size;
    char bytes[];
} Message;

static void publish(Bus *bus, uint64_t address, const char *bytes, size_t size)
{
    Message *message = must_alloc(sizeof *message + size);
    message->address = address;
    message->size = size;
    memcpy(message->bytes, bytes, size);
    list_append(&CONTAINER_OF(bus, Relays, bus)->messages, &message->link);
}

static void lose_all(Relays *relays)
{
    LIST_FOR_EACH (link, &relays->messages)
        free(CONTAINER_OF(link, Message, link));
    relays->messages = (List){0};
}

static bool by_chance(Relays *relays)
{
    return relays->loss_odds && rng_below(&relays->rng, relays->loss_odds) == 0;
}

static void deliver(Relays *relays, const Message *message)
{
    Packet packet;
    REQUIRE(packet_read(&packet, message->bytes, message->size) || packet.resets);
    for (int i = 0; i < relays->count; i++) {
        SimulatedRelay *relay = &relays->each[i];
        if (relay->uplink.address != packet.relay || relay->cut_until > relays->server->agenda.now)
            continue;
        if (message->address == SERVER_ADDRESS)
            gateway_receive(&relays->gateway, message->bytes, message->size);
        else
            uplink_receive(&relay->uplink, message->bytes, message->size);
    }
}

void relays_step(Relays *relays, Time task_time)
{
    List messages = relays->messages;
    relays->messages = (List){0};
    LIST_FOR_EACH (link, &messages) {
        Message *message = CONTAINER_OF(link, Message, link);
        if (!by_chance(relays))
            deliver(relays, message);
        if (by_chance(relays))
            publish(&relays->bus, message->address, message->bytes, message->size);
        free(message);
    }
    for (int i = 0; i < relays->count; i++) {
        Hub *hub = &relays->each[i].hub;
        Time behind = relays->server->agenda.now - hub->agenda.now;
        if (behind > SECOND)
            hub->agenda.now += behind - SECOND;
        offline_run(hub, relays->server->agenda.now - hub->agenda.now, task_time);
    }
}

void relays_strike(Relays *relays)
{
    Rng *rng = &relays->rng;
    if (relays->count == 0 || rng_below(rng, OUTAGE_ODDS) > 0)
        return;
    relays->loss_odds = rng_below(rng, 2) ? rng_between(rng, 5, 50) : 0;
    relays->each[rng_below(rng, relays->count)].cut_until =
        relays->server->agenda.now +
        rng_below(rng, rng_below(rng, 4) ? 1500 : LONGEST_OUTAGE_MS) * MILLISECOND;
}

void relays_heal(Relays *relays)
{
    relays->loss_odds = 0;
    for (int i = 0; i < relays->count; i++)
        relays->each[i].cut_until = 0;
}

bool relays_are_settled(const Relays *relays)
{
    for (int i = 0; i < relays->count; i++) {
        const Uplink *uplink = &relays->each[i].uplink;
        if (uplink->hub->outage)
            return false;
        LIST_FOR_EACH (link, &uplink->clients.all) {
            const RelayClient *client = CONTAINER_OF(link, RelayClient, link);
            if (client->state != CLIENT_OPEN || client->unanswered > 0)
                return false;
        }
    }
    return true;
}

const Member *relays_member_of(Relays *relays, const Session *session)
{
    const RelayClient *client = session->client;
    if (!client || !client->hello)
        return NULL;
    cJSON *hello = cJSON_Parse(client->hello);
    Member **member =
        map_find(&relays->server->tickets, secret_digest(json_text(hello, "ticket", "")).text);
    cJSON_Delete(hello);
    const Viewer *here = &client->follower.viewer;
    REQUIRE(member && ((*member)->viewer.relayed > 0) == (here->review != NULL));
    REQUIRE((*member)->viewer.reader.feed || !client->follower.mirror);
    if (here->review)
        viewer_note_relayed(&(*member)->viewer, viewer_tick(here));
    return *member;
}

void relays_server_started(Relays *relays)
{
    relays->gateway = (Gateway){relays->server, &arcade_service, .bus = &relays->bus};
}

void relays_server_stops(Relays *relays, bool crashes)
{
    gateway_close(&relays->gateway);
    if (crashes)
        lose_all(relays);
}

void relays_begin(Relays *relays, Hub *server, int count, uint64_t seed)
{
    *relays =
        (Relays){.bus = {.publish = publish}, .rng = {seed}, .server = server, .count = count};
    relays_server_started(relays);
    for (int i = 0; i < count; i++) {
        SimulatedRelay *relay = &relays->each[i];
        HubSettings settings = {.max_clients = MAX_CLIENTS,
                                .rate_limits = server->settings.rate_limits};
        offline_init(&relay->hub, &settings, rng_next(&relays->rng));
        uplink_open(&relay->uplink, &relay->hub, &relays->bus, &arcade_service);
    }
}

void relays_end(Relays *relays)
{
    for (int i = 0; i < relays->count; i++) {
        uplink_close(&relays->each[i].uplink);
        REQUIRE(agenda_next(&relays->each[i].hub.agenda) == NEVER);
        arcade_free(&relays->each[i].hub);
    }
    relays_server_stops(relays, true);
}
