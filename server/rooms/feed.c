#include "server/rooms/feed.h"

#include <assert.h>

enum {
    /* The time between a viewer's writes grows by a tick for each this many viewers, but only as
     * far as both the server and the room have them. So a small room never waits. */
    SERVER_VIEWERS_PER_TICK = 400,
    ROOM_VIEWERS_PER_TICK = 64,
    MAX_WAIT_TICKS = 6,
    SLOWEST_HZ = 30,        /* slower games' crowds wait no longer than this one's */
    WRITES_PER_TURN = 32,   /* of the sweep, before other work gets a turn */
    MAX_LOG_BYTES = 1 << 20 /* whoever is further behind gets a full frame instead */
};

/* Waking for fewer viewers than gather in this time costs more than it saves. */
#define SHORTEST_REST (4 * MILLISECOND)

static Viewer *viewer_of(Link *link)
{
    return link ? CONTAINER_OF(link, Viewer, link) : NULL;
}

static Channel *channel_of(const Viewer *viewer)
{
    return &viewer->feed->channels[viewer->view];
}

static List *list_of(const Viewer *viewer)
{
    return viewer->prompt ? &channel_of(viewer)->prompt : &channel_of(viewer)->crowd;
}

static int channel_viewers(const Channel *channel)
{
    return channel->prompt.count + channel->crowd.count;
}

static int64_t log_end(const Channel *channel)
{
    return channel->log_start + (int64_t)channel->log.size;
}

int feed_viewer_count(const Feed *feed)
{
    int count = 0;
    for (int view = 0; view < VIEW_COUNT; view++)
        count += channel_viewers(&feed->channels[view]);
    return count;
}

/* Keeps the crowd in order of `sent`, and so of `served_at`. */
static void mark_served(Viewer *viewer)
{
    viewer->sent = log_end(channel_of(viewer));
    viewer->sent_compressed = compressed_log_end(&channel_of(viewer)->compressed);
    viewer->seq = channel_of(viewer)->seq;
    viewer->served_at = viewer->feed->shared->agenda->now;
    list_remove(list_of(viewer), &viewer->link);
    list_append(list_of(viewer), &viewer->link);
}

static void skip(Viewer *viewer)
{
    viewer->feed->shared->skipped_frames += channel_of(viewer)->seq - viewer->seq;
    viewer->missed = true;
    mark_served(viewer);
}

static void send_full_frame(Viewer *viewer)
{
    Channel *channel = channel_of(viewer);
    skip(viewer);
    if (channel->full.size == 0)
        frame_encode(&channel->full, NULL, &viewer->feed->frame, viewer->view, channel->seq);
    viewer->feed->shared->frames++;
    viewer->missed = viewer->in_stream = false;
    channel->compressed.newcomer_waits |= viewer->compresses;
    viewer->outlet->write(viewer->outlet, channel->full.bytes, channel->full.size);
}

static void send_plain(Viewer *viewer, int64_t end)
{
    const Channel *channel = channel_of(viewer);
    if (viewer->sent < end)
        viewer->outlet->write(viewer->outlet,
                              channel->log.bytes + (viewer->sent - channel->log_start),
                              end - viewer->sent);
}

static void send_log(Viewer *viewer)
{
    const CompressedLog *log = &channel_of(viewer)->compressed;
    if (viewer->compresses && !viewer->in_stream && log->fresh_plain_place >= viewer->sent) {
        send_plain(viewer, log->fresh_plain_place);
        viewer->sent_compressed = log->fresh_place;
        viewer->in_stream = true;
    }
    if (viewer->in_stream)
        viewer->outlet->write(viewer->outlet,
                              log->bytes.bytes + (viewer->sent_compressed - log->start),
                              compressed_log_end(log) - viewer->sent_compressed);
    else
        send_plain(viewer, log_end(channel_of(viewer)));
}

static void send_news(Viewer *viewer)
{
    Channel *channel = channel_of(viewer);
    if (viewer->missed || viewer->sent < channel->log_start) {
        send_full_frame(viewer);
    } else if (viewer->sent < log_end(channel)) {
        viewer->feed->shared->frames += channel->seq - viewer->seq;
        send_log(viewer);
        mark_served(viewer);
    }
}

static void serve_viewer(Viewer *viewer)
{
    if (viewer->outlet->behind)
        skip(viewer);
    else
        send_news(viewer);
}

/* The first in line, if anyone is waiting for something. */
static Viewer *first_unserved(const Channel *channel, const List *list)
{
    Viewer *viewer = viewer_of(list->first);
    return viewer && viewer->sent < log_end(channel) ? viewer : NULL;
}

