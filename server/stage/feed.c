#include "server/stage/feed.h"

#include <assert.h>

enum {
    MAX_WAIT_TICKS = 6,
    SLOWEST_HZ = 30,        /* slower games' crowds wait no longer than this one's */
    WRITES_PER_SLICE = 32,  /* of the sweep, before other work gets a turn */
    MAX_LOG_BYTES = 1 << 20 /* whoever is further behind gets a full frame instead */
};

/* Waking for fewer readers than gather in this time costs more than it saves. */
#define SHORTEST_REST (4 * MILLISECOND)

static Reader *reader_of(Link *link)
{
    return link ? CONTAINER_OF(link, Reader, link) : NULL;
}

static ViewLog *log_of(const Reader *reader)
{
    return &reader->feed->logs[reader->view];
}

static List *list_of(const Reader *reader)
{
    return reader->prompt ? &log_of(reader)->prompt : &log_of(reader)->crowd;
}

static int count_readers(const ViewLog *log)
{
    return log->prompt.count + log->crowd.count;
}

/* The first view from that one on that has readers, or VIEW_COUNT. */
static int watched_view(const Feed *feed, int from)
{
    while (from < VIEW_COUNT && !(feed->views >> from & 1))
        from++;
    return from;
}

#define FOR_EACH_WATCHED(view, feed)                                                               \
    for (int(view) = watched_view(feed, 0); (view) < VIEW_COUNT;                                   \
         (view) = watched_view(feed, (view) + 1))

static int64_t log_end(const ViewLog *log)
{
    return log->start + (int64_t)log->bytes.size;
}

/* Keeps the crowd in order of `sent`, and so of `served_at`. */
static void mark_served(Reader *reader)
{
    reader->sent = log_end(log_of(reader));
    reader->sent_compressed = compressed_log_end(&log_of(reader)->compressed);
    reader->seq = log_of(reader)->seq;
    reader->served_at = reader->feed->shared->agenda->now;
    list_remove(list_of(reader), &reader->link);
    list_append(list_of(reader), &reader->link);
}

static void skip(Reader *reader)
{
    reader->feed->shared->skipped_frames += log_of(reader)->seq - reader->seq;
    reader->missed = true;
    mark_served(reader);
}

static void send_whole_tiles(Reader *reader)
{
    const Buffer *lines =
        (reader->compresses ? tiles_whole_packed : tiles_whole)(reader->feed->tiles, reader->view);
    if (lines->size > 0)
        reader->outlet->write(reader->outlet, lines->bytes, lines->size);
}

static void send_full_frame(Reader *reader)
{
    ViewLog *log = log_of(reader);
    skip(reader);
    if (log->full.size == 0)
        frame_encode(&log->full, NULL, &reader->feed->frame, reader->view, log->seq);
    reader->feed->shared->frames++;
    reader->missed = reader->in_stream = false;
    log->compressed.newcomer_waits |= reader->compresses;
    reader->outlet->write(reader->outlet, log->full.bytes, log->full.size);
    if (view_has_tiles(reader->view))
        send_whole_tiles(reader);
}

static void send_plain(Reader *reader, int64_t end)
{
    const ViewLog *log = log_of(reader);
    if (reader->sent < end)
        reader->outlet->write(reader->outlet, log->bytes.bytes + (reader->sent - log->start),
                              end - reader->sent);
}

static void send_log(Reader *reader)
{
    const CompressedLog *log = &log_of(reader)->compressed;
    if (reader->compresses && !reader->in_stream && log->fresh_plain_place >= reader->sent) {
        send_plain(reader, log->fresh_plain_place);
        reader->sent_compressed = log->fresh_place;
        reader->in_stream = true;
    }
    if (reader->in_stream)
        reader->outlet->write(reader->outlet,
                              log->bytes.bytes + (reader->sent_compressed - log->start),
                              compressed_log_end(log) - reader->sent_compressed);
    else
        send_plain(reader, log_end(log_of(reader)));
}

static void send_news(Reader *reader)
{
    ViewLog *log = log_of(reader);
    if (reader->missed || reader->sent < log->start) {
        send_full_frame(reader);
    } else if (reader->sent < log_end(log)) {
        reader->feed->shared->frames += log->seq - reader->seq;
        send_log(reader);
        mark_served(reader);
    }
}

static void serve_reader(Reader *reader)
{
    if (reader->outlet->behind)
        skip(reader);
    else
        send_news(reader);
}

/* The first in line, if anyone is waiting for something. */
static Reader *first_unserved(const ViewLog *log, const List *list)
{
    Reader *reader = reader_of(list->first);
    return reader && reader->sent < log_end(log) ? reader : NULL;
}

