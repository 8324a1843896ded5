/* Which pictures the terminal has really shown. We ask it a question after each, and its answer
 * comes in order with the keys. That tells us what was on screen when a key was pressed, even over
 * ssh, and when a slow terminal must be spared a picture. Times are milliseconds from the caller.
 * A zeroed Receipts is ready. */
#pragma once

#include "common/base.h"

enum { MAX_RECEIPTS_OWED = 32 };

typedef struct {
    struct {
        uint64_t asked_at;
        int label;
    } owed[MAX_RECEIPTS_OWED]; /* oldest first */
    int count;
    int answers;    /* counted only at first; 0 for a terminal that doesn't answer */
    int fastest_ms; /* of those first ones, which is the way there and back */
    int last_ms;
    int shown; /* the label of the picture on screen */
} Receipts;

/* Whether a picture would be shown at once, and not wait behind others. */
bool receipts_allow_picture(Receipts *receipts, uint64_t now);
/* A picture has been sent. Returns whether to ask for its receipt. */
bool receipts_note_picture(Receipts *receipts, int label, uint64_t now);
void receipts_note_answer(Receipts *receipts, uint64_t now);
