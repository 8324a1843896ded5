#include "server/store/run_lists.h"

#include "server/store/branches.h"
#include "server/store/people_rows.h"
#include "server/store/unfinished_runs.h"

#define ROW_FOR(user)                                                                              \
    "id, game, " NAMES_OF_RUN ", scores, marks, length, time, hz, status, board,"                  \
    " rules, winner, seconds, " PARENT_FOR(user) ", parent_tick, par, why"

enum { ROW_COLUMNS = 17 };

static cJSON *add_row(const Query *query, cJSON *rows)
{
    cJSON *row = json_append_object(rows);
    const char *board = query_text(query, 9);
    json_add_text(row, "run", query_text(query, 0));
    json_add_text(row, "game", query_text(query, 1));
    cJSON_AddItemToObject(row, "names", query_json(query, 2));
    cJSON_AddItemToObject(row, "scores", query_json(query, 3));
    cJSON_AddItemToObject(row, "marks",
                          protocol_words_to_json(mark_names, (unsigned)query_number(query, 4)));
    json_add_int(row, "length", query_number(query, 5));
    json_add_int(row, "time", query_number(query, 6));
    json_add_int(row, "hz", query_number(query, 7));
    json_add_text(row, "status", query_text(query, 8));
    json_add_text(row, "board", board[0] ? board : NULL);
    json_add_int(row, "rules", query_number(query, 10));
    cJSON_AddItemToObject(row, "winner", query_number_or_null(query, 11));
    cJSON_AddItemToObject(row, "seconds", query_number_or_null(query, 12));
    const char *parent = query_text(query, 13);
    json_add_text(row, "parent", parent[0] ? parent : NULL);
    cJSON_AddItemToObject(row, "parent_tick", query_number_or_null(query, 14));
    if (query_number(query, 15))
        json_add_int(row, "par", query_number(query, 15));
    if (query_text(query, 16)[0])
        json_add_text(row, "why", query_text(query, 16));
    return row;
}

/* A column after those says whether the run waits to be continued. */
static void add_rows(Query query, cJSON *rows)
{
    while (query_next(&query)) {
        cJSON *row = add_row(&query, rows);
        if (sqlite3_column_count(query.prepared) > ROW_COLUMNS && query_number(&query, ROW_COLUMNS))
            cJSON_AddTrueToObject(row, "unfinished");
    }
}

/* Each list first finds its page in an index, and only then reads those runs. */
#define PAGE(user, page) "SELECT " ROW_FOR(user) " FROM (" page ") JOIN runs ON number = run"

void run_lists_board(Database *database, const BoardKey *key, bool per_person, const Digest *user,
                     cJSON *rows)
{
    static const char bests[] =
        PAGE("?6", "SELECT run FROM board_bests WHERE " ON_BOARD
                   " ORDER BY standing, run LIMIT ?5") " ORDER BY standing, number";
    static const char all[] =
        "SELECT " ROW_FOR("?6") " FROM runs WHERE " ON_BOARD " ORDER BY standing, number LIMIT ?5";
    add_rows(database_query(database, per_person ? bests : all,
                            VALUES(BOARD_VALUES(key), NUMBER(PAGE_ROWS), TEXT(user->text))),
             rows);
}

#define OWN " FROM run_people WHERE person = ?1 AND ?2 IS NULL"
#define OWN_OF_GAME " FROM run_people WHERE person = ?1 AND game = ?2"
#define OWN_PAGE(own)                                                                              \
    "SELECT " ROW_FOR("?1") ", EXISTS (SELECT 1 FROM run_players"                                  \
                            " WHERE run_players.run = number AND person = ?1 AND " WAITS ")"       \
                            " FROM (SELECT run" own " ORDER BY run DESC LIMIT ?3 OFFSET ?4)"       \
                            " JOIN runs ON number = run ORDER BY number DESC"

