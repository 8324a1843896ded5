#include "server/store/branches.h"

/* A fork's `adoption`: it has no parent yet, or one that is unfinished, or one that stays. */
enum { ORPHAN, FOSTERED, ADOPTED };

/* Several stored runs may hold the moment of the fork. One that ended is preferred, and then the
 * one that has most of that history. */
static int64_t find_parent(Database *database, const Lineage *lineage, int64_t number)
{
    int64_t parent =
        database_number(database, "SELECT number FROM runs WHERE id = ? AND number != ?",
                        VALUES(TEXT(lineage->parent), NUMBER(number)));
    for (int ended = 1; ended >= 0 && !parent; ended--)
        parent = database_number(
            database,
            "SELECT run FROM run_stretches WHERE stretch = ? AND ended = ?"
            " AND last_tick >= ? ORDER BY last_tick DESC, run LIMIT 1",
            VALUES(TEXT(lineage->parent_trunk), NUMBER(ended), NUMBER(lineage->parent_tick)));
    return parent;
}

#define UNFORKED " WHERE stretch = ?1 AND last_tick >= ?2 AND NOT forked"

/* Whoever was shown one moment of a private game is not led to the rest of it. */
static void tie_to_parent(Database *database, const Lineage *lineage, int64_t number)
{
    int64_t parent = find_parent(database, lineage, number);
    const Value trunk = TEXT(lineage->parent_trunk);
    const Value tick = NUMBER(lineage->parent_tick);
    database_run(database,
                 "UPDATE runs SET parent_stretch = nullif(?1, ''), parent_tick = ?2,"
                 " forked_by = nullif(?3, ''), parent = (SELECT id FROM runs WHERE number = ?4),"
                 " adoption = coalesce("
                 "  (SELECT 1 + (status != 'playing' OR (private AND id = ?6))"
                 "   FROM runs WHERE number = ?4), 0)"
                 " WHERE number = ?5",
                 VALUES(trunk, tick, TEXT(lineage->forked_by.text), NUMBER(parent), NUMBER(number),
                        TEXT(lineage->parent)));
    database_run(database,
                 "UPDATE runs SET kept = kept | ?4 WHERE number IN (SELECT ?3 UNION ALL"
                 " SELECT run FROM run_stretches INDEXED BY unforked_stretches" UNFORKED ")",
                 VALUES(trunk, tick, NUMBER(parent), NUMBER(KEPT_FOR_FORKS)));
    database_run(database,
                 "UPDATE run_stretches INDEXED BY unforked_stretches SET forked = 1" UNFORKED,
                 VALUES(trunk, tick));
}

/* Each fork is visited twice at most, however often its source is stored. */
static void adopt_forks(Database *database, const StoredRun *run, int64_t number,
                        const Trunk *trunk)
{
    bool ended = run->outcome.status != GAME_PLAYING;
    const Value name = TEXT(trunk->name);
    const Value last_tick = NUMBER(trunk->last_tick);
    database_run(database, "INSERT OR IGNORE INTO run_stretches VALUES (?, ?, ?, ?, 0)",
                 VALUES(NUMBER(number), name, last_tick, NUMBER(ended)));
    database_run(database,
                 "UPDATE runs SET parent = ?3, adoption = ?4 WHERE parent_stretch = ?1"
                 " AND adoption IN (0, ?4 - 1) AND parent_tick <= ?2",
                 VALUES(name, last_tick, TEXT(run->id), NUMBER(ended ? ADOPTED : FOSTERED)));
    database_run(database,
                 "UPDATE runs SET kept = kept | ?4 WHERE number = ?3 AND EXISTS (SELECT 1 FROM runs"
                 "  WHERE parent_stretch = ?1 AND adoption IN (1, 2) AND parent_tick <= ?2)",
                 VALUES(name, last_tick, NUMBER(number), NUMBER(KEPT_FOR_FORKS)));
}

void branches_link(Database *database, const StoredRun *run, int64_t number)
{
    if (run->lineage.forked)
        tie_to_parent(database, &run->lineage, number);
    for (int i = 0; i < run->lineage.count; i++)
        adopt_forks(database, run, number, &run->lineage.trunks[i]);
}

bool branches_read_origin(Database *database, const char *id, const Digest *user, Lineage *lineage)
{
    bool private = true;
    Query query = database_query(database,
                                 "SELECT private, parent_tick IS NOT NULL, parent_tick,"
                                 " " PARENT_FOR("?2") " FROM runs WHERE id = ?1",
                                 VALUES(TEXT(id), TEXT(user->text)));
    while (query_next(&query)) {
        private = query_number(&query, 0);
        *lineage = (Lineage){.forked = query_number(&query, 1),
                             .parent_tick = (int)query_number(&query, 2)};
        query_copy_text(&query, 3, lineage->parent, sizeof lineage->parent);
    }
    query = database_query(
        database,
        "SELECT stretch, last_tick FROM run_stretches"
        " WHERE run = (SELECT number FROM runs WHERE id = ?) ORDER BY last_tick LIMIT ?",
        VALUES(TEXT(id), NUMBER(MAX_TRUNKS)));
    while (query_next(&query)) {
        Trunk *trunk = &lineage->trunks[lineage->count++];
        query_copy_text(&query, 0, trunk->name, sizeof trunk->name);
        trunk->last_tick = (int)query_number(&query, 1);
    }
    return private;
}
