/* What a watcher of the show gets beside a room's frames: the director's word, a slow replay, and
 * the wall's small boards. Each change is encoded once for a room, and travels in the logs of its
 * feeds, so it costs a crowd no writes of its own. */
#pragma once

#include "proto/frame.h"
#include "server/base/agenda.h"

/* Lines for the two views that have tiles. */
typedef struct {
    Buffer show, wall;
} TileLines;

/* A zeroed one is ready. */
typedef struct {
    Task work;               /* if it has a `run`, it is due at once when a view gains a reader */
    int readers[VIEW_COUNT]; /* on all of the room's feeds, and behind relays */
    Frame *frames[TILE_SLOTS];
    Buffer director;  /* its last line */
    TileLines whole;  /* for a newcomer; empty until somebody needs it */
    TileLines packed; /* the same, compressed */
} Tiles;

static inline const Buffer *tile_lines_for(const TileLines *lines, View view)
{
    return view == VIEW_WALL ? &lines->wall : &lines->show;
}

void tile_lines_free(TileLines *lines);

/* Takes over the frame, and adds what has changed to `news`. */
void tiles_put(Tiles *tiles, int slot, Frame *frame, TileLines *news);
void tiles_drop(Tiles *tiles, int slot);
/* Call it after those two. It takes over a `director` event, adds the slots that are in use, and
 * adds that to `news` unless it is the same as the last. */
void tiles_direct(Tiles *tiles, cJSON *event, TileLines *news);
/* For a relay's copy: takes in lines that the server's own made, and adds them to `news`. */
void tiles_apply(Tiles *tiles, const Buffer *lines, TileLines *news);

/* All that a reader with that view needs in order to follow the news from now on. */
const Buffer *tiles_whole(Tiles *tiles, View view);
/* The same as a compressed stream of its own. */
const Buffer *tiles_whole_packed(Tiles *tiles, View view);
/* Frees all but the task and the count of readers. */
void tiles_clear(Tiles *tiles);