/* Waits until half the log is spent, so that moving the rest is cheap. */
static void trim_log(Channel *channel)
{
    const Viewer *last = first_unserved(channel, &channel->crowd);
    bool keep = last && channel->log.size <= MAX_LOG_BYTES;
    int64_t spent = (keep ? last->sent : log_end(channel)) - channel->log_start;
    if (spent * 2 < (int64_t)channel->log.size)
        return;
    buffer_drop_front(&channel->log, spent);
    channel->log_start += spent;
    compressed_log_trim(&channel->compressed,
                        keep ? last->sent_compressed : compressed_log_end(&channel->compressed));
}

static Time time_between_writes(const Feed *feed)
{
    int extra_ticks = min_int(feed->shared->viewers / SERVER_VIEWERS_PER_TICK,
                              feed_viewer_count(feed) / ROOM_VIEWERS_PER_TICK);
    if (extra_ticks == 0)
        return 0;
    return min_int(1 + extra_ticks, MAX_WAIT_TICKS) * SECOND /
           max_int(feed->frame.info.hz, SLOWEST_HZ);
}

static Viewer *longest_waiting(const Feed *feed)
{
    Viewer *longest = NULL;
    for (int view = 0; view < VIEW_COUNT; view++) {
        Viewer *viewer = first_unserved(&feed->channels[view], &feed->channels[view].crowd);
        if (viewer && (!longest || viewer->served_at < longest->served_at))
            longest = viewer;
    }
    return longest;
}

/* Serves the crowd in turn. Each viewer is due a fixed time after its last write, so the writes
 * spread themselves over the ticks. */
static void run_sweep(Task *task)
{
    Feed *feed = CONTAINER_OF(task, Feed, sweep);
    Agenda *agenda = feed->shared->agenda;
    Time wait = time_between_writes(feed);
    Viewer *next = longest_waiting(feed);
    for (int writes = 0; next && next->served_at + wait <= agenda->now; writes++) {
        if (writes == WRITES_PER_TURN) {
            agenda_soon(agenda, task);
            return;
        }
        /* The one after is fetched while the kernel works. */
        if (next->link.next)
            prefetch(viewer_of(next->link.next), sizeof *next);
        serve_viewer(next);
        next = longest_waiting(feed);
    }
    if (next)
        agenda_at(agenda, task, next->served_at + wait + SHORTEST_REST);
}

static void deliver(Feed *feed)
{
    for (int view = 0; view < VIEW_COUNT; view++) {
        Channel *channel = &feed->channels[view];
        for (Viewer *viewer; (viewer = first_unserved(channel, &channel->prompt));)
            serve_viewer(viewer);
        trim_log(channel);
    }
    if (longest_waiting(feed) && !agenda_holds(feed->shared->agenda, &feed->sweep))
        agenda_soon(feed->shared->agenda, &feed->sweep);
}

/* Paints what the present viewers need and what `also` does, and logs the change. */
static void repaint(Feed *feed, bool also_screen, bool also_state)
{
    Channel *channels = feed->channels;
    bool both = channel_viewers(&channels[VIEW_BOTH]);
    Frame next = feed->shared->spare;
    next.info = (FrameInfo){0};
    const Frame *base = feed->afresh ? NULL : &feed->frame;
    feed->stale = feed->afresh = false;
    feed->paint(feed, &next, also_screen || both || channel_viewers(&channels[VIEW_SCREEN]),
                also_state || both || channel_viewers(&channels[VIEW_STATE]));
    for (int view = 0; view < VIEW_COUNT; view++) {
        Channel *channel = &channels[view];
        bool watched = channel_viewers(channel);
        size_t before = channel->log.size;
        bool changed = watched && frame_encode(&channel->log, base, &next, view, channel->seq + 1);
        channel->seq += changed;
        if (changed)
            compressed_log_add_frame(
                &channel->compressed, channel->log.bytes + before, channel->log.size - before,
                channel->log_start + (int64_t)before, feed->shared->agenda->now);
        if (changed || !watched)
            buffer_free(&channel->full);
    }
    cJSON_Delete(feed->frame.state);
    feed->frame.state = NULL;
    feed->shared->spare = feed->frame;
    feed->frame = next;
    deliver(feed);
}

static bool keeps_up(const List *viewers)
{
    LIST_FOR_EACH (link, viewers)
        if (!viewer_of(link)->outlet->behind)
            return true;
    return false;
}

static void mark_missed(const List *viewers)
{
    LIST_FOR_EACH (link, viewers)
        viewer_of(link)->missed = true;
}

