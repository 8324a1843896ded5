/* What the server sends beside a room's frames to a watcher who asks for it: the director's word, a
 * slow replay, and the wall's boards. */
#pragma once

#include "proto/frame.h"

/* A zeroed Show is ready. */
typedef struct {
    View view;       /* as the server last said */
    View asked;      /* for, since then */
    cJSON *director; /* the last such event, or NULL */
    Frame tiles[TILE_SLOTS];
} Show;

void show_take_tile(Show *show, const cJSON *event);
void show_take_director(Show *show, const cJSON *event);
void show_take_you(Show *show, const cJSON *event);
/* The wall stays, since the next room is likely to have the same. */
void show_change_room(Show *show);
void show_clear(Show *show);

/* NULL if that slot is empty. */
const Frame *show_tile(const Show *show, int slot);
int show_count_wall(const Show *show);
