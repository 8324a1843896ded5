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
    int edition, length;
    int ticks_to_check; /* until the next checksum that covers the picture */
    uint32_t stagger;
    Setup setup;
    char ghost_id[RUN_ID_SIZE];
    Frame scene;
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

static Feeds *feeds_of(const Publication *publication)
{
    return publication->table->stage.feed.shared;
}

/* Drawing costs the server more than the tick does, so in full flight the picture is checked once a
 * second, and for each table at a different tick. */
static bool should_check_picture(Publication *publication, const Run *run, News news)
{
    if (news != NEWS_ANYTHING && publication->ticks_to_check-- > 0)
        return false;
    int hz = timeline_pace_hz(&run->timeline);
    publication->ticks_to_check = news == NEWS_ANYTHING ? (int)(publication->stagger % hz) : hz - 1;
    return true;
}

/* A room publishes each cut of its history before it plays on, so the lengths alone show how much
 * is still the same. */
static void send_ticks(Publication *publication, Subscription *only, bool afresh, News news)
{
    const Run *run = &table_shown(publication->table)->run;
    int kept = afresh ? 0 : min_int(publication->length, run->timeline.length);
    bool checks = should_check_picture(publication, run, news);
    Canvas *scratch = checks ? &feeds_of(publication)->spare.canvas : NULL;
    Buffer *bytes = &feeds_of(publication)->scratch;
    record_add_number(bytes, (news != NEWS_ANYTHING) * TICKS_GO_ON | checks * TICKS_CHECK_PICTURE,
                      1);
    record_add_number(bytes, kept, RECORD_NUMBER_BYTES);
    record_add_number(bytes, run->head.tick, RECORD_NUMBER_BYTES);
    record_add_number(bytes, checksum_of_tick(&run->timeline, &run->head, scratch),
                      RECORD_NUMBER_BYTES);
    packing_add(bytes, &run->timeline.log, kept, run->timeline.length);
    tell(publication, only, RECORD_TICKS, bytes);
    if (afresh)
        buffer_free(bytes);
    publication->length = run->timeline.length;
}

static void send_scene(Publication *publication, Subscription *newcomer, bool afresh)
{
    Buffer *bytes = &feeds_of(publication)->scratch;
    Scene scene = table_scene(&publication->table->stage);
    Frame next = scene_to_frame(&scene);
    int64_t seq = publication->scene.seq + !newcomer;
    bool changed = frame_encode(bytes, afresh ? NULL : &publication->scene, &next, VIEW_STATE, seq);
    if (changed)
        tell(publication, newcomer, RECORD_SCENE, bytes);
    next.seq = changed ? seq : publication->scene.seq;
    frame_free(&publication->scene);
    publication->scene = next;
}

/* Sends everyone what has changed, or a newcomer everything. */
static void send_room(Publication *publication, Subscription *newcomer, News news)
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
        publication->setup = run->timeline.setup;
        publication->edition = stage->edition;
    }
    if (afresh || strcmp(ghost_id, publication->ghost_id) != 0) {
        add_ghost(&bytes, run->ghost);
        tell(publication, newcomer, RECORD_GHOST, &bytes);
        snprintf(publication->ghost_id, sizeof publication->ghost_id, "%s", ghost_id);
    }
    buffer_free(&bytes);
    send_scene(publication, newcomer, afresh);
    send_ticks(publication, newcomer, afresh, afresh ? NEWS_ANYTHING : news);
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
    free(publication);
}

static void on_published(FeedTap *tap, News news)
{
    Publication *publication = CONTAINER_OF(tap, Publication, tap);
    const Table *table = publication->table;
    if (news == NEWS_ANYTHING || table_shown(table)->has_news ||
        publication->edition != table->stage.edition)
        send_room(publication, NULL, news);
    else
        send_ticks(publication, NULL, false, news);
}

/* A cup says the same at every table, and a relay is sent that once. */
static void send_event(Subscription *subscription, const Buffer *line)
{
    Buffer *last = &subscription->subscriber->last_event;
    bool repeats = last->size == line->size && memcmp(last->bytes, line->bytes, line->size) == 0;
    send_to(subscription, RECORD_EVENT, repeats ? &(Buffer){0} : line);
    if (!repeats)
        buffer_set(last, line->bytes, line->size);
}

static void on_broadcast(FeedTap *tap, const Buffer *line)
{
    LIST_FOR_EACH (link, &CONTAINER_OF(tap, Publication, tap)->subscriptions)
        send_event(CONTAINER_OF(link, Subscription, in_publication), line);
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

static void on_warm(const FeedTap *tap)
{
    const Publication *publication = CONTAINER_OF(tap, Publication, tap);
    prefetch(CONTAINER_OF(publication->subscriptions.first, Subscription, in_publication),
             sizeof(Subscription));
}

static void on_expiry(Task *task)
{
    end(CONTAINER_OF(task, Subscription, expiry));
}

static Publication *publication_of(const Room *room, Table *table)
{
    if (!table->stage.feed.tap) {
        Publication *made = must_alloc(sizeof *made);
        *made = (Publication){
            {on_published, on_broadcast, on_tiles, on_closed, on_warm}, room, .table = table};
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
        send_room(publication, NULL, NEWS_ANYTHING);
    Subscription *made = must_alloc(sizeof *made);
    *made = (Subscription){publication, subscriber, .id = ++subscriber->last_id,
                           .expiry = {.run = on_expiry}};
    publication->stagger = made->id;
    list_append(&publication->subscriptions, &made->in_publication);
    list_append(&subscriber->subscriptions, &made->in_subscriber);
    send_room(publication, made, NEWS_ANYTHING);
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
    buffer_free(&subscriber->last_event);
}
