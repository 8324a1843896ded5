/* Bringing what every board of a cup says up to date. A large cup's are done a few at a time, so
 * that thousands hold up no tick. */
#pragma once

#include "server/cups/cup.h"

/* `has_news` is as for cup_table_refresh. */
void refreshing_begin(Cup *cup, bool has_news);
