#include "server/stage/feed.h"

#include <assert.h>

enum {
    /* The time between a reader's writes grows by a tick for each this many readers, but only as
     * far as both the server and the room have them. So a small room never waits. */
    SERVER_READERS_PER_TICK = 400,
    ROOM_READERS_PER_TICK = 64,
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

static int64_t log_end(const ViewLog *log)
{
    return log->start + (int64_t)log->bytes.size;
}

static int feed_reader_count(const Feed *feed)
{
    int count = 0;
    for (int view = 0; view < VIEW_COUNT; view++)
        count += count_readers(&feed->logs[view]);
    return count;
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

static Time time_between_writes(const Feed *feed)
{
    int extra_ticks = min_int(feed->shared->readers / SERVER_READERS_PER_TICK,
                              feed_reader_count(feed) / ROOM_READERS_PER_TICK);
    if (extra_ticks == 0)
        return 0;
    return min_int(1 + extra_ticks, MAX_WAIT_TICKS) * SECOND /
           max_int(feed->frame.info.hz, SLOWEST_HZ);
}

static Reader *longest_waiting(const Feed *feed)
{
    Reader *longest = NULL;
    for (int view = 0; view < VIEW_COUNT; view++) {
        Reader *reader = first_unserved(&feed->logs[view], &feed->logs[view].crowd);
        if (reader && (!longest || reader->served_at < longest->served_at))
            longest = reader;
    }
    return longest;
}

/* Serves the crowd in turn. Each reader is due a fixed time after its last write, so the writes
 * spread themselves over the ticks. */
static void run_sweep(Task *task)
{
    Feed *feed = CONTAINER_OF(task, Feed, sweep);
    Agenda *agenda = feed->shared->agenda;
    Time wait = time_between_writes(feed);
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

static void deliver(Feed *feed)
{
    for (int view = 0; view < VIEW_COUNT; view++) {
        ViewLog *log = &feed->logs[view];
        for (Reader *reader; (reader = first_unserved(log, &log->prompt));)
            serve_reader(reader);
        trim_log(log);
    }
    if (longest_waiting(feed) && !agenda_holds(feed->shared->agenda, &feed->sweep))
        agenda_soon(feed->shared->agenda, &feed->sweep);
}

/* Paints what the present readers need and what `also` does, and logs the change. */
static void repaint(Feed *feed, bool also_screen, bool also_state)
{
    ViewLog *logs = feed->logs;
    for (int view = 0; view < VIEW_COUNT; view++) {
        also_screen |= view != VIEW_STATE && count_readers(&logs[view]);
        also_state |= view_has_state(view) && count_readers(&logs[view]);
    }
    Frame next = feed->shared->spare;
    next.info = (FrameInfo){0};
    const Frame *base = feed->afresh ? NULL : &feed->frame;
    feed->stale = feed->afresh = false;
    feed->paint(feed, &next, also_screen, also_state);
    for (int view = 0; view < VIEW_COUNT; view++) {
        ViewLog *log = &logs[view];
        bool watched = count_readers(log);
        size_t before = log->bytes.size;
        bool changed = watched && frame_encode(&log->bytes, base, &next, view, log->seq + 1);
        log->seq += changed;
        if (changed)
            compressed_log_add_frame(&log->compressed, log->bytes.bytes + before,
                                     log->bytes.size - before, log->start + (int64_t)before,
                                     feed->shared->agenda->now);
        if (changed || !watched)
            buffer_free(&log->full);
    }
    cJSON_Delete(feed->frame.state);
    cJSON_Delete(feed->frame.notice);
    cJSON_Delete(feed->frame.words);
    feed->frame.state = feed->frame.notice = feed->frame.words = NULL;
    feed->shared->spare = feed->frame;
    feed->frame = next;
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

void feed_publish(Feed *feed)
{
    if (feed->tap)
        feed->tap->published(feed->tap);
    for (int view = 0; view < VIEW_COUNT; view++) {
        if (keeps_up(&feed->logs[view].prompt) || keeps_up(&feed->logs[view].crowd)) {
            repaint(feed, false, false);
            return;
        }
    }
    for (int view = 0; view < VIEW_COUNT; view++) {
        mark_missed(&feed->logs[view].prompt);
        mark_missed(&feed->logs[view].crowd);
    }
    feed->shared->skipped_frames += feed_reader_count(feed);
    feed->stale = true;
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
            reader->outlet->follow(reader->outlet, reader->feed, reader->view);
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
    for (int view = 0; view < VIEW_COUNT; view++) {
        ViewLog *log = &feed->logs[view];
        if (count_readers(log))
            buffer_add(&log->bytes, line->bytes, line->size);
        compressed_log_add_event(&log->compressed, line->bytes, line->size);
    }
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

static bool has_relay(const Feed *feed, const Outlet *outlet)
{
    return feed->is_stages_own && outlet->follow;
}

/* Whoever steers is drawn for here, even behind a relay. */
void reader_attach(Reader *reader, Feed *feed, Outlet *outlet, View view, bool prompt)
{
    assert(!reader->feed);
    ViewLog *log = &feed->logs[view];
    *reader = (Reader){.feed = feed,
                       .outlet = outlet,
                       .view = view,
                       .prompt = prompt,
                       .missed = true,
                       .remote = has_relay(feed, outlet) && !prompt,
                       .compresses = outlet->compresses && !feed->stays_plain};
    count_for_tiles(reader, 1);
    if (reader->remote)
        return;
    if (count_readers(log) == 0 || feed->stale)
        repaint(feed, view != VIEW_STATE, view_has_state(view));
    if (reader->compresses)
        compressed_log_add_reader(&log->compressed);
    feed->shared->readers++;
    list_append(list_of(reader), &reader->link);
    mark_served(reader);
}

void reader_detach(Reader *reader)
{
    if (!reader->feed)
        return;
    count_for_tiles(reader, -1);
    if (!reader->remote) {
        list_remove(list_of(reader), &reader->link);
        reader->feed->shared->readers--;
        if (reader->compresses)
            compressed_log_remove_reader(&log_of(reader)->compressed);
    } else if (!reader->missed) {
        reader->outlet->follow(reader->outlet, NULL, reader->view);
    }
    reader->feed = NULL;
}

/* From the relay's drawing to ours, or back. */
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
    list_remove(list_of(reader), &reader->link);
    reader->prompt = prompt;
    list_append(list_of(reader), &reader->link);
    mark_served(reader);
}

void feed_init(Feed *feed, Feeds *shared, FeedPainter *paint)
{
    *feed = (Feed){.shared = shared, .paint = paint, .sweep = {.run = run_sweep}};
}

void feed_free(Feed *feed)
{
    if (feed->tap)
        feed->tap->closed(feed->tap);
    assert(feed_reader_count(feed) == 0);
    agenda_cancel(feed->shared->agenda, &feed->sweep);
    frame_free(&feed->frame);
    for (int view = 0; view < VIEW_COUNT; view++) {
        buffer_free(&feed->logs[view].bytes);
        buffer_free(&feed->logs[view].full);
    }
}
