#include "server/store/attempts.h"

#include "server/history/credits.h"
#include "server/store/database.h"

#include <stdlib.h>

typedef struct {
    Job job;
    char day[DAY_SIZE], forgotten_day[DAY_SIZE];
    const char *game; /* its descriptor's */
    Digest user;
} Attempt;

static void insert(Job *job, Database *database)
{
    const Attempt *attempt = (Attempt *)job;
    database_run(database, "DELETE FROM daily_attempts WHERE day = ?",
                 VALUES(TEXT(attempt->forgotten_day)));
    database_run(database, "INSERT OR IGNORE INTO daily_attempts VALUES (?, ?, ?)",
                 VALUES(TEXT(attempt->day), TEXT(attempt->game), TEXT(attempt->user.text)));
}

Job *attempts_add(const char *day, const char *game, const Digest *user, const char *forgotten_day)
{
    Attempt *attempt = must_alloc(sizeof *attempt);
    *attempt = (Attempt){{.work = insert, .must_be_kept = true}, .game = game, .user = *user};
    snprintf(attempt->day, DAY_SIZE, "%s", day);
    snprintf(attempt->forgotten_day, DAY_SIZE, "%s", forgotten_day);
    return &attempt->job;
}

void attempts_load(Database *database,
                   void (*note)(void *context, const char *day, const char *game,
                                const Digest *user),
                   void *context)
{
    Query query = database_query(database, "SELECT day, game, person FROM daily_attempts", NULL);
    while (query_next(&query)) {
        Digest user = {0};
        query_copy_text(&query, 2, user.text, sizeof user.text);
        note(context, query_text(&query, 0), query_text(&query, 1), &user);
    }
}
