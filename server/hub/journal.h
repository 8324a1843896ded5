/* Keeps the disk within a second of every live room, so that restore.h can bring them back.
 *
 * A change only puts its room on a list. Now and then one batch takes all of those rooms as they
 * stand at that moment, the rooms that have closed, and the runs that wait to be stored, and writes
 * them in one transaction. So whatever replaces something reaches the disk with it. One batch is
 * under way at a time, and nothing leaves the lists until it is written: a disk that is slow or
 * full loses nothing, and costs no more memory the longer it is. */
#pragma once

#include "server/rooms/room.h"
#include "server/store/store.h"

typedef struct Hub Hub;
typedef struct Batch Batch;

/* What the disk has of one room. Batches are numbered from 1. */
typedef struct {
    int64_t id;          /* 0 until a batch has taken it */
    int64_t first_batch; /* that did */
    Link in_stale;
    int64_t history_due, details_due; /* the first batch that has the last change to each */
} JournalPosition;

typedef struct {
    bool open;
    List stale;   /* HubRooms */
    List closed;  /* the ids of rooms that the disk may still have */
    List jobs;    /* for the next batch, in order */
    Turns owed;   /* those, and the ones in the batch under way, by payer */
    Turns wishes; /* jobs that needn't be kept, of which a batch takes only a few */
    size_t jobs_weight;
    List debtors; /* Waiters, for the end of a batch */
    Batch *batch;
    Task next_batch;
    Time rooms_due, rooms_allowed; /* the earliest for a batch with rooms: unasked, and for a job */
    int64_t last_batch, last_written, last_id;
    Problem trouble;    /* empty unless the last try failed */
    int64_t disk_bytes; /* in use, as of the last batch */
} Journal;

/* Until it is opened, and once it is closed, it takes no notice of anything. */
void journal_open(Hub *hub);
/* Waits for the disk to have all that is left, or to fail once more. */
void journal_close(Hub *hub);
/* Why the disk is behind, or NULL if it isn't. */
const char *journal_trouble(const Hub *hub);

/* `what` is as a RoomListener gets it. */
void journal_note_change(Room *room, unsigned what);
void journal_note_closed(Room *room);
/* As store_write. A job that must be kept is on the disk no later than any change that follows it,
 * and one without `work` only finishes after those. Any other waits for its payer's turn. */
void journal_write(Hub *hub, Job *job);
/* The same, and no earlier than this slice's changes to rooms: the disk gets both or neither. */
void journal_write_with_rooms(Hub *hub, Job *job);
/* Whether that payer makes work faster than the disk does it, and should wait among `debtors`. */
bool journal_is_owed_by(const Hub *hub, const Payer *payer);
/* Whether a job of that user's is on its way to a disk that works. */
bool journal_has_news_of(const Hub *hub, const Payer *payer);
