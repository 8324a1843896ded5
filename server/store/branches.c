#include "server/store/branches.h"

/* Several stored runs may hold the moment of the fork. The first that ended is its parent. */
static void find_parent(Database *database, const Lineage *lineage, int64_t number)
{
    const Value *values = VALUES(TEXT(lineage->parent), TEXT(lineage->parent_trunk),
                                 NUMBER(lineage->parent_tick), NUMBER(number));
#define SOURCES                                                                                    \
    "(SELECT number FROM runs WHERE id = ?1 AND number != ?4 UNION ALL"                            \
    " SELECT run FROM run_stretches WHERE stretch = ?2 AND last_tick >= ?3)"
    database_run(database,
                 "UPDATE runs SET parent_stretch = nullif(?2, ''), parent_tick = ?3, parent ="
                 " (SELECT id FROM runs WHERE number IN " SOURCES
                 "  ORDER BY status = 'playing', number LIMIT 1) WHERE number = ?4",
                 values);
    database_run(database, "UPDATE runs SET kept = kept | ?5 WHERE number IN " SOURCES,
                 VALUES(values[0], values[1], values[2], values[3], NUMBER(KEPT_FOR_FORKS)));
}

static void adopt_forks(Database *database, const StoredRun *run, int64_t number,
                        const Trunk *trunk)
{
    database_run(database, "INSERT OR IGNORE INTO run_stretches VALUES (?, ?, ?)",
                 VALUES(NUMBER(number), TEXT(trunk->name), NUMBER(trunk->last_tick)));
    database_run(database,
                 "UPDATE runs AS fork SET parent = ?3 WHERE parent_stretch = ?1"
                 " AND parent_tick <= ?2 AND NOT EXISTS"
                 "  (SELECT 1 FROM runs WHERE id = fork.parent AND status != 'playing')",
                 VALUES(TEXT(trunk->name), NUMBER(trunk->last_tick), TEXT(run->id)));
    database_run(database,
                 "UPDATE runs SET kept = kept | ?4 WHERE number = ?3 AND EXISTS"
                 " (SELECT 1 FROM runs WHERE parent_stretch = ?1 AND parent_tick <= ?2)",
                 VALUES(TEXT(trunk->name), NUMBER(trunk->last_tick), NUMBER(number),
                        NUMBER(KEPT_FOR_FORKS)));
}

void branches_link(Database *database, const StoredRun *run, int64_t number)
{
    if (run->lineage.forked)
        find_parent(database, &run->lineage, number);
    for (int i = 0; i < run->lineage.count; i++)
        adopt_forks(database, run, number, &run->lineage.trunks[i]);
}

/* A run's id opens it, so a private parent's is only for those who were there. */
bool branches_read_origin(Database *database, const char *id, const Digest *user, Lineage *lineage)
{
    bool private = true;
    Query query = database_query(
        database,
        "SELECT private, parent_tick IS NOT NULL, parent_tick,"
        " (SELECT id FROM runs WHERE id = fork.parent AND (NOT private OR EXISTS"
        "  (SELECT 1 FROM run_people WHERE run IN (number, fork.number) AND person = ?2)))"
        " FROM runs AS fork WHERE id = ?1",
        VALUES(TEXT(id), TEXT(user->text)));
    while (query_next(&query)) {
        private = query_number(&query, 0);
        *lineage = (Lineage){.forked = query_number(&query, 1),
                             .parent_tick = (int)query_number(&query, 2)};
        query_copy_text(&query, 3, lineage->parent, sizeof lineage->parent);
    }
    return private;
}
