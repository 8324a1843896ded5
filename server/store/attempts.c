#include "server/store/attempts.h"

#include "server/store/database.h"
#include "server/store/runs.h"

#include <stdlib.h>

typedef struct {
    Job job;
    char day[DAY_SIZE];
    const char *game; /* its descriptor's */
    Digest person;
} Attempt;

static void insert(Job *job, Database *database)
{
    const Attempt *attempt = (Attempt *)job;
    database_run(database, "DELETE FROM daily_attempts WHERE day < ?", VALUES(TEXT(attempt->day)));
    database_run(database, "INSERT OR IGNORE INTO daily_attempts VALUES (?, ?, ?)",
                 VALUES(TEXT(attempt->day), TEXT(attempt->game), TEXT(attempt->person.text)));
}

static void release(Job *job)
{
    free(job);
}

void attempts_add(Store *store, const char *day, const char *game, const Digest *person)
{
    Attempt *attempt = must_alloc(sizeof *attempt);
    *attempt = (Attempt){{.work = insert, .release = release}, .game = game, .person = *person};
    snprintf(attempt->day, sizeof attempt->day, "%s", day);
    store_write(store, &attempt->job);
}

void attempts_load(Database *database, const char *day,
                   void (*note)(void *context, const char *game, const Digest *person),
                   void *context)
{
    Query query = database_query(database, "SELECT game, person FROM daily_attempts WHERE day = ?",
                                 VALUES(TEXT(day)));
    while (query_next(&query)) {
        Digest person = {0};
        query_copy_text(&query, 1, person.text, sizeof person.text);
        note(context, query_text(&query, 0), &person);
    }
}