/* Waits until half the log is spent, so that moving the rest is cheap. */
static void trim_log(ViewLog *log)
{
    const Reader *last = first_unserved(log, &log->crowd);
    bool keep = last && log->bytes.size <= MAX_LOG_BYTES;
    int64_t spent = (keep ? last->sent : log_end(log)) - log->start;
    if (spent * 2 < (int64_t)log->bytes.size)
        return;
    buffer_drop_front(&log->bytes, spent);
    log->start += spent;
    compressed_log_trim(&log->compressed,
                        keep ? last->sent_compressed : compressed_log_end(&log->compressed));
}

/* In a crowd, or beside a player, a watcher's picture costs nothing but its write. */
static Time time_between_writes(const Feed *feed)
{
    int extra_ticks = min_int(feed->shared->readers / SERVER_READERS_PER_TICK,
                              feed->readers / ROOM_READERS_PER_TICK);
    int ticks = extra_ticks ? min_int(1 + extra_ticks, MAX_WAIT_TICKS) : 0;
    Time wait = ticks * SECOND / max_int(feed->hz, SLOWEST_HZ);
    int rate = load_picture_rate(&feed->shared->load, AUDIENCE_WATCHERS);
    return rate == ANY_RATE ? wait : max_time(wait, SECOND / rate);
}

static Reader *longest_waiting(const Feed *feed)
{
    Reader *longest = NULL;
    FOR_EACH_WATCHED (view, feed) {
        Reader *reader = first_unserved(&feed->logs[view], &feed->logs[view].crowd);
        if (reader && (!longest || reader->served_at < longest->served_at))
            longest = reader;
    }
    return longest;
}

/* Serves the crowd in turn. Each reader is due a fixed time after its last write, so the writes
 * spread themselves over the ticks. */
static void sweep(Feed *feed, Time wait)
{
    Task *task = &feed->sweep;
    Agenda *agenda = feed->shared->agenda;
    Reader *next = longest_waiting(feed);
    for (int writes = 0; next && next->served_at + wait <= agenda->now; writes++) {
        if (writes == WRITES_PER_SLICE) {
            agenda_soon(agenda, task);
            return;
        }
        /* The one after is fetched while the kernel works. */
        if (next->link.next)
            prefetch(reader_of(next->link.next), sizeof *next);
        serve_reader(next);
        next = longest_waiting(feed);
    }
    if (next)
        agenda_at(agenda, task, next->served_at + wait + SHORTEST_REST);
}

static void on_sweep(Task *task)
{
    Feed *feed = CONTAINER_OF(task, Feed, sweep);
    Feeds *shared = feed->shared;
    load_update(&shared->load, shared->agenda->now);
    Time wait = time_between_writes(feed);
    sweep(feed, wait);
    if (!feed->in_flight)
        return;
    Time cost = agenda_time_spent(shared->agenda);
    load_note_pictures(&shared->load, cost, AUDIENCE_WATCHERS,
                       wait ? (int)(SECOND / wait) : SLOWEST_HZ);
    load_add(&shared->load, shared->agenda->now, cost);
}

static void deliver(Feed *feed)
{
    FOR_EACH_WATCHED (view, feed) {
        ViewLog *log = &feed->logs[view];
        for (Reader *reader; (reader = first_unserved(log, &log->prompt));)
            serve_reader(reader);
        trim_log(log);
    }
    if (longest_waiting(feed) && !agenda_holds(feed->shared->agenda, &feed->sweep))
        agenda_soon(feed->shared->agenda, &feed->sweep);
}

static void log_frame(Feed *feed, View view, const Frame *base, const Frame *next)
{
    ViewLog *log = &feed->logs[view];
    size_t before = log->bytes.size;
    if (!frame_encode(&log->bytes, base, next, view, log->seq + 1))
        return;
    log->seq++;
    compressed_log_add_frame(&log->compressed, log->bytes.bytes + before, log->bytes.size - before,
                             log->start + (int64_t)before, feed->shared->agenda->now);
    if (log->full.bytes)
        buffer_free(&log->full);
}

/* Paints what the present readers need and what `also` does, and logs the change. */
static void repaint(Feed *feed, bool also_screen, bool also_state)
{
    FOR_EACH_WATCHED (view, feed) {
        also_screen |= view != VIEW_STATE;
        also_state |= view_has_state(view);
    }
    Frame *next = &feed->shared->spare;
    const Frame *base = feed->afresh ? NULL : &feed->frame;
    feed->stale = feed->afresh = false;
    feed->paint(feed, next, also_screen, also_state);
    FOR_EACH_WATCHED (view, feed)
        log_frame(feed, view, base, next);
    feed->hz = next->info.hz;
    frame_take_over(&feed->frame, next, also_screen);
    deliver(feed);
}

