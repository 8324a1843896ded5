/* Some seconds of a run as a GIF, drawn in steps of under a millisecond. */
#pragma once

#include "server/history/label.h"
#include "server/history/timeline.h"

enum { USUAL_CLIP_SECONDS = 10, MAX_CLIP_SECONDS = 30, NOT_GIVEN = -1 };

/* What someone asks for. `tick` is another way to give the end. */
typedef struct {
    int from_ms, to_ms, tick;
} ClipWish;

#define LAST_SECONDS ((ClipWish){NOT_GIVEN, NOT_GIVEN, NOT_GIVEN})

typedef struct {
    int first, last; /* ticks */
} ClipRange;

/* Refuses what no run could grant. */
bool clip_check_wish(ClipWish wish, Problem *problem);
/* For a wish that has passed that. A missing end is ten seconds from the other, and with neither it
 * is the run's last ten. The timeline need not have caught up with its log. */
bool clip_find_range(const Timeline *timeline, ClipWish wish, ClipRange *range, Problem *problem);

typedef struct Clip Clip;

/* The timeline must reach the range's end, and stay as it is until the clip is freed. */
Clip *clip_new(const Timeline *timeline, const RunLabel *label, ClipRange range);
/* One picture with two lines of our own words, for where a game may not be shown. */
Clip *clip_new_card(const char *title, const char *line);
/* Does one step. Once it is true, `file` has the GIF and the clip is only to be freed. */
bool clip_advance(Clip *clip, Buffer *file);
/* It takes NULL. */
void clip_free(Clip *clip);