void feed_publish(Feed *feed)
{
    if (feed->tap)
        feed->tap->published(feed->tap);
    for (int view = 0; view < VIEW_COUNT; view++) {
        if (keeps_up(&feed->channels[view].prompt) || keeps_up(&feed->channels[view].crowd)) {
            repaint(feed, false, false);
            return;
        }
    }
    for (int view = 0; view < VIEW_COUNT; view++) {
        mark_missed(&feed->channels[view].prompt);
        mark_missed(&feed->channels[view].crowd);
    }
    feed->shared->skipped_frames += feed_viewer_count(feed);
    feed->stale = true;
}

void feed_start_afresh(Feed *feed)
{
    feed->afresh = feed->stale = true;
}

void viewer_flush(Viewer *viewer)
{
    if (!viewer->feed)
        return;
    if (viewer->remote) {
        if (viewer->missed)
            viewer->outlet->follow(viewer->outlet, viewer->feed, viewer->view);
        viewer->missed = false;
        return;
    }
    if (viewer->feed->stale)
        repaint(viewer->feed, false, false);
    send_news(viewer);
}

void feed_broadcast(Feed *feed, const Buffer *line)
{
    if (feed->tap)
        feed->tap->broadcast(feed->tap, line);
    for (int view = 0; view < VIEW_COUNT; view++) {
        Channel *channel = &feed->channels[view];
        if (channel_viewers(channel))
            buffer_add(&channel->log, line->bytes, line->size);
        compressed_log_add_event(&channel->compressed, line->bytes, line->size);
    }
    deliver(feed);
}

static bool has_relay(const Feed *feed, const Outlet *outlet)
{
    return feed->is_rooms_own && outlet->follow;
}

/* Whoever steers is drawn for here, even behind a relay. */
static void attach(Viewer *viewer, Feed *feed, Outlet *outlet, View view, bool prompt)
{
    assert(!viewer->feed);
    Channel *channel = &feed->channels[view];
    *viewer = (Viewer){.feed = feed,
                       .outlet = outlet,
                       .view = view,
                       .prompt = prompt,
                       .missed = true,
                       .remote = has_relay(feed, outlet) && !prompt,
                       .compresses = outlet->compresses && !feed->stays_plain};
    if (viewer->remote)
        return;
    if (channel_viewers(channel) == 0 || feed->stale)
        repaint(feed, view != VIEW_STATE, view != VIEW_SCREEN);
    if (viewer->compresses)
        compressed_log_add_reader(&channel->compressed);
    feed->shared->viewers++;
    list_append(list_of(viewer), &viewer->link);
    mark_served(viewer);
}

void viewer_attach(Viewer *viewer, Feed *feed, Outlet *outlet, View view)
{
    attach(viewer, feed, outlet, view, false);
}

void viewer_detach(Viewer *viewer)
{
    if (!viewer->feed)
        return;
    if (!viewer->remote) {
        list_remove(list_of(viewer), &viewer->link);
        viewer->feed->shared->viewers--;
        if (viewer->compresses)
            compressed_log_remove_reader(&channel_of(viewer)->compressed);
    } else if (!viewer->missed) {
        viewer->outlet->follow(viewer->outlet, NULL, viewer->view);
    }
    viewer->feed = NULL;
}

/* From the relay's drawing to ours, or back. */
static void hand_over(Viewer *viewer, bool prompt)
{
    Viewer before = *viewer;
    viewer_detach(viewer);
    attach(viewer, before.feed, before.outlet, before.view, prompt);
    if (!before.missed)
        viewer_flush(viewer);
}

void viewer_set_prompt(Viewer *viewer, bool prompt)
{
    if (!viewer->feed || viewer->prompt == prompt)
        return;
    if (!viewer->remote && viewer->sent < log_end(channel_of(viewer)))
        serve_viewer(viewer);
    if (has_relay(viewer->feed, viewer->outlet)) {
        hand_over(viewer, prompt);
        return;
    }
    list_remove(list_of(viewer), &viewer->link);
    viewer->prompt = prompt;
    list_append(list_of(viewer), &viewer->link);
    mark_served(viewer);
}

void feed_init(Feed *feed, Feeds *shared, FeedPainter *paint)
{
    *feed = (Feed){.shared = shared, .paint = paint, .sweep = {.run = run_sweep}};
}

void feed_free(Feed *feed)
{
    if (feed->tap)
        feed->tap->closed(feed->tap);
    assert(feed_viewer_count(feed) == 0);
    agenda_cancel(feed->shared->agenda, &feed->sweep);
    frame_free(&feed->frame);
    for (int view = 0; view < VIEW_COUNT; view++) {
        buffer_free(&feed->channels[view].log);
        buffer_free(&feed->channels[view].full);
    }
}
