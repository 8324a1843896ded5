/* Every file that the client reads or writes, it reaches through here. */
#pragma once

#include "common/buffer.h"

/* From now on, there are no files to read and none can be written. */
void files_seal(void);

/* The client's own files go by their names within the user's state folder, and are for that user
 * alone. It can do without any of them, so failures come with no reason. */

/* One's text, from its first word on and cut short to fit; "" if there is none. */
void files_read_own_text(const char *name, char *text, size_t size);
void files_write_own_word(const char *name, const char *word);
/* Adds where one is, to tell the user. */
void files_add_own_path(Buffer *path, const char *name);
/* A descriptor that appends and reads, or -1. An overgrown log starts again. */
int files_open_log(const char *name);
/* Waits briefly for other clients to let go of the folder. Returns what files_unlock takes. */
int files_lock(void);
void files_unlock(int *lock);

/* Reads a file in the user's config folder, and says in `path` where that is. A missing file reads
 * as empty. */
bool files_read_config(const char *name, Buffer *path, Buffer *bytes, Problem *problem);
/* Creates one there if it can, unless something has that name. */
void files_offer_config(const char *name, const char *text);

/* Whether a word from the command line means a file: one exists, or it is spelt like a path. */
bool files_is_path(const char *word);
/* Writes a file that the user named: all of it, or else what was there stays. */
bool files_save(const char *path, const Buffer *contents, Problem *problem);
