#include "client/screens/hotspots.h"

void hotspots_add(Hotspots *hotspots, Hotspot hotspot)
{
    if (hotspots->count < MAX_HOTSPOTS)
        hotspots->all[hotspots->count++] = hotspot;
}

const Hotspot *hotspots_find(const Hotspots *hotspots, int x, int y)
{
    for (int i = hotspots->count - 1; i >= 0; i--) {
        Area area = hotspots->all[i].area;
        if (x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height)
            return &hotspots->all[i];
    }
    return NULL;
}
