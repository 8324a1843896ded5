#include "server/stage/tiles.h"

#include "proto/compression.h"

#include <stdlib.h>

void tile_lines_free(TileLines *lines)
{
    buffer_free(&lines->show);
    buffer_free(&lines->wall);
}

static void forget_whole(Tiles *tiles)
{
    tile_lines_free(&tiles->whole);
    tile_lines_free(&tiles->packed);
}

static void add_line(TileLines *lines, bool is_walls_alone, const char *line, size_t size)
{
    buffer_add(&lines->wall, line, size);
    if (!is_walls_alone)
        buffer_add(&lines->show, line, size);
}

static bool add_tile(TileLines *lines, int slot, const Frame *base, const Frame *next)
{
    Buffer line = {0};
    bool differs = frame_encode_tile(&line, slot, base, next);
    if (differs)
        add_line(lines, slot != REPLAY_SLOT, line.bytes, line.size);
    buffer_free(&line);
    return differs;
}

void tiles_drop(Tiles *tiles, int slot)
{
    if (!tiles->frames[slot])
        return;
    frame_free(tiles->frames[slot]);
    free(tiles->frames[slot]);
    tiles->frames[slot] = NULL;
    forget_whole(tiles);
}

void tiles_put(Tiles *tiles, int slot, Frame *frame, TileLines *news)
{
    const Frame *base = tiles->frames[slot];
    frame->seq = base ? base->seq + 1 : 0;
    if (!add_tile(news, slot, base, frame)) {
        frame_free(frame);
        return;
    }
    tiles_drop(tiles, slot);
    tiles->frames[slot] = must_copy(frame, sizeof *frame);
    forget_whole(tiles);
}

static void take_director(Tiles *tiles, const char *line, size_t size, TileLines *news)
{
    buffer_set(&tiles->director, line, size);
    add_line(news, false, line, size);
    forget_whole(tiles);
}

void tiles_direct(Tiles *tiles, cJSON *event, TileLines *news)
{
    cJSON *slots = cJSON_AddArrayToObject(event, "tiles");
    for (int slot = 0; slot < TILE_SLOTS; slot++)
        if (tiles->frames[slot])
            cJSON_AddItemToArray(slots, json_new_int(slot));
    Buffer line = {0};
    json_finish_line(&line, event);
    if (strcmp(line.bytes, buffer_text(&tiles->director)) != 0)
        take_director(tiles, line.bytes, line.size, news);
    buffer_free(&line);
}

static void apply_line(Tiles *tiles, const char *line, size_t size, TileLines *news)
{
    cJSON *message = json_parse(line, size, MAX_JSON_DEPTH, &(JsonError){0});
    int slot = frame_tile_slot(message);
    if (slot >= 0) {
        if (!tiles->frames[slot])
            tiles->frames[slot] = must_alloc(sizeof(Frame));
        frame_apply(tiles->frames[slot], message);
        add_line(news, slot != REPLAY_SLOT, line, size);
        forget_whole(tiles);
    } else if (message) {
        for (slot = 0; slot < TILE_SLOTS; slot++)
            if (!frame_tile_is_listed(message, slot))
                tiles_drop(tiles, slot);
        take_director(tiles, line, size, news);
    }
    cJSON_Delete(message);
}

void tiles_apply(Tiles *tiles, const Buffer *lines, TileLines *news)
{
    const char *line = buffer_text(lines);
    for (const char *end; (end = strchr(line, '\n')); line = end + 1)
        apply_line(tiles, line, end + 1 - line, news);
}

const Buffer *tiles_whole(Tiles *tiles, View view)
{
    if (tiles->whole.wall.size == 0 && tiles->director.size > 0) {
        for (int slot = 0; slot < TILE_SLOTS; slot++)
            if (tiles->frames[slot] && tiles->frames[slot]->canvas.cells)
                add_tile(&tiles->whole, slot, NULL, tiles->frames[slot]);
        add_line(&tiles->whole, false, tiles->director.bytes, tiles->director.size);
    }
    return tile_lines_for(&tiles->whole, view);
}

const Buffer *tiles_whole_packed(Tiles *tiles, View view)
{
    Buffer *packed = view == VIEW_WALL ? &tiles->packed.wall : &tiles->packed.show;
    Compressor *compressor = NULL;
    if (packed->size == 0)
        compressor_add_lines(&compressor, tiles_whole(tiles, view), packed);
    compressor_free(compressor);
    return packed;
}

void tiles_clear(Tiles *tiles)
{
    for (int slot = 0; slot < TILE_SLOTS; slot++)
        tiles_drop(tiles, slot);
    buffer_free(&tiles->director);
    forget_whole(tiles);
}
