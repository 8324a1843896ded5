/* One moving picture and everyone who is looking at it.
 *
 * Each change is encoded once per view and appended to that view's log. A reader is only a place
 * in the log, so sending it everything new is one write, however many frames that is. That is how
 * a crowd gets cheap: the larger it is, the longer its readers wait between writes. */
#pragma once

#include "proto/frame.h"
#include "server/base/load.h"
#include "server/stage/compressed_log.h"
#include "server/stage/tiles.h"

typedef struct Feed Feed;
typedef struct Reader Reader;
struct Forecast;

/* The time between a reader's writes grows by a tick for each this many readers, but only as far as
 * both the server and the room have them. So a small room never waits. */
enum { SERVER_READERS_PER_TICK = 400, ROOM_READERS_PER_TICK = 64 };

/* What is being published. A tick is followed by another, so a full core may skip its picture. */
typedef enum { NEWS_ANYTHING, NEWS_TICK, NEWS_LATE_TICK } News;

/* How to have a relay draw a stage's own feed for one of its clients. */
typedef struct {
    void (*follow)(const Reader *reader);
    void (*unfollow)(const Reader *reader);
    /* To show them the game played on by these inputs; or with NULL, as it is. */
    void (*foresee)(const Reader *reader, const struct Forecast *forecast);
} Remote;

/* Where a reader's bytes go. Writing never calls back into a feed or a room. */
typedef struct Outlet {
    void (*write)(struct Outlet *outlet, const char *bytes, size_t size);
    const Remote *remote; /* NULL unless they are behind a relay */
    bool relay_failed;    /* it couldn't draw their game, so while they steer it isn't asked to */
    bool compresses;
    bool behind; /* the reader isn't keeping up, so frames are skipped for it */
} Outlet;

struct Reader {
    Feed *feed; /* NULL while detached */
    Outlet *outlet;
    Link link;
    View view;
    bool prompt; /* never made to wait, whatever the crowd */
    bool missed; /* something was skipped: the next frame must be a full one */
    bool remote; /* a relay draws for it, so it is in no list and is never written to */
    bool compresses, in_stream;    /* it reads the compressed log; and has begun to */
    int64_t sent, sent_compressed; /* how far into the logs it has been served */
    int64_t seq;
    Time served_at;
};

/* All of a feed's readers that have one view. */
typedef struct {
    List prompt;
    List crowd; /* the longest unserved first */
    Buffer bytes;
    int64_t start; /* bytes trimmed from its front so far */
    CompressedLog compressed;
    int64_t seq;
    Buffer full; /* the present as a full frame; empty until somebody needs it */
} ViewLog;

/* What all feeds share. */
typedef struct {
    Agenda *agenda;
    Frame spare;    /* to paint the next frame on */
    Buffer scratch; /* for a tap, which leaves it empty */
    Load load;
    int readers;
    unsigned made;
    int64_t frames, skipped_frames, skipped_pictures;
} Feeds;

/* Fills in `info`, and the canvas and the state if they are asked for. */
typedef void FeedPainter(Feed *feed, Frame *frame, bool screen, bool state);

/* Hears all that a feed is given, whether or not it has readers. */
typedef struct FeedTap {
    void (*published)(struct FeedTap *tap, News news);
    void (*broadcast)(struct FeedTap *tap, const Buffer *line);
    void (*tiles)(struct FeedTap *tap, const TileLines *news);
    void (*closed)(struct FeedTap *tap);
    void (*warm)(const struct FeedTap *tap); /* as feed_warm */
} FeedTap;

struct Feed {
    Feeds *shared;
    FeedPainter *paint;
    int readers, prompt_readers; /* but for remote ones */
    unsigned views;              /* a bit for each that has any of those */
    int hz;                      /* of its last picture */
    int credit;                  /* towards its next picture, while not every tick has one */
    bool stale;                  /* the present has changed since its last picture */
    bool in_flight;              /* another tick is about to be published */
    bool afresh;                 /* the next frame is a full one */
    bool is_stages_own;          /* so a relay can draw it */
    bool stays_plain; /* there can be too many of its kind for each to have a compressor */
    FeedTap *tap;     /* or NULL */
    Tiles *tiles;     /* its room's, for the views that have them */
    ViewLog logs[VIEW_COUNT];
    Frame frame; /* the last one published */
    Task sweep;
};

void feeds_free(Feeds *feeds);

void feed_init(Feed *feed, Feeds *shared, FeedPainter *paint);
/* Its readers must be gone. */
void feed_free(Feed *feed);

/* Fetches into the cache what publishing will touch. */
void feed_warm(const Feed *feed);
/* Paints the present and sends what changed. It paints nothing while no reader keeps up. */
void feed_publish(Feed *feed, News news);
/* The next frame has nothing to do with the last, so it is sent whole. */
void feed_start_afresh(Feed *feed);
/* Sends a line to every reader that is keeping up, in order with the frames. Among thousands of
 * readers, it shares the next frame's write if that is about to come. */
void feed_broadcast(Feed *feed, const Buffer *line);
/* The same for what its tiles have changed by. */
void feed_add_tiles(Feed *feed, const TileLines *news);

/* The reader's first frame, a full one, comes with the next reader_flush. */
void reader_attach(Reader *reader, Feed *feed, Outlet *outlet, View view, bool prompt);
/* These three do nothing to a detached reader. */
void reader_detach(Reader *reader);
void reader_set_prompt(Reader *reader, bool prompt);
/* Brings the reader up to date now, even if it is behind. */
void reader_flush(Reader *reader);