int64_t run_lists_own(Database *database, const Digest *user, const char *game, int offset,
                      cJSON *rows)
{
    add_rows(
        database_query(database, game ? OWN_PAGE(OWN_OF_GAME) : OWN_PAGE(OWN),
                       VALUES(TEXT(user->text), TEXT(game), NUMBER(PAGE_ROWS), NUMBER(offset))),
        rows);
    return database_number(database, game ? "SELECT count(*)" OWN_OF_GAME : "SELECT count(*)" OWN,
                           VALUES(TEXT(user->text), TEXT(game)));
}

#define FORKS                                                                                      \
    " FROM runs WHERE number IN (SELECT number FROM runs WHERE parent = lower(?1) UNION"           \
    "  SELECT number FROM run_stretches JOIN runs ON parent_stretch = stretch"                     \
    "  WHERE run = ?2 AND parent_tick <= last_tick)"                                               \
    " AND (NOT private OR EXISTS (SELECT 1 FROM run_people WHERE run = number AND person = ?3))"

int64_t run_lists_forks(Database *database, const char *id, const Digest *user, int offset,
                        cJSON *rows)
{
    static const char page[] =
        PAGE("?3", "SELECT number AS run" FORKS " ORDER BY parent_tick, number"
                   " LIMIT ?4 OFFSET ?5") " ORDER BY parent_tick, number";
    int64_t number =
        database_number(database, "SELECT number FROM runs WHERE id = lower(?)", VALUES(TEXT(id)));
    if (!number)
        return -1;
    add_rows(database_query(database, page,
                            VALUES(TEXT(id), NUMBER(number), TEXT(user->text), NUMBER(PAGE_ROWS),
                                   NUMBER(offset))),
             rows);
    return database_number(database, "SELECT count(*)" FORKS,
                           VALUES(TEXT(id), NUMBER(number), TEXT(user->text)));
}

void run_lists_public(Database *database, const char *id, cJSON *rows)
{
    static const char sql[] =
        "SELECT " ROW_FOR("''") " FROM runs WHERE id = lower(?) AND NOT private";
    add_rows(database_query(database, sql, VALUES(TEXT(id))), rows);
}

#define ROUNDS                                                                                     \
    " FROM (SELECT * FROM rounds WHERE room = ?1 ORDER BY round LIMIT ?3 OFFSET ?4)"               \
    " JOIN runs ON number = run ORDER BY round"

int64_t run_lists_rounds(Database *database, const char *room, const Digest *user, int offset,
                         cJSON *rows)
{
    static const char page[] = "SELECT " ROW_FOR("?2") ", round, coalesce(won_by, -1)" ROUNDS;
    Query query = database_query(
        database, page, VALUES(TEXT(room), TEXT(user->text), NUMBER(PAGE_ROWS), NUMBER(offset)));
    while (query_next(&query)) {
        cJSON *row = add_row(&query, rows);
        int won_by = (int)query_number(&query, ROW_COLUMNS + 1);
        json_add_int(row, "round", query_number(&query, ROW_COLUMNS));
        cJSON_DeleteItemFromObjectCaseSensitive(row, "winner");
        json_add_text(row, "winner",
                      cJSON_GetStringValue(cJSON_GetArrayItem(json_get(row, "names"), won_by)));
    }
    return database_number(database, "SELECT count(*) FROM rounds WHERE room = ?",
                           VALUES(TEXT(room)));
}

void run_lists_offered(Database *database, const Digest *user, const LeftIn *where, cJSON *rows)
{
    static const char latest[] =
        "SELECT " ROW_FOR("?1") ", 1 FROM run_players JOIN runs ON number = run"
                                " WHERE person = ?1 AND " IS_OFFERED
                                " AND (?2 IS NULL OR json_extract(about, ?2) = ?3)"
                                " ORDER BY claim DESC LIMIT 1";
    add_rows(database_query(database, latest,
                            VALUES(TEXT(user->text), TEXT(where->path), TEXT(where->value))),
             rows);
}
