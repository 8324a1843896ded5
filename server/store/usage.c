#include "server/store/usage.h"

static void add(Database *database, const char *payer, int64_t bytes)
{
    if (!payer[0])
        return;
    database_run(database,
                 "INSERT INTO usage VALUES (?1, ?2) ON CONFLICT DO UPDATE SET bytes = bytes + ?2",
                 VALUES(TEXT(payer), NUMBER(bytes)));
    if (bytes < 0)
        database_run(database, "DELETE FROM usage WHERE payer = ? AND bytes <= 0",
                     VALUES(TEXT(payer)));
}

void usage_add(Database *database, const char *user, const char *origin, int64_t bytes)
{
    add(database, user, bytes);
    add(database, origin, bytes);
}

static int64_t used_by(Database *database, const char *payer, int64_t more)
{
    return !payer[0] ? 0
                     : more + database_number(database, "SELECT bytes FROM usage WHERE payer = ?",
                                              VALUES(TEXT(payer)));
}

Usage usage_with(Database *database, const Payer *payer, int64_t bytes)
{
    return (Usage){used_by(database, payer->user.text, bytes),
                   used_by(database, payer->origin.text, bytes), usage_total(database) + bytes};
}

int64_t usage_total(Database *database)
{
    int64_t pages = database_number(database, "PRAGMA page_count", NULL) -
                    database_number(database, "PRAGMA freelist_count", NULL);
    return pages * database_number(database, "PRAGMA page_size", NULL);
}
