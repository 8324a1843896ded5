#include "server/store/ban_rows.h"

#include "server/store/database.h"

#include <stdlib.h>

typedef struct {
    Job job;
    BanRow *rows;
    int count;
} Replacing;

static void replace(Job *job, Database *database)
{
    const Replacing *replacing = (Replacing *)job;
    database_run(database, "DELETE FROM bans", NULL);
    for (int i = 0; i < replacing->count; i++) {
        const BanRow *row = &replacing->rows[i];
        database_run(database, "INSERT OR IGNORE INTO bans VALUES (?, ?, ?, ?)",
                     VALUES(TEXT(row->name), TEXT(row->who.user.text), TEXT(row->who.origin.text),
                            NUMBER(row->until)));
    }
}

static void release(Job *job)
{
    free(((Replacing *)job)->rows);
    free(job);
}

Job *ban_rows_replace(BanRow *rows, int count)
{
    Replacing *replacing = must_alloc(sizeof *replacing);
    *replacing = (Replacing){{.work = replace, .release = release}, rows, count};
    return &replacing->job;
}

void ban_rows_load(Database *database, void (*add)(void *context, const BanRow *row), void *context)
{
    Query query = database_query(database, "SELECT name, person, origin, until FROM bans", NULL);
    while (query_next(&query)) {
        BanRow row = {.until = query_number(&query, 3)};
        query_copy_text(&query, 0, row.name, sizeof row.name);
        query_copy_text(&query, 1, row.who.user.text, sizeof row.who.user.text);
        query_copy_text(&query, 2, row.who.origin.text, sizeof row.who.origin.text);
        add(context, &row);
    }
}
