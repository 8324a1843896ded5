#include "server/base/roster.h"

typedef struct Neighbours {
    Origin origin;
    List entries;
} Neighbours;

RosterEntry *roster_add(Roster *roster, RosterEntry *entry, const Origin *origin, int cap)
{
    list_append(&roster->entries, &entry->link);
    Neighbours *own = entry->neighbours =
        origin->text[0] ? map_ensure(&roster->origins, origin->text, sizeof *own) : NULL;
    if (own) {
        own->origin = *origin;
        list_append(&own->entries, &entry->in_origin);
    }
    if (own && own->entries.count > cap / ORIGIN_SHARES)
        return CONTAINER_OF(own->entries.first, RosterEntry, in_origin);
    return roster->entries.count > cap ? CONTAINER_OF(roster->entries.first, RosterEntry, link)
                                       : NULL;
}

void roster_remove(Roster *roster, RosterEntry *entry)
{
    Neighbours *own = entry->neighbours;
    list_remove(&roster->entries, &entry->link);
    if (!own)
        return;
    list_remove(&own->entries, &entry->in_origin);
    if (own->entries.count == 0)
        map_remove(&roster->origins, own->origin.text);
}

void roster_free(Roster *roster)
{
    map_clear(&roster->origins);
    roster->entries = (List){0};
}
