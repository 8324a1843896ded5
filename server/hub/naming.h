/* Keeps everything that shows a name, and the disk, up to date with who people are. */
#pragma once

#include "server/hub/hub.h"

/* Their connections and rooms hear of it at once, and their stored runs with naming_save. */
void naming_rename(Hub *hub, Person *person, const char *wanted);
/* The `changed` of the hub's people: it has them written soon. */
void naming_note_change(People *people);
/* Hands the journal all who wait to be written. */
void naming_save(Hub *hub);
void naming_load(Hub *hub, Database *database);
