/* What the files that draw Slasher share. */
#pragma once

#include "server/games/slasher/slasher.h"

enum { INK = 16, WHITE = 231, GREY = 244, GOLD = 178, GLINT = 214, BLUE = 33, FLASH = 45 };
enum { SHINE = 220, PURPLE = 93, ANGRY = 165, STEEL = 51, CRACKED = 67 };
enum { PRIZE_COLUMNS = 5 };

typedef struct {
    uint32_t arrows[HEADING_COUNT];
    uint32_t mark; /* beside its score, and along its trail */
    int colour, faded;
} Skin;

extern const Skin slasher_skins[SLASHER_SEATS];

typedef struct {
    const SlasherState *game;
    Canvas *canvas;
    Point origin; /* where the first cell is drawn */
    int columns;  /* to a cell */
    int beat;     /* counts at about the same rate whatever the speed, for animation */
} View;

static inline Point place_of(const View *view, Point cell)
{
    return (Point){view->origin.x + view->columns * cell.x, view->origin.y + cell.y};
}

/* Cells outside the arena are left out, and so is `right` where a cell is one column wide. */
static inline void draw_cell(const View *view, Point cell, Style style, uint32_t left,
                             uint32_t right)
{
    if (!point_within(cell, view->game->width, view->game->height))
        return;
    Point at = place_of(view, cell);
    canvas_put(view->canvas, at.x, at.y, left, style);
    if (view->columns > 1)
        canvas_put(view->canvas, at.x + 1, at.y, right, style);
}

static inline int seconds_of(const View *view, int ticks)
{
    return (ticks + view->game->speed - 1) / view->game->speed;
}

static inline bool is_coming_back(const SlasherState *game, const Hero *hero)
{
    return hero->back_in > 0 && hero->back_in < slasher_ticks_left(game);
}

/* Whether so many cells from there are on the canvas, and blank. */
bool slasher_is_blank(const Canvas *canvas, Point at, int length);
/* Draws nothing and returns false unless all of its place is on the canvas, and blank. */
bool slasher_draw_if_blank(Canvas *canvas, Point at, Style style, const char *text);

/* hints.c */

/* Where each key would send each hero. It covers nothing but sparks and trails. */
void slasher_draw_hints(const View *view);
/* Adds what they mean, in words, before the start. */
void slasher_explain_hints(const View *view);

/* status.c */

/* The least width of a canvas that has room for the scores. */
int slasher_scores_width(const SlasherState *game);
void slasher_draw_status(const View *view);
