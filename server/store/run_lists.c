#include "server/store/run_lists.h"

#include "common/json.h"
#include "server/store/unfinished_runs.h"

#define ROW_COLUMNS                                                                                \
    "id, game, names, scores, marks, length, time, hz, status, board,"                             \
    " rules, winner, seconds, parent, parent_tick, par"

/* A column after ROW_COLUMNS says whether the run waits to be continued. */
static void add_rows(Query query, cJSON *rows)
{
    while (query_next(&query)) {
        cJSON *row = json_append_object(rows);
        const char *board = query_text(&query, 9);
        json_add_text(row, "run", query_text(&query, 0));
        json_add_text(row, "game", query_text(&query, 1));
        cJSON_AddItemToObject(row, "names", query_json(&query, 2));
        cJSON_AddItemToObject(row, "scores", query_json(&query, 3));
        cJSON_AddItemToObject(
            row, "marks", protocol_words_to_json(mark_names, (unsigned)query_number(&query, 4)));
        json_add_int(row, "length", query_number(&query, 5));
        json_add_int(row, "time", query_number(&query, 6));
        json_add_int(row, "hz", query_number(&query, 7));
        json_add_text(row, "status", query_text(&query, 8));
        json_add_text(row, "board", board[0] ? board : NULL);
        json_add_int(row, "rules", query_number(&query, 10));
        cJSON_AddItemToObject(row, "winner", query_number_or_null(&query, 11));
        cJSON_AddItemToObject(row, "seconds", query_number_or_null(&query, 12));
        const char *parent = query_text(&query, 13);
        json_add_text(row, "parent", parent[0] ? parent : NULL);
        cJSON_AddItemToObject(row, "parent_tick", query_number_or_null(&query, 14));
        if (query_number(&query, 15))
            json_add_int(row, "par", query_number(&query, 15));
        if (sqlite3_column_count(query.prepared) > 16 && query_number(&query, 16))
            cJSON_AddTrueToObject(row, "unfinished");
    }
}

void run_lists_board(Database *database, const BoardKey *key, bool per_person, cJSON *rows)
{
    const char *sql = per_person ? "SELECT " ROW_COLUMNS
                                   " FROM (SELECT run FROM board_bests WHERE " ON_BOARD
                                   "  ORDER BY standing, run LIMIT ?5) JOIN runs ON number = run"
                                   " ORDER BY standing, number"
                                 : "SELECT " ROW_COLUMNS " FROM runs WHERE " ON_BOARD
                                   " ORDER BY standing, number LIMIT ?5";
    add_rows(database_query(database, sql, VALUES(BOARD_VALUES(key), NUMBER(PAGE_ROWS))), rows);
}

#define OWN_RUNS " FROM run_people JOIN runs ON number = run WHERE person = ?1"
#define OF_GAME " AND game = coalesce(?2, game)"

int64_t run_lists_own(Database *database, const Digest *user, const char *game, int offset,
                      cJSON *rows)
{
    add_rows(
        database_query(database,
                       "SELECT " ROW_COLUMNS ", EXISTS (SELECT 1 FROM run_players AS own"
                       "  WHERE own.run = number AND own.person = ?1 AND " WAITS
                       ")" OWN_RUNS OF_GAME " ORDER BY run DESC LIMIT ?3 OFFSET ?4",
                       VALUES(TEXT(user->text), TEXT(game), NUMBER(PAGE_ROWS), NUMBER(offset))),
        rows);
    if (game)
        return database_number(database, "SELECT count(*)" OWN_RUNS OF_GAME,
                               VALUES(TEXT(user->text), TEXT(game)));
    return database_number(database, "SELECT count(*) FROM run_people WHERE person = ?",
                           VALUES(TEXT(user->text)));
}

#define FORKS                                                                                      \
    " FROM runs WHERE number IN (SELECT number FROM runs WHERE parent = lower(?1) UNION"           \
    "  SELECT number FROM run_stretches JOIN runs ON parent_stretch = stretch"                     \
    "  WHERE run = ?2 AND parent_tick <= last_tick)"                                               \
    " AND (NOT private OR EXISTS (SELECT 1 FROM run_people WHERE run = number AND person = ?3))"

int64_t run_lists_forks(Database *database, const char *id, const Digest *user, int offset,
                        cJSON *rows)
{
    int64_t number =
        database_number(database, "SELECT number FROM runs WHERE id = lower(?)", VALUES(TEXT(id)));
    if (!number)
        return -1;
    add_rows(database_query(database,
                            "SELECT " ROW_COLUMNS FORKS
                            " ORDER BY parent_tick, number LIMIT ?4 OFFSET ?5",
                            VALUES(TEXT(id), NUMBER(number), TEXT(user->text), NUMBER(PAGE_ROWS),
                                   NUMBER(offset))),
             rows);
    return database_number(database, "SELECT count(*)" FORKS,
                           VALUES(TEXT(id), NUMBER(number), TEXT(user->text)));
}

void run_lists_offered(Database *database, const Digest *user, cJSON *rows)
{
    add_rows(database_query(database,
                            "SELECT " ROW_COLUMNS ", 1 FROM run_players JOIN runs ON number = run"
                            " WHERE person = ? AND " IS_OFFERED " ORDER BY claim DESC LIMIT 1",
                            VALUES(TEXT(user->text))),
             rows);
}
