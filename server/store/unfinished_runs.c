#include "server/store/unfinished_runs.h"

#define RUN_WITH_ID "(SELECT number FROM runs WHERE id = lower(?1))"

/* One of each game is offered at most, so that games left long ago don't pile up. */
static void offer(Database *database, const StoredRun *run, int64_t number)
{
    database_run(database,
                 "UPDATE run_players SET claim = 1 WHERE person = ?1 AND " IS_OFFERED
                 " AND (SELECT game FROM runs WHERE number = run) = ?2",
                 VALUES(TEXT(run->left_by.text), TEXT(run->setup.game->id)));
    database_run(database,
                 "UPDATE run_players SET claim = CASE WHEN person != ?2 THEN 1 ELSE 1 +"
                 " (SELECT coalesce(max(claim), 1) FROM run_players"
                 "  WHERE person = ?2 AND " IS_OFFERED ") END WHERE run = ?1",
                 VALUES(NUMBER(number), TEXT(run->left_by.text)));
    database_run(database, "UPDATE run_players SET stake = nullif(?, '') WHERE run = ?",
                 VALUES(TEXT(run->stake), NUMBER(number)));
}

/* A copy of a game that waits may be saved too, and must not change what its player gets back. */
void unfinished_runs_put(Database *database, const StoredRun *run, int64_t number)
{
    bool waits = database_number(database, "SELECT 1 FROM run_players WHERE run = ? AND " WAITS,
                                 VALUES(NUMBER(number)));
    if (waits)
        return;
    database_run(database, "UPDATE runs SET about = ? WHERE number = ?",
                 VALUES(TEXT(run->about.bytes), NUMBER(number)));
    for (int i = 0; i < run->player_count; i++)
        database_run(
            database, "INSERT OR IGNORE INTO run_players VALUES (?, ?, ?, 0, NULL)",
            VALUES(NUMBER(number), TEXT(run->players[i].user.text), NUMBER(run->players[i].seat)));
    if (run->left_by.text[0])
        offer(database, run, number);
}

/* Version 1 stored no room, so its setup stands in for one. */
UnfinishedRun unfinished_runs_find(Database *database, const char *id, const Digest *user)
{
    UnfinishedRun found = {.seat = NO_SEAT};
    Query query = database_query(database,
                                 "SELECT seat, " WAITS ", coalesce(about, setup) FROM run_players"
                                 " JOIN runs ON number = run WHERE id = ? AND person = ?",
                                 VALUES(TEXT(id), TEXT(user->text)));
    while (query_next(&query))
        found = (UnfinishedRun){(int)query_number(&query, 0), query_number(&query, 1),
                                query_json(&query, 2)};
    return found;
}

void unfinished_runs_take(Database *database, const char *id)
{
    database_run(database,
                 "UPDATE run_players SET claim = 0, stake = NULL WHERE run = " RUN_WITH_ID,
                 VALUES(TEXT(id)));
    database_run(database, "UPDATE runs SET kept = kept & ~? WHERE id = ?",
                 VALUES(NUMBER(KEPT_TO_CONTINUE), TEXT(id)));
}

void unfinished_runs_unlist(Database *database, const char *id)
{
    int64_t number =
        database_number(database, "SELECT number FROM runs WHERE id = ? AND NOT kept & ?",
                        VALUES(TEXT(id), NUMBER(KEPT_SAVED | KEPT_TO_CONTINUE)));
    database_run(database, "DELETE FROM run_people WHERE run = ?", VALUES(NUMBER(number)));
    database_run(database, "UPDATE runs SET parent = NULL, parent_stretch = NULL WHERE number = ?",
                 VALUES(NUMBER(number)));
}

cJSON *unfinished_runs_read_about(Database *database, const char *id)
{
    cJSON *about = NULL;
    Query query = database_query(
        database, "SELECT about FROM runs WHERE id = ? AND about IS NOT NULL", VALUES(TEXT(id)));
    while (query_next(&query))
        about = query_json(&query, 0);
    return about;
}

#define STAKES                                                                                     \
    "SELECT person, stake, id FROM run_players JOIN runs ON number = run WHERE stake IS NOT NULL"

void unfinished_runs_read_stakes(Database *database, int64_t number,
                                 void (*take)(void *context, const StakeRow *row), void *context)
{
    Query query = database_query(database, number ? STAKES " AND run = ?" : STAKES,
                                 number ? VALUES(NUMBER(number)) : NULL);
    while (query_next(&query)) {
        StakeRow row = {0};
        query_copy_text(&query, 0, row.user.text, sizeof row.user.text);
        query_copy_text(&query, 1, row.stake, sizeof row.stake);
        query_copy_text(&query, 2, row.run, sizeof row.run);
        take(context, &row);
    }
}

void unfinished_runs_inform(Database *database, const StakeRow *row)
{
    database_run(database,
                 "UPDATE run_players SET stake = NULL WHERE run = " RUN_WITH_ID " AND person = ?2",
                 VALUES(TEXT(row->run), TEXT(row->user.text)));
    database_run(database,
                 "UPDATE runs SET about = json_set(about, '$.informed',"
                 " coalesce(json_extract(about, '$.informed'), '') || ?2 || ' ') WHERE id = ?1",
                 VALUES(TEXT(row->run), TEXT(row->user.text)));
}

void unfinished_runs_dismiss(Database *database, const char *id, const Digest *user)
{
    database_run(database,
                 "UPDATE run_players SET claim = min(claim, 1) WHERE run = " RUN_WITH_ID
                 " AND person = ?2",
                 VALUES(TEXT(id), TEXT(user->text)));
}
