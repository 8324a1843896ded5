/* Lists of stored runs. Each adds up to a page of rows, as the protocol has them for that
 * user, to an array. */
#pragma once

#include "server/store/boards.h"

void run_lists_board(Database *database, const BoardKey *key, bool per_person, const Digest *user,
                     cJSON *rows);

/* These two return how many there are in all. `game` may be NULL. */
int64_t run_lists_own(Database *database, const Digest *user, const char *game, int offset,
                      cJSON *rows);
/* Those that the person may see, the earliest to branch off first. -1 if there is no such run. */
int64_t run_lists_forks(Database *database, const char *id, const Digest *user, int offset,
                        cJSON *rows);

/* The same for the rounds of the room with that key, the earliest first. */
int64_t run_lists_rounds(Database *database, const char *room, const Digest *user, int offset,
                         cJSON *rows);

/* What the JSON of a stored game's room must have. Zeroed, it stands for any room. */
typedef struct {
    const char *path; /* such as "$.room" */
    char value[ROOM_NAME_SIZE];
} LeftIn;

/* The unfinished run that the person left there last, if there is one. */
void run_lists_offered(Database *database, const Digest *user, const LeftIn *where, cJSON *rows);
/* That one run, unless it is private. */
void run_lists_public(Database *database, const char *id, cJSON *rows);
