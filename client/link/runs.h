/* Stored runs, as the server lists them. Any part of a row may be missing or malformed. */
#pragma once

#include "proto/protocol.h"

/* `board` and `day` may be NULL. */
cJSON *runs_board_request(const cJSON *game, const char *board, const char *day, bool per_person);
/* For the caller's own. */
cJSON *runs_page_request(int offset);
/* Appends a reply's rows to `runs`. Returns whether there are more to ask for. */
bool runs_take_page(cJSON *runs, const cJSON *reply);

/* "2:05", or "31 moves". */
void runs_add_length(Buffer *out, const cJSON *run);
/* In the user's time zone: "2026-03-14 15:09". */
void runs_add_time(Buffer *out, const cJSON *run);
void runs_add_marks(Buffer *out, const cJSON *run);

/* What a `saved` event means to the player. */
void runs_add_outcome(Buffer *out, const cJSON *saved);
