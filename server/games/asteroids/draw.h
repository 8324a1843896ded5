/* What the two halves of the picture share: the outlines in draw.c, and the words in captions.c. */
#pragma once

#include "common/braille.h"
#include "server/games/asteroids/asteroids.h"

enum { ACROSS = SPACE_WIDTH / DOT, DOWN = SPACE_HEIGHT / DOT };
enum { COLUMNS = ACROSS / BRAILLE_ACROSS + 2, ROWS = DOWN / BRAILLE_DOWN + 2 };
enum { GREY = 244 };

/* A seat's mark floats ahead of its ship as a sight, which shows the heading even in ASCII. */
typedef struct {
    char mark;
    int colour;
} Skin;

extern const Skin asteroids_skins[ASTEROIDS_SEATS];

static inline Point dot_of(Point at)
{
    return (Point){at.x / DOT, at.y / DOT};
}

/* Whether to draw something that lasts for `ticks` more. It blinks in its last second. */
static inline bool asteroids_shows(int ticks)
{
    enum { BLINK_TICKS = ASTEROIDS_HZ / 6 };
    return ticks > ASTEROIDS_HZ || (ticks + BLINK_TICKS - 1) / BLINK_TICKS % 2;
}

/* The frame, with the scores, the level and the clock. */
void asteroids_draw_border(const AsteroidsState *game, Canvas *canvas);
/* Words that everything else flies over: news, the powers' time, and rivals' names. */
void asteroids_draw_backdrop(const AsteroidsState *game, const BraillePen *pen);
/* What there is to fly to: pickups and beacons. */
void asteroids_draw_prizes(const AsteroidsState *game, const BraillePen *pen);
