/* A room as the journal writes it. restore.c reads it back. */
#pragma once

#include "server/hub/hub.h"
#include "server/store/journal_rows.h"

/* Its history, and with `details` also its settings and people. */
JournalUpdate *journal_update_of(Room *room, bool details);
