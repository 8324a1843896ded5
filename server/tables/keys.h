/* What a player's key does in a table: start the game, vote, move at once, or wait for the tick. */
#pragma once

#include "server/tables/play.h"

/* For a new table, or for a new game once all keys are released. */
void keys_init(Table *table);

/* `key` is in its usual spelling, and `seen` is the tick that was on screen, or 0 if that isn't
 * known. A key that makes no sense now is ignored. PLAY_THINKING asks for the same call again. */
PlayResult keys_receive(Player *player, const char *key, KeyEvent event, int seen, bool may_start);
/* Taps whatever keys the game gives to that cell of its picture. */
void keys_click(Player *player, Point cell);
/* Whether this key would set the autopilot thinking. */
bool keys_is_hint(const Table *table, const char *key);

/* Releases one player's keys and vote; or everyone's, and whatever was about to be played. */
void keys_let_go(Player *player);
void keys_release_all(Table *table);

/* Counts the votes; the winners are played by the next play_advance. */
void keys_close_ballots(Table *table);
