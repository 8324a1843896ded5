/* Keeps the disk within a second of every live room, so that restore.h can bring them back.
 *
 * A change only puts its room on a list. Now and then the list becomes one batch of pages, with one
 * batch under way at a time. So a disk that is slow or full costs no more memory the longer it is.
 */
#pragma once

#include "server/store/journal_rows.h"

typedef struct Hub Hub;
typedef struct Room Room;
typedef struct Batch Batch;

/* What the disk has of one room. */
typedef struct {
    int64_t id; /* 0 until it has anything */
    Link in_stale;
    int length; /* of the history that still holds */
    int entries;
    int dropped; /* ticks in those entries that no longer hold */
    bool people_stale, setup_stale;
} JournalPosition;

typedef struct {
    bool open;
    List stale;  /* Rooms */
    List closed; /* Pages */
    Batch *batch;
    Task gathering, written, retry;
    Time next_batch;
    Problem trouble; /* empty unless the last try failed */
    int64_t last_id;
    int64_t live_entries, dead_entries;
} Journal;

/* Until it is opened, and once it is closed, it takes no notice of anything. */
void journal_open(Hub *hub);
/* Hands the store all that is left. */
void journal_close(Hub *hub);
/* Why the disk is behind, or NULL if it isn't. */
const char *journal_trouble(const Hub *hub);

/* `what` is as a RoomListener gets it. */
void journal_note_change(Room *room, unsigned what);
void journal_note_closed(Room *room);
