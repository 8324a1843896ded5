#include "tests/bench/bots.h"

#include "tests/support/require.h"
#include "tests/support/stopwatch.h"

#include <string.h>

#define UPGRADE                                                                                    \
    "GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"         \
    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"

enum { ADDED_BETWEEN_READS = 100, PATIENCE_SECONDS = 60 };

bool line_is(const char *line, const char *type)
{
    static const char start[] = "{\"type\":\"";
    size_t size = sizeof start - 1;
    return strncmp(line, start, size) == 0 && strncmp(line + size, type, strlen(type)) == 0;
}

int64_t line_number(const char *line, const char *label)
{
    const char *found = strstr(line, label);
    return found ? strtoll(found + strlen(label), NULL, 10) : -1;
}

static void hear_frame(Bot *bot, const char *line)
{
    int64_t seq = line_number(line, "\"seq\":");
    bool full = strstr(line, "\"full\":true");
    REQUIRE(full || seq == bot->seq + 1 || bot->all->compressed);
    bot->seq = seq;
    bot->all->heard.frames++;
    bot->all->heard.full_frames += full;
}

static void hear(Bot *bot, const char *line)
{
    Heard *heard = &bot->all->heard;
    if (line_is(line, "frame")) {
        hear_frame(bot, line);
    } else if (line_is(line, "beat")) {
        char answer[64];
        snprintf(answer, sizeof answer, "%s\n", line);
        bot_send(bot, answer);
    } else {
        heard->oks += line_is(line, "ok");
        heard->errors += line_is(line, "error");
    }
    if (bot->all->on_line)
        bot->all->on_line(bot, line);
}

/* Blocks that needn't be timed are skipped, or inflating for thousands would fill the bots' core.
 */
static void take_blocks(Bot *bot, const char *bytes, size_t size)
{
    enum { HEADER_BYTES = 5, INFLATING_ONE_IN = 16 };
    Buffer text = {0};
    Buffer *rest = &bot->decompressor.block;
    if ((bot - bot->all->each) % INFLATING_ONE_IN == 0) {
        REQUIRE(decompressor_feed(&bot->decompressor, bytes, size, &text));
        lines_feed(&bot->lines, text.bytes, text.size);
        buffer_free(&text);
        return;
    }
    buffer_add(rest, bytes, size);
    size_t at = 0;
    for (const uint8_t *all = (const uint8_t *)rest->bytes; at < rest->size;) {
        size_t left = rest->size - at;
        size_t block = left < HEADER_BYTES
                           ? HEADER_BYTES
                           : HEADER_BYTES + (size_t)(all[at + 1] << 8 | all[at + 2]);
        if (all[at] > 2)
            buffer_add_char(&text, (char)all[at++]);
        else if (block > left)
            break;
        else
            at += block;
    }
    buffer_drop_front(rest, at);
    lines_feed(&bot->lines, text.bytes, text.size);
    buffer_free(&text);
}

static void take_payload(Bot *bot, const char *bytes, size_t size)
{
    if (bot->all->compressed)
        take_blocks(bot, bytes, size);
    else
        lines_feed(&bot->lines, bytes, size);
}

/* No message here is longer than a frame's two-byte size allows. */
static void take_websocket(Bot *bot, const char *bytes, size_t size)
{
    enum { LONG_FRAME = 126 };
    Buffer *frames = &bot->frames;
    buffer_add(frames, bytes, size);
    const char *end = bot->upgraded ? NULL : strstr(frames->bytes, "\r\n\r\n");
    if (end)
        buffer_drop_front(frames, end + 4 - frames->bytes);
    bot->upgraded |= end != NULL;
    while (bot->upgraded && frames->size >= 4) {
        const uint8_t *head = (const uint8_t *)frames->bytes;
        size_t start = head[1] == LONG_FRAME ? 4 : 2;
        size_t length = head[1] == LONG_FRAME ? head[2] << 8 | head[3] : head[1];
        if (frames->size < start + length)
            return;
        take_payload(bot, frames->bytes + start, length);
        buffer_drop_front(frames, start + length);
    }
}

