#include "server/store/attempts.h"

#include "server/store/database.h"

#include <stdio.h>

typedef struct {
    Job job;
    AttemptRow row, surplus;
    char forgotten_day[DAY_SIZE];
} Attempt;

static void insert(Job *job, Database *database)
{
    const Attempt *attempt = (Attempt *)job;
    const AttemptRow *row = &attempt->row;
    const AttemptRow *surplus = &attempt->surplus;
    database_run(database, "DELETE FROM daily_attempts WHERE day = ?",
                 VALUES(TEXT(attempt->forgotten_day)));
    database_run(database, "DELETE FROM daily_attempts WHERE day = ? AND game = ? AND person = ?",
                 VALUES(TEXT(surplus->day), TEXT(surplus->game), TEXT(surplus->who.user.text)));
    database_run(database, "INSERT OR IGNORE INTO daily_attempts VALUES (?, ?, ?, ?)",
                 VALUES(TEXT(row->day), TEXT(row->game), TEXT(row->who.user.text),
                        TEXT(row->who.origin.text)));
}

Job *attempts_add(const AttemptRow *row, const AttemptRow *surplus, const char *forgotten_day)
{
    Attempt *attempt = must_alloc(sizeof *attempt);
    *attempt = (Attempt){
        {.work = insert, .payer = row->who, .must_be_kept = true}, *row, .surplus = *surplus};
    snprintf(attempt->forgotten_day, DAY_SIZE, "%s", forgotten_day);
    return &attempt->job;
}

void attempts_load(Database *database, void (*note)(void *context, const AttemptRow *row),
                   void *context)
{
    Query query =
        database_query(database, "SELECT day, game, person, origin FROM daily_attempts", NULL);
    while (query_next(&query)) {
        AttemptRow row = {0};
        query_copy_text(&query, 0, row.day, sizeof row.day);
        query_copy_text(&query, 1, row.game, sizeof row.game);
        query_copy_text(&query, 2, row.who.user.text, sizeof row.who.user.text);
        query_copy_text(&query, 3, row.who.origin.text, sizeof row.who.origin.text);
        note(context, &row);
    }
}
