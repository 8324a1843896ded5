/* What a player's key does in a room: start the game, vote, move at once, or wait for the tick. */
#pragma once

#include "server/tables/play.h"

/* For a new room, or for a new game once all keys are released. */
void keys_init(Room *room);

/* `key` is in its usual spelling, and `seen` is the tick that was on screen, or 0 if that isn't
 * known. A key that makes no sense now is ignored. PLAY_THINKING asks for the same call again. */
PlayResult keys_receive(Member *member, const char *key, KeyEvent event, int seen);
/* Taps whatever keys the game gives to that cell of its picture. */
void keys_click(Member *member, Point cell);
/* Whether this key would set the autopilot thinking. */
bool keys_is_hint(const Room *room, const char *key);

/* Releases one member's keys and vote; or everyone's, and whatever was about to be played. */
void keys_let_go(Member *member);
void keys_release_all(Room *room);

/* Counts the votes; the winners are played by the next play_advance. */
void keys_close_ballots(Room *room);