static void on_received(Stream *stream, const char *bytes, size_t size)
{
    Bot *bot = CONTAINER_OF(stream, Bot, stream);
    bot->all->now = stopwatch_wall_seconds();
    bot->all->heard.reads++;
    bot->all->heard.bytes += (int64_t)size;
    (bot->all->websocket ? take_websocket : take_payload)(bot, bytes, size);
    for (Line line; lines_next(&bot->lines, &line) == LINE_READY;)
        hear(bot, line.text);
}

static void on_closed(Stream *stream)
{
    Bot *bot = CONTAINER_OF(stream, Bot, stream);
    bot->open = false;
    bot->all->heard.closed++;
    lines_free(&bot->lines);
    buffer_free(&bot->frames);
    decompressor_free(&bot->decompressor);
}

void bot_send(Bot *bot, const char *lines)
{
    enum { FINAL_TEXT = 0x81, MASKED = 0x80 };
    Buffer wire = {0};
    for (size_t size; bot->all->websocket && *lines; lines += size + 1) {
        size = strcspn(lines, "\n");
        buffer_add(&wire, (uint8_t[]){FINAL_TEXT, (uint8_t)(MASKED | size), 0, 0, 0, 0}, 6);
        buffer_add(&wire, lines, size);
    }
    buffer_add_text(&wire, lines);
    if (bot->open)
        stream_write(&bot->stream, wire.bytes, wire.size);
    buffer_free(&wire);
}

void bots_init(Bots *bots, const Subject *subject, int capacity)
{
    *bots = (Bots){
        .subject = subject, .each = must_alloc(capacity * sizeof(Bot)), .capacity = capacity};
    uv_loop_init(&bots->loop);
}

Bot *bots_add(Bots *bots, const char *greeting)
{
    static const StreamEvents events = {.received = on_received, .closed = on_closed};
    REQUIRE(bots->count < bots->capacity);
    Bot *bot = &bots->each[bots->count++];
    *bot = (Bot){.all = bots, .lines = {.limit = 1 << 24}, .open = true};
    stream_init(&bot->stream, &bots->loop, &events);
    REQUIRE(uv_tcp_open(&bot->stream.tcp, subject_connect(bots->subject)) == 0);
    if (bots->tls)
        stream_start_tls(&bot->stream, SSL_new(bots->tls));
    else
        stream_start(&bot->stream);
    if (bots->websocket)
        stream_write(&bot->stream, UPGRADE, strlen(UPGRADE));
    bot_send(bot, greeting);
    return bot;
}

void bots_add_many(Bots *bots, int count, const char *greeting)
{
    for (int i = 1; i <= count; i++) {
        bots_add(bots, greeting);
        if (i % ADDED_BETWEEN_READS == 0)
            uv_run(&bots->loop, UV_RUN_NOWAIT);
    }
}

void bots_dismiss(Bots *bots)
{
    for (int i = 0; i < bots->count; i++) {
        /* A reset leaves no port waiting, of which the next ten thousand would run short. */
        uv_os_fd_t descriptor;
        if (uv_fileno((uv_handle_t *)&bots->each[i].stream.tcp, &descriptor) == 0)
            setsockopt(descriptor, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1},
                       sizeof(struct linger));
        stream_close(&bots->each[i].stream);
    }
    uv_run(&bots->loop, UV_RUN_DEFAULT);
    bots->count = 0;
}

void bots_free(Bots *bots)
{
    bots_dismiss(bots);
    uv_loop_close(&bots->loop);
    SSL_CTX_free(bots->tls);
    free(bots->each);
}

/* It polls and naps. If it blocked, the server would pay for waking it, as no real one does. */
void bots_run_until(Bots *bots, double wall_seconds)
{
    do {
        uv_run(&bots->loop, UV_RUN_NOWAIT);
        uv_sleep(1);
    } while (stopwatch_wall_seconds() < wall_seconds);
}

void bots_run(Bots *bots, double seconds)
{
    bots_run_until(bots, stopwatch_wall_seconds() + seconds);
}

void bots_await(Bots *bots, const int64_t *counter, int64_t goal)
{
    for (double deadline = stopwatch_wall_seconds() + PATIENCE_SECONDS; *counter < goal;) {
        REQUIRE(stopwatch_wall_seconds() < deadline);
        bots_run(bots, 0);
    }
}
