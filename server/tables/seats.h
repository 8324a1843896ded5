/* Sitting down at a table, and getting up. The caller follows up with table_changed. */
#pragma once

#include "server/tables/table.h"

/* Among the first `count` seats, the lowest of those with the fewest players. */
int seats_emptiest(const Table *table, int count);
bool seats_any_free(const Table *table);

void seats_sit_down(Table *table, Player *player, int number);
/* These take anyone. A game that is left without a player pauses, unless it is a cup's. */
void seats_stand_up(Player *player);
void seats_set_cut_off(Player *player, bool cut_off);
