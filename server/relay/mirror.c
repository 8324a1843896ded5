#include "server/relay/mirror.h"

#include <stdlib.h>

/* The banner is in the picture itself, so that every client shows it. */
static Scene scene_of(const Stage *stage)
{
    const Mirror *mirror = CONTAINER_OF(stage, Mirror, stage);
    Scene scene = mirror->scene;
    scene.ghost = mirror->ghost;
    scene.banner = mirror->stale ? " NO SIGNAL: waiting for the server " : NULL;
    return scene;
}

void mirror_drop_ghost(Mirror *mirror)
{
    ghost_release(mirror->ghost);
    playhead_free(&mirror->ghost_end);
    mirror->ghost = NULL;
}

void mirror_drop_history(Mirror *mirror)
{
    mirror_drop_ghost(mirror);
    playhead_free(&mirror->end);
    playhead_free(&mirror->head);
    timeline_free(&mirror->timeline);
}

void mirror_free_if_unused(Mirror *mirror)
{
    if (!mirror->abandoned || mirror->followers.count > 0)
        return;
    agenda_cancel(mirror->feeds->agenda, &mirror->loading);
    stage_free(&mirror->stage);
    mirror_drop_history(mirror);
    frame_free(&mirror->scene_frame);
    buffer_free(&mirror->room_event);
    tiles_clear(&mirror->tiles);
    decompressor_free(&mirror->tile_stream);
    buffer_free(&mirror->next_setup);
    buffer_free(&mirror->next_ghost);
    buffer_free(&mirror->next_scene);
    free(mirror);
}

void mirror_set_stale(Mirror *mirror, bool stale)
{
    bool changed = mirror->stale != stale;
    mirror->stale = stale;
    if (changed && mirror->loaded)
        stage_repaint(&mirror->stage);
}

void mirror_abandon(Mirror *mirror)
{
    mirror->abandoned = true;
    mirror_free_if_unused(mirror);
}

Mirror *mirror_new(Feeds *feeds, uint32_t id, int ticks_per_slice)
{
    Mirror *mirror = must_alloc(sizeof *mirror);
    *mirror = (Mirror){.feeds = feeds, .id = id, .ticks_per_slice = ticks_per_slice};
    stage_init(&mirror->stage, feeds, &mirror->timeline, &mirror->head, scene_of);
    mirror->stage.feed.tiles = &mirror->tiles;
    return mirror;
}
