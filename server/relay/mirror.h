/* A relay's copy of a table: its history, and a stage for the relay's own clients. */
#pragma once

#include "server/stage/stage.h"

enum { TICKS_PER_SLICE = BLOCK_TICKS / 2 };

typedef struct {
    Feeds *feeds;
    uint32_t id;
    int ticks_per_slice; /* while it loads */
    Link in_relay;
    char room[ROOM_NAME_SIZE];
    bool loaded;     /* its history has been played through once */
    bool stale;      /* the server isn't heard, which its picture says */
    bool abandoned;  /* the server sends no more, so it lasts only as long as its followers */
    Problem failure; /* why its present run can't be shown, or "" */

    /* The records of an update whose ticks are yet to come. Each is at most a record's size. */
    Buffer next_setup, next_ghost, next_scene;
    bool has_next_ghost;

    Timeline timeline;
    Playhead end, head;
    Ghost *ghost;
    Playhead ghost_end;
    Frame scene_frame;
    Scene scene; /* points into that */
    /* These four are of the latest update. */
    int shown_tick;
    uint32_t checksum;
    bool checks_picture;
    News news;
    Buffer room_event; /* the latest, for a reader who missed it */
    Tiles tiles;
    Decompressor tile_stream;

    Stage stage;
    List followers;
    Task loading;
} Mirror;

Mirror *mirror_new(Feeds *feeds, uint32_t id, int ticks_per_slice);

void mirror_set_stale(Mirror *mirror, bool stale);
/* It frees itself, now or with its last follower. */
void mirror_abandon(Mirror *mirror);

void mirror_free_if_unused(Mirror *mirror);
void mirror_drop_ghost(Mirror *mirror);
/* The ghost's too. */
void mirror_drop_history(Mirror *mirror);
