#include "server/relay/publisher.h"

#include "server/history/packing.h"
#include "server/relay/checksum.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A copy outlasts its last watcher, so that coming and going doesn't send a long history each time.
 */
#define LINGER (5 * SECOND)

/* What all relays have been told of one table. */
typedef struct {
    FeedTap tap;
    const Room *room;
    Table *table;
    List subscriptions;
    Setup setup;
    int edition, length;
    char ghost_id[RUN_ID_SIZE];
    Frame scene;
    Canvas scratch;
} Publication;

struct Subscription {
    Publication *publication;
    Subscriber *subscriber;
    Link in_publication, in_subscriber;
    uint32_t id;
    int watchers, by_view[VIEW_COUNT];
    Compressor *compressor; /* for tiles, once there have been any */
    Task expiry;
};

static void send_to(Subscription *subscription, RecordKind kind, const Buffer *bytes)
{
    tunnel_send(subscription->subscriber->tunnel, kind, subscription->id, bytes->bytes,
                bytes->size);
}

/* To one relay, or with NULL to all. It empties `bytes`. */
static void tell(Publication *publication, Subscription *only, RecordKind kind, Buffer *bytes)
{
    if (only)
        send_to(only, kind, bytes);
    for (Link *link = only ? NULL : publication->subscriptions.first; link; link = link->next)
        send_to(CONTAINER_OF(link, Subscription, in_publication), kind, bytes);
    buffer_truncate(bytes, 0);
}

static void add_setup(Buffer *out, const Room *room, const Run *run)
{
    cJSON *fields = cJSON_CreateObject();
    json_add_text(fields, "room", room->name);
    setup_to_json(&run->timeline.setup, fields);
    json_finish_line(out, fields);
}

static void add_ghost(Buffer *out, const Ghost *ghost)
{
    if (!ghost)
        return;
    record_add_number(out, ghost->seat, RECORD_NUMBER_BYTES);
    buffer_add(out, ghost->name, strlen(ghost->name) + 1);
    packing_add(out, &ghost->timeline.log, 0, ghost->timeline.length);
}

static void add_ticks(Buffer *out, Publication *publication, int kept)
{
    const Run *run = &table_shown(publication->table)->run;
    record_add_number(out, kept, RECORD_NUMBER_BYTES);
    record_add_number(out, run->head.tick, RECORD_NUMBER_BYTES);
    record_add_number(out, checksum_of_tick(&run->timeline, &run->head, &publication->scratch),
                      RECORD_NUMBER_BYTES);
    packing_add(out, &run->timeline.log, kept, run->timeline.length);
}

/* Sends everyone what has changed, or a newcomer everything. A room publishes each cut of its
 * history before it plays on, so the lengths alone show how much is still the same. */
static void send_room(Publication *publication, Subscription *newcomer)
{
    const Stage *stage = &publication->table->stage;
    const Run *run = &table_shown(publication->table)->run;
    const char *ghost_id = run->ghost ? run->ghost_id : "";
    bool afresh = newcomer || publication->edition != stage->edition ||
                  !setup_equal(&publication->setup, &run->timeline.setup);
    Buffer bytes = {0};
    if (afresh) {
        add_setup(&bytes, publication->room, run);
        tell(publication, newcomer, RECORD_SETUP, &bytes);
    }
    if (afresh || strcmp(ghost_id, publication->ghost_id) != 0) {
        add_ghost(&bytes, run->ghost);
        tell(publication, newcomer, RECORD_GHOST, &bytes);
    }

    Scene scene = table_scene(stage);
    Frame next = scene_to_frame(&scene);
    int64_t seq = publication->scene.seq + !newcomer;
    bool changed =
        frame_encode(&bytes, afresh ? NULL : &publication->scene, &next, VIEW_STATE, seq);
    if (changed)
        tell(publication, newcomer, RECORD_SCENE, &bytes);
    next.seq = changed ? seq : publication->scene.seq;
    frame_free(&publication->scene);
    publication->scene = next;

    add_ticks(&bytes, publication, afresh ? 0 : min_int(publication->length, run->timeline.length));
    tell(publication, newcomer, RECORD_TICKS, &bytes);
    buffer_free(&bytes);
    publication->setup = run->timeline.setup;
    publication->edition = stage->edition;
    publication->length = run->timeline.length;
    snprintf(publication->ghost_id, sizeof publication->ghost_id, "%s", ghost_id);
}

