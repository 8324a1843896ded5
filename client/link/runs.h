/* Stored runs, as the server lists them. Any part of a row may be missing or malformed. */
#pragma once

#include "proto/protocol.h"

/* The user's own date. Returns `day`. */
const char *runs_today(char day[DAY_SIZE]);
/* Makes a `create` the user's daily challenge, or their way back to it. */
void runs_ask_for_daily(cJSON *request);

/* `board` may be NULL, and so may `day`, for the user's today. */
cJSON *runs_board_request(const cJSON *game, const char *board, const char *day, bool per_person);
/* Asks which boards that game has; and unless `wanted` is NULL, for the one that its fields name.
 */
cJSON *runs_boards_request(const cJSON *game, const cJSON *wanted);
/* For the caller's own: of that game, or of all if it is NULL. */
cJSON *runs_page_request(const cJSON *game, int offset);
cJSON *runs_rounds_request(int offset);
/* Appends a reply's rows to `runs`. Returns whether there are more to ask for. */
bool runs_take_page(cJSON *runs, const cJSON *reply);

/* The game to offer from a reply to `unfinished`: a room or a row; or NULL. */
const cJSON *runs_unfinished(const cJSON *reply);
/* Its first seat's. */
int runs_score(const cJSON *run);
int runs_parent_tick(const cJSON *run);

/* "2:05" */
void runs_add_clock(Buffer *out, int seconds);
/* "2:05", or "move 31". */
void runs_add_moment(Buffer *out, int tick, int hz);
/* "2:05", or "61 moves in 2:05 (par 42)". */
void runs_add_length(Buffer *out, const cJSON *run);
/* In the user's time zone: "2026-03-14 15:09". */
void runs_add_time(Buffer *out, const cJSON *run);
void runs_add_marks(Buffer *out, const cJSON *run);

/* Whether a row's game hadn't ended, though it may have been continued since. */
bool runs_is_unfinished(const cJSON *run);
/* What a `saved` event means to the player. */
void runs_add_outcome(Buffer *out, const cJSON *saved);
/* How that run's score stands to their best, and to the next rank. */
void runs_add_goal(Buffer *out, const cJSON *saved, int64_t score);