static bool keeps_up(const List *readers)
{
    LIST_FOR_EACH (link, readers)
        if (!reader_of(link)->outlet->behind)
            return true;
    return false;
}

static void mark_missed(const List *readers)
{
    LIST_FOR_EACH (link, readers)
        reader_of(link)->missed = true;
}

static void take_picture(Feed *feed)
{
    FOR_EACH_WATCHED (view, feed) {
        if (keeps_up(&feed->logs[view].prompt) || keeps_up(&feed->logs[view].crowd)) {
            repaint(feed, false, false);
            return;
        }
    }
    FOR_EACH_WATCHED (view, feed) {
        mark_missed(&feed->logs[view].prompt);
        mark_missed(&feed->logs[view].crowd);
    }
    feed->shared->skipped_frames += feed->readers;
}

static Audience audience_of(const Feed *feed)
{
    return feed->prompt_readers > 0 ? AUDIENCE_PLAYERS : AUDIENCE_WATCHERS;
}

/* A picture that a crowd shares is always worth it. */
static int picture_rate(const Feed *feed)
{
    return feed->readers >= ROOM_READERS_PER_TICK
               ? ANY_RATE
               : load_picture_rate(&feed->shared->load, audience_of(feed));
}

static bool is_picture_due(const Feed *feed, int rate)
{
    return feed->credit + rate >= feed->hz;
}

/* The ticks that get one are spread evenly. */
static void take_picture_of_tick(Feed *feed, News news)
{
    Feeds *shared = feed->shared;
    int rate = picture_rate(feed);
    rate = news == NEWS_LATE_TICK ? min_int(rate, LATE_RATE) : rate;
    bool is_due = is_picture_due(feed, rate);
    if (rate < feed->hz)
        feed->credit = (feed->credit + rate) % feed->hz;
    if (!is_due) {
        shared->skipped_pictures++;
        return;
    }
    Time before = agenda_time_spent(shared->agenda);
    take_picture(feed);
    load_note_pictures(&shared->load, agenda_time_spent(shared->agenda) - before, audience_of(feed),
                       feed->hz);
}

void feed_publish(Feed *feed, News news)
{
    if (feed->tap)
        feed->tap->published(feed->tap, news);
    feed->stale = true;
    feed->in_flight = news != NEWS_ANYTHING;
    if (feed->readers > 0 && news == NEWS_ANYTHING)
        take_picture(feed);
    else if (feed->readers > 0)
        take_picture_of_tick(feed, news);
}

/* The last picture is left to the processor, which fetches a long run of memory well by itself. */
void feed_warm(const Feed *feed)
{
    if (feed->tap)
        feed->tap->warm(feed->tap);
    if (feed->readers == 0 || !is_picture_due(feed, picture_rate(feed)))
        return;
    prefetch(&feed->frame, sizeof feed->frame);
    FOR_EACH_WATCHED (view, feed) {
        prefetch(feed->logs[view].bytes.bytes, 1);
        prefetch(reader_of(feed->logs[view].prompt.first), sizeof(Reader));
    }
}

void feed_start_afresh(Feed *feed)
{
    feed->afresh = feed->stale = true;
}

void reader_flush(Reader *reader)
{
    if (!reader->feed)
        return;
    if (reader->remote) {
        if (reader->missed)
            reader->outlet->remote->follow(reader);
        reader->missed = false;
        return;
    }
    if (reader->feed->stale)
        repaint(reader->feed, false, false);
    send_news(reader);
}

void feed_broadcast(Feed *feed, const Buffer *line)
{
    if (feed->tap)
        feed->tap->broadcast(feed->tap, line);
    if (feed->readers == 0)
        return;
    for (int view = 0; view < VIEW_COUNT; view++) {
        ViewLog *log = &feed->logs[view];
        if (count_readers(log))
            buffer_add(&log->bytes, line->bytes, line->size);
        compressed_log_add_event(&log->compressed, line->bytes, line->size);
    }
    if (!feed->in_flight || feed->shared->readers < SERVER_READERS_PER_TICK)
        deliver(feed);
}

static void log_lines(ViewLog *log, const Buffer *lines, Time now)
{
    const char *line = buffer_text(lines);
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        compressed_log_add_frame(&log->compressed, line, end + 1 - line, log_end(log), now);
        buffer_add(&log->bytes, line, end + 1 - line);
    }
}

