#include "tests/sim/relays.h"

#include "server/requests/verbs.h"
#include "server/rooms/rounds.h"
#include "server/rooms/seating.h"
#include "server/tables/time_machine.h"
#include "tests/support/offline.h"
#include "tests/support/require.h"

#include <string.h>

enum {
    MAX_CLIENTS = 100000,
    OUTAGE_ODDS = 60,
    LONGEST_OUTAGE_MS = 9000,
    SMALL_MESSAGE = 256,
    CHANGE_ODDS = 3
};

typedef struct {
    Link link;
    uint64_t address;
    size_t size;
    char bytes[];
} Message;

static void publish(Bus *bus, uint64_t address, const char *bytes, size_t size)
{
    REQUIRE(!bus->max_message || size <= bus->max_message);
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

static void put_off_loading(SimulatedRelay *relay, Time delay)
{
    Agenda *agenda = &relay->hub.agenda;
    LIST_FOR_EACH (link, &relay->uplink.mirrors) {
        Task *loading = &CONTAINER_OF(link, Mirror, in_relay)->loading;
        if (!agenda_holds(agenda, loading))
            continue;
        agenda_cancel(agenda, loading);
        agenda_at(agenda, loading, agenda->now + delay);
    }
}

/* A real relay works between two messages, which may be in the middle of a room's update. */
static void receive(SimulatedRelay *relay, const Message *message, Rng *rng)
{
    uplink_receive(&relay->uplink, message->bytes, message->size);
    put_off_loading(relay, 0);
    for (int turns = rng_below(rng, 3); turns > 0; turns--)
        agenda_run_one(&relay->hub.agenda);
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
            receive(relay, message, &relays->rng);
    }
}

/* Both ends are one program, so a copy that differs is a bug. */
static void require_no_failures(const Uplink *uplink)
{
    LIST_FOR_EACH (link, &uplink->mirrors)
        REQUIRE(!CONTAINER_OF(link, Mirror, in_relay)->failure.text[0]);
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
        put_off_loading(&relays->each[i], relays->each[i].busy ? SECOND : 0);
        offline_run(hub, relays->server->agenda.now - hub->agenda.now, task_time);
        require_no_failures(&relays->each[i].uplink);
    }
}

/* As its owner might: another seed, the same one again, another game, or another future. */
static void change_run(Relays *relays, Room *room)
{
    Rng *rng = &relays->rng;
    int kind = room->settings.kind == ROOM_DEMO ? 0 : rng_below(rng, 4);
    if (kind < 2) {
        rounds_restart(room, kind == 0);
    } else if (kind == 2) {
        const Room *other = hub_room_at(rng_below(rng, 2) ? relays->server->rooms.first
                                                          : relays->server->rooms.last);
        Setup setup = other->table.run.timeline.setup;
        rounds_next_game(room, &setup, true);
    } else {
        time_machine_seek(&room->table, rng_below(rng, room->table.run.timeline.length + 1));
        time_machine_resume(&room->table);
    }
}

/* An owner's frames come from the server, so the latest to arrive stops waiting for the copy. */
static void hand_to_newcomer(Room *room)
{
    Member *newcomer = room->owner ? room_member_at(room->members.last) : NULL;
    if (newcomer && newcomer != room->owner && !newcomer->player.cut_off)
        seating_hand_over(newcomer);
}

/* Visitors would seldom hit the moment. */
static void change_loading_rooms(Relays *relays, const Uplink *uplink)
{
    LIST_FOR_EACH (link, &uplink->mirrors) {
        const Mirror *mirror = CONTAINER_OF(link, Mirror, in_relay);
        Room *room = mirror->loaded ? NULL : hub_find_room(relays->server, mirror->room);
        if (!room || room->settings.kind == ROOM_REPLAY)
            continue;
        if (!room->cup && rng_below(&relays->rng, CHANGE_ODDS) == 0)
            change_run(relays, room);
        else if (rng_below(&relays->rng, CHANGE_ODDS) == 0)
            hand_to_newcomer(room);
    }
}

void relays_strike(Relays *relays)
{
    Rng *rng = &relays->rng;
    for (int i = 0; i < relays->count; i++) {
        SimulatedRelay *relay = &relays->each[i];
        relay->busy = relay->uplink.ticks_per_slice < TICKS_PER_SLICE;
        change_loading_rooms(relays, &relay->uplink);
    }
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
    for (int i = 0; i < relays->count; i++) {
        relays->each[i].cut_until = 0;
        relays->each[i].busy = false;
    }
}

bool relays_are_settled(const Relays *relays)
{
    for (int i = 0; i < relays->count; i++) {
        const Uplink *uplink = &relays->each[i].uplink;
        if (uplink->hub->outage)
            return false;
        LIST_FOR_EACH (link, &uplink->clients.all) {
            const RelayClient *client = CONTAINER_OF(link, RelayClient, link);
            /* A forsaken connection reads nothing, so the server rightly stops answering it. */
            bool is_owed = client->unanswered > 0 && !(client->pace & PACE_BACKLOGGED);
            if (client->state != CLIENT_OPEN || is_owed || follower_waits(&client->follower))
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
    /* Only the relay has a try that was kept for a review. */
    return here->review && here->review->kept.setup.game ? NULL : *member;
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
    relays->bus.max_message = rng_below(&relays->rng, 4) ? SMALL_MESSAGE : 0;
    relays_server_started(relays);
    for (int i = 0; i < count; i++) {
        SimulatedRelay *relay = &relays->each[i];
        HubSettings settings = {.max_clients = MAX_CLIENTS,
                                .rate_limits = server->settings.rate_limits};
        offline_init(&relay->hub, &settings, rng_next(&relays->rng));
        uplink_open(&relay->uplink, &relay->hub, &relays->bus, &arcade_service);
        if (i > 0)
            relay->uplink.ticks_per_slice = 1;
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