static void end(Subscription *subscription)
{
    Publication *publication = subscription->publication;
    send_to(subscription, RECORD_END, &(Buffer){0});
    agenda_cancel(publication->room->context->agenda, &subscription->expiry);
    list_remove(&publication->subscriptions, &subscription->in_publication);
    list_remove(&subscription->subscriber->subscriptions, &subscription->in_subscriber);
    compressor_free(subscription->compressor);
    free(subscription);
    if (publication->subscriptions.count > 0)
        return;
    publication->table->stage.feed.tap = NULL;
    frame_free(&publication->scene);
    canvas_free(&publication->scratch);
    free(publication);
}

static void on_published(FeedTap *tap)
{
    send_room(CONTAINER_OF(tap, Publication, tap), NULL);
}

static void on_broadcast(FeedTap *tap, const Buffer *line)
{
    LIST_FOR_EACH (link, &CONTAINER_OF(tap, Publication, tap)->subscriptions)
        send_to(CONTAINER_OF(link, Subscription, in_publication), RECORD_EVENT, line);
}

/* A wall travels as pictures, since twelve more copies would cost both ends twelve times as much.
 */
static void send_tiles(Subscription *subscription, const Buffer *lines)
{
    Buffer bytes = {0};
    compressor_add_lines(&subscription->compressor, lines, &bytes);
    if (bytes.size > 0)
        send_to(subscription, RECORD_TILES, &bytes);
    buffer_free(&bytes);
}

static void on_tiles(FeedTap *tap, const TileLines *news)
{
    LIST_FOR_EACH (link, &CONTAINER_OF(tap, Publication, tap)->subscriptions) {
        Subscription *subscription = CONTAINER_OF(link, Subscription, in_publication);
        if (subscription->by_view[VIEW_WALL] > 0)
            send_tiles(subscription, &news->wall);
        else if (subscription->by_view[VIEW_SHOW] > 0)
            send_tiles(subscription, &news->show);
    }
}

static void on_closed(FeedTap *tap)
{
    LIST_FOR_EACH (link, &CONTAINER_OF(tap, Publication, tap)->subscriptions)
        end(CONTAINER_OF(link, Subscription, in_publication));
}

static void on_expiry(Task *task)
{
    end(CONTAINER_OF(task, Subscription, expiry));
}

static Publication *publication_of(const Room *room, Table *table)
{
    if (!table->stage.feed.tap) {
        Publication *made = must_alloc(sizeof *made);
        *made =
            (Publication){{on_published, on_broadcast, on_tiles, on_closed}, room, .table = table};
        table->stage.feed.tap = &made->tap;
    }
    return CONTAINER_OF(table->stage.feed.tap, Publication, tap);
}

static Subscription *find_or_begin(Subscriber *subscriber, Publication *publication)
{
    LIST_FOR_EACH (link, &publication->subscriptions)
        if (CONTAINER_OF(link, Subscription, in_publication)->subscriber == subscriber)
            return CONTAINER_OF(link, Subscription, in_publication);

    /* A long `step` may have played on since the others were told. */
    if (publication->subscriptions.count > 0)
        send_room(publication, NULL);
    Subscription *made = must_alloc(sizeof *made);
    *made = (Subscription){publication, subscriber, .id = ++subscriber->last_id,
                           .expiry = {.run = on_expiry}};
    list_append(&publication->subscriptions, &made->in_publication);
    list_append(&subscriber->subscriptions, &made->in_subscriber);
    send_room(publication, made);
    return made;
}

Subscription *publisher_subscribe(Subscriber *subscriber, const Room *room, Table *table, View view)
{
    Subscription *subscription = find_or_begin(subscriber, publication_of(room, table));
    if (subscription->by_view[view]++ == 0 && view_has_tiles(view))
        send_tiles(subscription, tiles_whole(table->stage.feed.tiles, view));
    subscription->watchers++;
    agenda_cancel(room->context->agenda, &subscription->expiry);
    return subscription;
}

uint32_t subscription_id(const Subscription *subscription)
{
    return subscription->id;
}

void publisher_unsubscribe(Subscription *subscription, View view)
{
    Agenda *agenda = subscription->subscriber->tunnel->agenda;
    subscription->by_view[view]--;
    if (--subscription->watchers == 0)
        agenda_at(agenda, &subscription->expiry, agenda->now + LINGER);
}

void publisher_forget(Subscriber *subscriber)
{
    LIST_FOR_EACH (link, &subscriber->subscriptions)
        end(CONTAINER_OF(link, Subscription, in_subscriber));
}
