#include "client/link/show.h"

void show_take_tile(Show *show, const cJSON *event)
{
    int slot = frame_tile_slot(event);
    if (slot >= 0)
        frame_apply(&show->tiles[slot], event);
}

void show_take_director(Show *show, const cJSON *event)
{
    for (int slot = 0; slot < TILE_SLOTS; slot++)
        if (!frame_tile_is_listed(event, slot) || (slot != REPLAY_SLOT && show->view != VIEW_WALL))
            frame_free(&show->tiles[slot]);
    cJSON_Delete(show->director);
    show->director = cJSON_Duplicate(event, true);
}

void show_take_you(Show *show, const cJSON *event)
{
    View view =
        max_int(VIEW_SCREEN, protocol_find_word(view_names, json_text(event, "view", NULL)));
    if (!view_has_tiles(view))
        show_clear(show);
    show->view = show->asked = view;
}

void show_change_room(Show *show)
{
    frame_free(&show->tiles[REPLAY_SLOT]);
    cJSON_Delete(show->director);
    show->director = NULL;
}

void show_clear(Show *show)
{
    show_take_director(show, NULL);
    show->view = show->asked = VIEW_SCREEN;
}

const Frame *show_tile(const Show *show, int slot)
{
    return show->tiles[slot].whole ? &show->tiles[slot] : NULL;
}

int show_count_wall(const Show *show)
{
    int count = 0;
    for (int slot = FIRST_WALL_SLOT; slot < TILE_SLOTS; slot++)
        count += show_tile(show, slot) != NULL;
    return count;
}
