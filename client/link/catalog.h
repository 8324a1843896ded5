/* Reads the server's descriptions of games and rooms, which are all that the client knows of them.
 * Any of them may be NULL or malformed. */
#pragma once

#include "proto/protocol.h"

/* The array in that field, or NULL; and a copy of it, which is empty rather than NULL. */
const cJSON *catalog_list(const cJSON *object, const char *field);
cJSON *catalog_copy_list(const cJSON *object, const char *field);
/* Whether that field is a list with exactly this text in it. */
bool catalog_lists(const cJSON *object, const char *field, const char *text);
/* The entry whose `field` is `name`, in any letter case; or NULL. */
const cJSON *catalog_find(const cJSON *list, const char *field, const char *name);

/* The version of a game's rules. */
int catalog_rules(const cJSON *game);
/* That version of the game with this id; or NULL. */
const cJSON *catalog_version(const cJSON *games, const char *id, int rules);
/* The version before this one; or NULL. */
const cJSON *catalog_earlier(const cJSON *games, const cJSON *game);
/* Adds `game` and `rules` to a request. */
void catalog_name_game(cJSON *request, const cJSON *game);

const char *catalog_title(const cJSON *game);
/* Finds a game that someone typed, with its newest rules if `rules` is 0. If there is none, the
 * problem says what they may have meant. */
const cJSON *catalog_choose_game(const cJSON *games, const char *id, int rules, Problem *problem);
/* Reads true or false, yes or no, on or off, 1 or 0. */
bool catalog_parse_truth(const char *word, bool *truth);
/* Puts a typed value into `options`, as the type that the game gives that option. */
bool catalog_set_option(const cJSON *game, cJSON *options, const char *name, const char *value,
                        Problem *problem);
/* Adds an option's value as a person would type it. */
void catalog_add_value(Buffer *out, const cJSON *value);
/* Adds each value of the list in that field. */
void catalog_add_list(Buffer *out, const cJSON *object, const char *field, const char *separator);
bool catalog_low_score_wins(const cJSON *game);
/* The game's action that has this key, or NULL. */
const cJSON *catalog_action(const cJSON *game, const char *key);
bool catalog_has_sticky_keys(const cJSON *game);

/* The room's `cup`, or NULL if it is none. */
const cJSON *catalog_cup(const cJSON *room);
int catalog_count_players(const cJSON *room);
/* Adds who played a stored run: "ada, bob". */
void catalog_add_names(Buffer *out, const cJSON *run);
/* Adds who holds the seats, in their order: "ada +2, bob, 2 autopilots"; or "cup of 24". */
void catalog_add_players(Buffer *out, const cJSON *room);
/* Adds the scores: "12 : 7". */
void catalog_add_scores(Buffer *out, const cJSON *room);
/* Its status or its cup's title, or "waiting" if nobody is connected to it. */
void catalog_add_status(Buffer *out, const cJSON *room);
bool catalog_is_demo(const cJSON *room);
