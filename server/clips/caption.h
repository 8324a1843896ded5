/* The line under a clip: what it is of, and who played. */
#pragma once

#include "server/clips/mask.h"
#include "server/history/label.h"

enum { CAPTION_HEIGHT = 26, CAPTION_CODES = 160 };

/* Its characters in the order that they are drawn, from the left. */
typedef struct {
    uint32_t codes[CAPTION_CODES];
    int count, title_count;
    int drawn, x;
    int names_x; /* where the title ends, once that is drawn */
} Caption;

/* A name that the fonts can't do justice to becomes "player 2". */
void caption_init(Caption *caption, const char *title, const RunLabel *label);
/* Whether a name reads rightly on a board, where each character has a cell from left to right. */
bool caption_suits_cells(const char *name);
/* Draws a few more characters. True once there are no more, or no more fit. */
bool caption_draw(Caption *caption, Mask strip);
