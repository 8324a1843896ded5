/* The order of the entries in a table that has a cap, and which of them to forget. An address that
 * has more than its share loses its own oldest, so that a flood from there flushes out nobody else.
 * Start with a salt in `origins`. */
#pragma once

#include "server/base/list.h"
#include "server/base/map.h"
#include "server/base/origin.h"

/* Embed it in the table's record. */
typedef struct {
    Link link, in_origin;
    struct Neighbours *neighbours; /* NULL for this machine, or if the address isn't known */
} RosterEntry;

typedef struct {
    List entries; /* the oldest first */
    Map origins;
} Roster;

/* Returns the entry that has to go to keep within the cap, or NULL. The caller removes it. */
RosterEntry *roster_add(Roster *roster, RosterEntry *entry, const Origin *origin, int cap);
void roster_remove(Roster *roster, RosterEntry *entry);
/* Frees what the roster holds, and leaves the records alone. */
void roster_free(Roster *roster);
