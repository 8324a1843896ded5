/* Works out a run's par in spare time, by having the autopilot play it from the start. */
#pragma once

#include "server/tables/table.h"

void par_init(Table *table);
/* For this run and all that follow it at the table. */
void par_ask(Table *table);
void par_close(Table *table);
