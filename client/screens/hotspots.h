/* What a click would do where. Screens add these as they draw, so the mouse can't disagree with the
 * picture. A zeroed Hotspots is empty and ready. */
#pragma once

#include "client/terminal/surface.h"

enum { MAX_HOTSPOTS = 128 };

typedef struct Screen Screen;

typedef struct {
    Area area;
    void (*click)(Screen *screen, int value); /* NULL to shield what lies beneath */
    int value;
} Hotspot;

typedef struct {
    Hotspot all[MAX_HOTSPOTS];
    int count;
} Hotspots;

void hotspots_add(Hotspots *hotspots, Hotspot hotspot);
/* The last one added that covers this cell, or NULL. */
const Hotspot *hotspots_find(const Hotspots *hotspots, int x, int y);
