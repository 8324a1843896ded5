/* The parts that a cup's screens are drawn from. */
#pragma once

#include "client/link/client_state.h"
#include "client/terminal/surface.h"

/* The best of the round, or of the whole cup. */
typedef enum { TABLE_RESULTS, TABLE_LEADERS } CupTable;

/* The top row: the stage, the game, and the time that is left. */
void cup_parts_draw_clock(const ClientState *client, Area row);
/* The row under a round's board: how its player stands, and for a watcher the best few too. */
void cup_parts_draw_standing(const ClientState *client, Area row);
/* The table that matters now; and as much of it as fits on one row. */
CupTable cup_parts_table_of_stage(const ClientState *client);
void cup_parts_draw_places(const ClientState *client, Area row);

/* The rows that a table's panel would fill; and that panel, filling the area. */
int cup_parts_table_rows(const ClientState *client, CupTable table);
void cup_parts_draw_table(const ClientState *client, CupTable table, Area area);
/* Whether a row of standings is our user's; and the pen for its name. */
bool cup_parts_is_own(const ClientState *client, const cJSON *row);
Pen cup_parts_pen(const ClientState *client, const cJSON *row);
