/* What the box on the board says in a cup. */
#pragma once

#include "server/rooms/room.h"

/* For one of its tables, or with NULL for its screen. The caller's to delete; or NULL. */
cJSON *cup_notice_of(const Room *room, const CupTable *table);
