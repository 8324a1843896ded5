#include "server/relay/uplink.h"

#include "server/base/log.h"
#include "server/relay/mirror_update.h"
#include "server/relay/relay_requests.h"

/* Five heartbeats. */
#define PATIENCE SECOND
#define LONGEST_BACKLOG (60 * MILLISECOND)
#define NO_SERVER "the server can't be reached through NATS"

static Mirror *find_mirror(const Uplink *uplink, uint32_t id)
{
    Mirror **found = map_find(&uplink->by_id, id_key(id).text);
    return found ? *found : NULL;
}

static void abandon(Uplink *uplink, Mirror *mirror)
{
    map_remove(&uplink->by_id, id_key(mirror->id).text);
    list_remove(&uplink->mirrors, &mirror->in_relay);
    mirror_abandon(mirror);
}

/* Above 0, the relay is behind with what the server sends. */
static Time late_by(const Uplink *uplink)
{
    return uplink->hub->agenda.now - uplink->tunnel.caught_up_at - LONGEST_BACKLOG;
}

static void complete_event(Uplink *uplink, Record *record)
{
    if (record->size > 0)
        buffer_set(&uplink->last_event, record->bytes, record->size);
    record->bytes = buffer_text(&uplink->last_event);
    record->size = uplink->last_event.size;
}

static void take_room_record(Uplink *uplink, Record *record)
{
    if (record->kind == RECORD_EVENT)
        complete_event(uplink, record);
    Mirror *mirror = find_mirror(uplink, record->id);
    if (!mirror && record->kind == RECORD_SETUP) {
        mirror =
            mirror_new(&uplink->hub->context.tables.feeds, record->id, uplink->ticks_per_slice);
        *(Mirror **)map_ensure(&uplink->by_id, id_key(record->id).text, sizeof(Mirror *)) = mirror;
        list_append(&uplink->mirrors, &mirror->in_relay);
    }
    if (mirror && record->kind == RECORD_END)
        abandon(uplink, mirror);
    else if (mirror)
        mirror_update(mirror, record, late_by(uplink) > 0);
}

static void take_follow(const Uplink *uplink, RelayClient *client, Record *record)
{
    Mirror *mirror = find_mirror(uplink, record_take_number(record));
    View view = record_take_number(record) % VIEW_COUNT;
    bool previews = record_take_number(record);
    if (mirror)
        relay_client_follow(client, mirror, view, previews, record_take_number(record));
}

static void take_record(Uplink *uplink, Record *record)
{
    RelayClient *client =
        record->kind < RECORD_SETUP ? relay_clients_find(&uplink->clients, record->id) : NULL;
    if (record->kind == RECORD_ERRAND_ANSWER)
        relayed_errands_take_answer(&uplink->errands, record);
    else if (record->kind >= RECORD_SETUP)
        take_room_record(uplink, record);
    else if (client && record->kind == RECORD_FOLLOW)
        take_follow(uplink, client, record);
    else if (client)
        relay_client_take(client, record);
}

/* Of a relay's work, only what a game's clock demands counts as its load. */
static void on_record(Tunnel *tunnel, Record *record)
{
    Uplink *uplink = CONTAINER_OF(tunnel, Uplink, tunnel);
    if (record->kind != RECORD_FORECAST && !mirror_is_tick(record)) {
        take_record(uplink, record);
        return;
    }
    Load *load = hub_load(uplink->hub);
    load_count_tick(load, tunnel->agenda->now, late_by(uplink));
    Time before = agenda_time_spent(tunnel->agenda);
    take_record(uplink, record);
    load_add(load, tunnel->agenda->now, agenda_time_spent(tunnel->agenda) - before);
}

static void set_stale(Uplink *uplink, bool stale)
{
    if (stale == (uplink->hub->outage != NULL))
        return;
    log_line("%s", stale ? NO_SERVER : "the server answers");
    uplink->hub->outage = stale ? NO_SERVER : NULL;
    LIST_FOR_EACH (link, &uplink->mirrors)
        mirror_set_stale(CONTAINER_OF(link, Mirror, in_relay), stale);
    relay_clients_set_stale(&uplink->clients, stale);
}

static void on_changed(Tunnel *tunnel)
{
    Uplink *uplink = CONTAINER_OF(tunnel, Uplink, tunnel);
    set_stale(uplink, tunnel->silent);
    if (uplink->connected)
        uplink->connected(uplink);
    uplink->connected = NULL;
}

static void drop_tunnel(Uplink *uplink)
{
    tunnel_close(&uplink->tunnel);
    relay_clients_note_loss(&uplink->clients);
    LIST_FOR_EACH (link, &uplink->mirrors)
        abandon(uplink, CONTAINER_OF(link, Mirror, in_relay));
}

static void make_tunnel(Uplink *uplink, const TunnelEvents *events)
{
    uplink->tunnel = (Tunnel){uplink->bus,
                              &uplink->hub->agenda,
                              events,
                              uplink->address,
                              secret_number(&uplink->hub->secrets) | 1,
                              .patience = PATIENCE};
    tunnel_open(&uplink->tunnel);
}

static void on_broken(Tunnel *tunnel, const char *why)
{
    Uplink *uplink = CONTAINER_OF(tunnel, Uplink, tunnel);
    log_line("starting afresh with the server: %s", why);
    set_stale(uplink, true);
    drop_tunnel(uplink);
    make_tunnel(uplink, tunnel->events);
}

void uplink_open(Uplink *uplink, Hub *hub, Bus *bus, const Service *servers)
{
    static const TunnelEvents events = {on_record, on_changed, on_broken};
    *uplink = (Uplink){hub, bus, secret_number(&hub->secrets) | 1,
                       .by_id = {.salt = hub->origins.salt}, .ticks_per_slice = TICKS_PER_SLICE};
    hub->outage = NO_SERVER;
    uplink->errands = (RelayedErrands){hub, .tunnel = &uplink->tunnel};
    relayed_errands_offer(&uplink->errands);
    relay_clients_init(&uplink->clients, &uplink->tunnel, relay_requests_new(servers->verbs),
                       hub->origins.salt);
    make_tunnel(uplink, &events);
}

/* A second server with the same name would refuse all that is meant for the first. So a refusal
 * counts only once our own server has missed a few heartbeats. */
void uplink_receive(Uplink *uplink, const char *bytes, size_t size)
{
    Tunnel *tunnel = &uplink->tunnel;
    Packet packet;
    if (!packet_read(&packet, bytes, size) || packet.to != tunnel->own)
        return;
    if (tunnel->peer && packet.from != tunnel->peer)
        log_line("two servers answer to one name on NATS; give each its own --nats-name");
    else if (!packet.resets ||
             (tunnel->peer && tunnel->agenda->now - tunnel->heard_at > PATIENCE / 2))
        tunnel_receive(tunnel, &packet);
}

void uplink_close(Uplink *uplink)
{
    drop_tunnel(uplink);
    relay_clients_free(&uplink->clients);
    map_clear(&uplink->by_id);
    buffer_free(&uplink->last_event);
}
