/* How much of the disk each person and each origin has filled with stored runs. */
#pragma once

#include "server/base/origin.h"
#include "server/store/database.h"

/* Negative to give bytes back. Either of the two may be "". */
void usage_add(Database *database, const char *user, const char *origin, int64_t bytes);
/* What the usage would be with that many more bytes. */
Usage usage_with(Database *database, const Payer *payer, int64_t bytes);
/* The size of the database, less the pages that are free to be used again. */
int64_t usage_total(Database *database);
