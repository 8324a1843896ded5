/* Keys from far away. A distant player is shown the game a round trip ahead of the table, on a feed
 * of their own. Their key names the tick that they saw, and so it arrives in time for the next.
 *
 * What they see is a forecast: the game played on with the keys known so far. It is corrected as
 * keys arrive, and it stops short of an ending, so that none is shown and taken back. The table's
 * history only ever grows, and nobody else sees a correction. */
#pragma once

#include "server/tables/table.h"

enum { MAX_EARLY_KEYS = 64 };

/* A key that waits for its tick. */
typedef struct {
    int tick, action;
    KeyEvent event;
} EarlyKey;

/* Only a seat's first player has one. */
typedef struct Ahead {
    Player *player;
    int lead;                      /* in ticks */
    EarlyKey keys[MAX_EARLY_KEYS]; /* oldest first */
    int key_count;
} Ahead;

/* table_changed calls these two. The first gives a forecast to those who need one, and takes it
 * from the rest. The second brings them up to date. */
void ahead_update(Table *table);
void ahead_publish(Table *table, News news);
/* Ends them all, before the table has another game or none. */
void ahead_forget_game(Table *table);
/* For a seat that has one. */
void ahead_end(Seat *seat);

/* For a player who is ahead: keeps a key for the tick after the one that they had `seen`. */
void ahead_keep_key(Player *player, int action, KeyEvent event, int seen);
/* Gives the seats' controls the keys that are due for the next tick. */
void ahead_pass_keys(Table *table);

/* Call when a tick is due. A lead that is too short grows by a tick. True if the game should stand
 * still for that, as it does at a start or with one player, so that no picture is skipped. */
bool ahead_gain_lead(Table *table);
