#include "server/history/ghost.h"

#include <stdlib.h>

Ghost *ghost_new(Timeline *timeline, const RunLabel *label)
{
    Ghost *ghost = must_alloc(sizeof *ghost);
    *ghost = (Ghost){.holders = 1, .timeline = *timeline};
    *timeline = (Timeline){0};
    playhead_init(&ghost->head, &ghost->timeline);
    ghost->seat = max_int(0, timeline_final_outcome(&ghost->timeline).winner);
    const char *name = label_name_at(label, ghost->seat);
    bool is_known = name || label->seats[ghost->seat].autopilot || label->name_count == 0;
    snprintf(ghost->name, sizeof ghost->name, "%s",
             name       ? name
             : is_known ? "autopilot"
                        : "someone");
    return ghost;
}

Ghost *ghost_share(Ghost *ghost)
{
    if (ghost)
        ghost->holders++;
    return ghost;
}

void ghost_release(Ghost *ghost)
{
    if (!ghost || --ghost->holders > 0)
        return;
    playhead_free(&ghost->head);
    timeline_free(&ghost->timeline);
    free(ghost);
}

/* In the blank cell that is nearest its focus, so that it hides nothing. */
static void draw_marker(const Game *game, const void *state, int seat, Canvas *canvas)
{
    static const Point around[] = {{0, 0},   {0, -1}, {-1, 0}, {1, 0}, {0, 1},
                                   {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    Canvas own = {0};
    game->draw(state, &own);
    for (int i = 0; i < COUNT_OF(around); i++) {
        Point at = {own.focus[seat].x + around[i].x, own.focus[seat].y + around[i].y};
        canvas_ghost_text(canvas, at.x, at.y, "░", ' ');
        if (canvas_get(canvas, at.x, at.y).style.fg == COLOUR_GHOST)
            break;
    }
    canvas_free(&own);
}

void ghost_draw(const Game *game, const void *state, int seat, Canvas *canvas)
{
    if (game->draw_ghost)
        game->draw_ghost(state, seat, canvas);
    else
        draw_marker(game, state, seat, canvas);
}

void ghost_paint(Ghost *ghost, int tick, Frame *frame, bool screen)
{
    timeline_seek(&ghost->timeline, &ghost->head, tick);
    memcpy(frame->info.ghost, ghost->name, NAME_SIZE);
    frame->info.ghost_score = timeline_outcome(&ghost->timeline, &ghost->head).scores[ghost->seat];
    if (screen && tick <= ghost->timeline.length)
        ghost_draw(ghost->timeline.setup.game, ghost->head.state, ghost->seat, &frame->canvas);
}
