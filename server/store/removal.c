#include "server/store/removal.h"

#include "common/utf8.h"
#include "server/store/boards.h"
#include "server/store/people_rows.h"
#include "server/store/runs.h"

enum { LOOKED_AT_PER_STEP = 4096, REMOVED_PER_STEP = 256 };

static void keep_stake(void *stakes, const StakeRow *row)
{
    buffer_add(stakes, (const char *)row, sizeof *row);
}

static void remove_run(Database *database, const Removal *removal, int64_t number,
                       RemovalStep *step)
{
    step->count += boards_remove(database, number, &step->released) || removal->deletes;
    if (!removal->deletes)
        return;
    unfinished_runs_read_stakes(database, number, keep_stake, &step->stakes);
    runs_delete(database, number);
}

/* Names are compared as they are everywhere, which SQL can't do. */
static bool is_meant(const Removal *removal, const Query *row)
{
    cJSON *names = query_json(row, 1);
    bool meant = !names->child && query_number(row, 2);
    for (const cJSON *name = names->child; name; name = name->next)
        meant |= cJSON_IsString(name) && utf8_equal_folded(name->valuestring, removal->name);
    cJSON_Delete(names);
    return meant;
}

/* Returns how many it found, and sets where to go on from. */
static int find_runs(Database *database, const Removal *removal, int64_t from,
                     int64_t found[REMOVED_PER_STEP], int64_t *next)
{
    int count = 0;
    int looked_at = 0;
    Query row = database_query(database,
                               "SELECT number, " NAMES_OF_RUN ", payer = nullif(?, '') FROM runs"
                               " WHERE number >= ? ORDER BY number LIMIT ?",
                               VALUES(TEXT(removal->deletes ? removal->user.text : ""),
                                      NUMBER(from), NUMBER(LOOKED_AT_PER_STEP + 1)));
    for (; query_next(&row); looked_at++) {
        if (count == REMOVED_PER_STEP || looked_at == LOOKED_AT_PER_STEP)
            *next = *next ? *next : query_number(&row, 0);
        else if (is_meant(removal, &row))
            found[count++] = query_number(&row, 0);
    }
    return count;
}

void removal_step(Database *database, const Removal *removal, int64_t from, RemovalStep *step)
{
    int64_t found[REMOVED_PER_STEP] = {database_number(
        database, "SELECT number FROM runs WHERE id = lower(?)", VALUES(TEXT(removal->run)))};
    int count =
        removal->run ? found[0] != 0 : find_runs(database, removal, from, found, &step->next);
    for (int i = 0; i < count; i++)
        remove_run(database, removal, found[i], step);
}
