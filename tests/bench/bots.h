/* Thousands of cheap connections on one loop. They answer beats and count what they hear. */
#pragma once

#include "common/lines.h"
#include "common/stream.h"
#include "proto/compression.h"
#include "tests/bench/subject.h"

#define HELLO "{\"type\":\"hello\",\"protocol\":1}\n"
/* As the real client says it, without TLS and with. */
#define HELLO_WITH_BEATS "{\"type\":\"hello\",\"protocol\":1,\"beats\":true}\n"

#define HELLO_COMPRESSED "{\"type\":\"hello\",\"protocol\":1,\"beats\":true,\"compress\":true}\n"

typedef struct Bots Bots;

typedef struct {
    Stream stream;
    Bots *all;
    LineReader lines;
    Buffer frames; /* of a WebSocket, as much as has come */
    bool upgraded;
    Decompressor decompressor;
    int64_t seq;
    int unanswered; /* for a benchmark's own use */
    bool open;
} Bot;

/* Zero it to begin a measurement. */
typedef struct {
    int64_t reads, bytes, frames;
    int64_t full_frames; /* each is an entry, or makes up for skipped frames */
    int64_t oks, errors, closed;
} Heard;

struct Bots {
    uv_loop_t loop;
    const Subject *subject;
    Bot *each;
    int count, capacity;
    SSL_CTX *tls;    /* set it for bots that are to use TLS */
    bool websocket;  /* likewise */
    bool compressed; /* for those who greet with HELLO_COMPRESSED */
    Heard heard;
    void (*on_line)(Bot *bot, const char *line); /* may be NULL */
    double now;                                  /* when the present line was read */
};

void bots_init(Bots *bots, const Subject *subject, int capacity);
void bots_free(Bots *bots);
Bot *bots_add(Bots *bots, const char *greeting);
/* Adds this many, reading now and then meanwhile. */
void bots_add_many(Bots *bots, int count, const char *greeting);
/* Closes them all, and makes their places free again. */
void bots_dismiss(Bots *bots);
void bot_send(Bot *bot, const char *lines);

void bots_run_until(Bots *bots, double wall_seconds);
void bots_run(Bots *bots, double seconds);
/* Runs until `*counter` reaches `goal`, and aborts if that takes a minute. */
void bots_await(Bots *bots, const int64_t *counter, int64_t goal);

/* These read a server's line far faster than parsing it would. */
bool line_is(const char *line, const char *type);
/* The number after the first `label`, such as "\"tick\":", or -1. */
int64_t line_number(const char *line, const char *label);