void feed_add_tiles(Feed *feed, const TileLines *news)
{
    if (feed->tap)
        feed->tap->tiles(feed->tap, news);
    for (int view = 0; view < VIEW_COUNT; view++)
        if (view_has_tiles(view) && count_readers(&feed->logs[view]))
            log_lines(&feed->logs[view], tile_lines_for(news, view), feed->shared->agenda->now);
    deliver(feed);
}

static void count_for_tiles(const Reader *reader, int change)
{
    Tiles *tiles = reader->feed->tiles;
    Agenda *agenda = reader->feed->shared->agenda;
    if (!view_has_tiles(reader->view))
        return;
    if (tiles->readers[reader->view] == 0 && tiles->work.run)
        agenda_at(agenda, &tiles->work, agenda->now);
    tiles->readers[reader->view] += change;
}

static void count_reader(const Reader *reader, int change)
{
    Feed *feed = reader->feed;
    feed->readers += change;
    feed->prompt_readers += reader->prompt * change;
    feed->shared->readers += change;
    feed->views &= ~(1U << reader->view);
    feed->views |= (unsigned)(count_readers(log_of(reader)) > 0) << reader->view;
}

static void enlist(Reader *reader)
{
    list_append(list_of(reader), &reader->link);
    count_reader(reader, 1);
    mark_served(reader);
}

/* A view that nobody has is not kept up to date. */
static void unlist(Reader *reader)
{
    ViewLog *log = log_of(reader);
    list_remove(list_of(reader), &reader->link);
    count_reader(reader, -1);
    if (count_readers(log) > 0)
        return;
    buffer_free(&log->full);
    trim_log(log);
}

static bool has_relay(const Feed *feed, const Outlet *outlet)
{
    return feed->is_stages_own && outlet->remote;
}

void reader_attach(Reader *reader, Feed *feed, Outlet *outlet, View view, bool prompt)
{
    assert(!reader->feed);
    ViewLog *log = &feed->logs[view];
    *reader = (Reader){.feed = feed,
                       .outlet = outlet,
                       .view = view,
                       .prompt = prompt,
                       .missed = true,
                       .remote = has_relay(feed, outlet) && !(prompt && outlet->relay_failed),
                       .compresses = outlet->compresses && !feed->stays_plain};
    count_for_tiles(reader, 1);
    if (reader->remote)
        return;
    if (count_readers(log) == 0 || feed->stale)
        repaint(feed, view != VIEW_STATE, view_has_state(view));
    if (reader->compresses)
        compressed_log_add_reader(&log->compressed);
    enlist(reader);
}

void reader_detach(Reader *reader)
{
    if (!reader->feed)
        return;
    count_for_tiles(reader, -1);
    if (!reader->remote) {
        unlist(reader);
        if (reader->compresses)
            compressed_log_remove_reader(&log_of(reader)->compressed);
    } else if (!reader->missed) {
        reader->outlet->remote->unfollow(reader);
    }
    reader->feed = NULL;
}

/* A relay treats those who steer differently, so it begins again with them. */
static void hand_over(Reader *reader, bool prompt)
{
    Reader before = *reader;
    reader_detach(reader);
    reader_attach(reader, before.feed, before.outlet, before.view, prompt);
    if (!before.missed)
        reader_flush(reader);
}

void reader_set_prompt(Reader *reader, bool prompt)
{
    if (!reader->feed || reader->prompt == prompt)
        return;
    if (!reader->remote && reader->sent < log_end(log_of(reader)))
        serve_reader(reader);
    if (has_relay(reader->feed, reader->outlet)) {
        hand_over(reader, prompt);
        return;
    }
    unlist(reader);
    reader->prompt = prompt;
    enlist(reader);
}

void feed_init(Feed *feed, Feeds *shared, FeedPainter *paint)
{
    /* Feeds that began together take their pictures at different ticks. */
    *feed = (Feed){.shared = shared,
                   .paint = paint,
                   .credit = (int)(shared->made++ * 7 % SLOWEST_HZ),
                   .sweep = {.run = on_sweep}};
}

void feed_free(Feed *feed)
{
    if (feed->tap)
        feed->tap->closed(feed->tap);
    assert(feed->readers == 0);
    agenda_cancel(feed->shared->agenda, &feed->sweep);
    frame_free(&feed->frame);
    for (int view = 0; view < VIEW_COUNT; view++) {
        buffer_free(&feed->logs[view].bytes);
        buffer_free(&feed->logs[view].full);
    }
}

void feeds_free(Feeds *feeds)
{
    frame_free(&feeds->spare);
    buffer_free(&feeds->scratch);
}
