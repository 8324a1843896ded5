/* A history being looked at: a table's, or a relay's copy of it. Its viewers share one feed of the
 * tick that it shows, unless they look at another in private. */
#pragma once

#include "server/stage/feed.h"
#include "server/stage/scene.h"
#include "server/stage/speed.h"

typedef struct Stage Stage;
typedef struct Viewer Viewer;

struct Stage {
    const Timeline *timeline;
    const Playhead *head;
    Scene (*scene)(const Stage *stage);
    int edition;             /* goes up when the history is replaced by another */
    List reviews, forecasts; /* Asides */
    int viewers;             /* that are attached */
    int relayed_reviews;
    Feed feed;
    Task reviews_due;
};

/* How a review moves by itself. A zeroed Motion stands still. */
typedef struct {
    int speed;
    int from_tick;
    Time from_time;
    int again_to;    /* in an instant replay: the tick at which it was asked for; or 0 */
    int speed_after; /* that tick */
    bool rejoins;    /* it began in the present, and ends there */
} Motion;

enum { MAX_LEAD_TICKS = 32 };

typedef SeatInput TickInputs[MAX_SEATS];

/* What each seat is expected to press in the ticks to come. */
typedef struct Forecast {
    int ticks;
    TickInputs inputs[MAX_LEAD_TICKS];
} Forecast;

/* One viewer's own playhead and feed. */
typedef struct {
    Viewer *viewer;
    Link link;
    Playhead head;
    Feed feed;
    Forecast forecast; /* a review has none, and only a review has the rest */
    Task refresh;
    Motion motion;
    Task step;
    Timeline kept; /* a cup's try that has given way to the next; or it has no game */
} Aside;

/* Its owner sets the first three fields. */
struct Viewer {
    /* Their review has ended, and a full frame of the present waits to be flushed. */
    void (*returned)(Viewer *viewer);
    Outlet *outlet; /* NULL without a connection */
    View view;

    Stage *stage; /* or NULL */
    Stage *home;  /* where they go when their review ends, if that is elsewhere; or NULL */
    Reader reader;
    bool prompt;     /* as a Reader's */
    Aside *review;   /* while they look at the past */
    Aside *forecast; /* while they are shown the game ahead of time */
    int relayed;     /* while a relay does the review's work: its tick, plus one */
};

void stage_init(Stage *stage, Feeds *feeds, const Timeline *timeline, const Playhead *head,
                Scene (*scene)(const Stage *stage));
/* Its viewers must be gone. */
void stage_free(Stage *stage);
/* Sends what has changed. Reviewers see the history grow a few times a second. */
void stage_publish(Stage *stage, News news);
/* The same, forecasts included, for a change of scene that no new forecast will follow. */
void stage_repaint(Stage *stage);
/* Sends every viewer a line, in order with their frames. */
void stage_broadcast(Stage *stage, const Buffer *line);
void stage_add_tiles(Stage *stage, const TileLines *news);
/* The history after that tick is gone, so whoever is there returns to the present. Only at a cup's
 * table do they keep the try that they are looking at. */
void stage_cut(Stage *stage, int tick);
/* It has another history now, and the next frame is a full one. Cut the old one first. */
void stage_start_afresh(Stage *stage);

/* Begins to read whichever feed is theirs, from a full frame that waits for a flush. */
void viewer_attach(Viewer *viewer, Stage *stage);
/* Stops reading, and ends any review. They stay at their stage until they are attached again. */
void viewer_detach(Viewer *viewer);
/* Goes over to another stage, whose first frame waits for a flush: events are skipped until then.
 * They must have no forecast. */
void viewer_move(Viewer *viewer, Stage *stage);
/* Sends what they are owed, unless they are behind. */
void viewer_flush(Viewer *viewer);
void viewer_set_prompt(Viewer *viewer, bool prompt);

bool viewer_is_reviewing(const Viewer *viewer);
/* The history that they look at, and where. */
const Timeline *viewer_timeline(const Viewer *viewer);
int viewer_tick(const Viewer *viewer);
/* Shows them that tick in private; or the present again, if they aren't there. */
void viewer_seek(Viewer *viewer, int tick);
/* For playback.h: their review, begun if need be; and once its playhead has moved, its picture. */
Aside *viewer_open_review(Viewer *viewer);
void viewer_show_review(Viewer *viewer);
void viewer_return(Viewer *viewer);
/* Moves them to that stage for the time of one review, which must begin at once. */
void viewer_visit(Viewer *viewer, Stage *stage);
/* Their relay shows them that tick; or with -1, the present. */
void viewer_note_relayed(Viewer *viewer, int tick);

/* Shows them the game played on by those inputs, or has their relay do so. It stops short of an
 * ending, so that none is shown and taken back. */
void viewer_foresee(Viewer *viewer, const TickInputs inputs[], int ticks, News news);
/* Moves a forecast's playhead to where its inputs lead, and returns that. */
const Playhead *forecast_play(Aside *aside);
/* It does nothing if they have none. */
void viewer_end_forecast(Viewer *viewer);
