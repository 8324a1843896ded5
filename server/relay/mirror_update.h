/* Keeps a relay's copy of a room up to date. It plays the room's inputs, and shows a tick only if
 * its checksum is the server's. */
#pragma once

#include "server/relay/mirror.h"
#include "server/relay/records.h"

/* For any record about a copy but its end. */
void mirror_update(Mirror *mirror, Record *record, bool is_late);
/* Whether it is an update of a game in full flight. A relay that `is_late` draws few of those. */
bool mirror_is_tick(const Record *record);
