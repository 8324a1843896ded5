#include "server/store/runs.h"

#include "server/history/packing.h"
#include "server/store/database.h"

#define ROW_COLUMNS                                                                                \
    "id, game, names, scores, marks, length, time, hz, status, board, rules, winner, seconds, "    \
    "parent, parent_tick"
#define ON_BOARD "game = ?1 AND rules = ?2 AND board = ?3 AND day = ?4"
#define BOARD_VALUES(game, board, day)                                                             \
    TEXT((game)->id), NUMBER((game)->rules), TEXT(board), TEXT(day)

static const char *print_and_delete(Buffer *text, cJSON *value)
{
    json_print(text, value);
    cJSON_Delete(value);
    return buffer_text(text);
}

/* Runs on a board have one seat. */
static int64_t sort_key_of(const StoredRun *run)
{
    int64_t score = run->outcome.scores[0];
    return run->setup.game->low_score_wins ? score : -score;
}

static int64_t insert_row(Database *database, const StoredRun *run)
{
    Buffer names = {0};
    Buffer scores = {0};
    Buffer setup = {0};
    cJSON *fields = cJSON_CreateObject();
    setup_to_json(&run->setup, fields);
    database_run(
        database,
        "INSERT INTO runs (id, game, rules, board, day, standing, kept, time, length, hz, status,"
        "  winner, marks, names, scores, setup, inputs) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
        "?, ?, ?, ?, ?, ?)",
        VALUES(
            TEXT(run->id), BOARD_VALUES(run->setup.game, run->board, run->day),
            NUMBER(sort_key_of(run)), NUMBER(run->kept), NUMBER(run->label.time),
            NUMBER(run->length), NUMBER(run->hz), TEXT(status_names[outcome_status(&run->outcome)]),
            NUMBER_IF(run->outcome.winner != GAME_NO_WINNER, run->outcome.winner),
            NUMBER(run->label.marks),
            TEXT(print_and_delete(&names, label_names_to_json(&run->label))),
            TEXT(print_and_delete(&scores, json_new_ints(run->outcome.scores, run->setup.seats))),
            TEXT(print_and_delete(&setup, fields)), BYTES(run->inputs.bytes, run->inputs.size)));
    buffer_free(&names);
    buffer_free(&scores);
    buffer_free(&setup);
    return sqlite3_last_insert_rowid(database->handle);
}

static void drop_oldest_passing_runs(Database *database)
{
    database_run(database,
                 "DELETE FROM runs INDEXED BY passing_runs"
                 " WHERE board IS NULL AND NOT kept AND number <= ("
                 "  SELECT number FROM runs INDEXED BY passing_runs"
                 "  WHERE board IS NULL AND NOT kept ORDER BY number DESC LIMIT 1 OFFSET ?)",
                 VALUES(NUMBER(MAX_PASSING_RUNS)));
}

static Credits release_names(Database *database, int64_t number)
{
    Credits credits = {0};
    Query query = database_query(database, "SELECT name FROM held_names WHERE run = ?",
                                 VALUES(NUMBER(number)));
    while (query_next(&query))
        if (credits.count < MAX_RUN_NAMES)
            query_copy_text(&query, 0, credits.names[credits.count++], NAME_SIZE);
    database_run(database, "DELETE FROM held_names WHERE run = ?", VALUES(NUMBER(number)));
    return credits;
}

/* The run is the newest, so it comes after all that it ties with. */
static Placing place(Database *database, const StoredRun *run, int64_t number)
{
    const Game *game = run->setup.game;
    Placing placing = {
        .rank = database_number(
            database, "SELECT count(*) FROM runs WHERE " ON_BOARD " AND standing <= ?5",
            VALUES(BOARD_VALUES(game, run->board, run->day), NUMBER(sort_key_of(run))))};
    placing.holds_names = placing.rank <= PAGE_ROWS;
    if (!placing.holds_names)
        return placing;
    for (int i = 0; i < run->credits.count; i++)
        database_run(
            database, "INSERT OR IGNORE INTO held_names VALUES (?, ?, ?)",
            VALUES(NUMBER(number), TEXT(run->credits.names[i]), TEXT(run->credits.people[i].text)));
    int64_t displaced = database_number(
        database,
        "SELECT number FROM runs WHERE " ON_BOARD " ORDER BY standing, number LIMIT 1 OFFSET ?5",
        VALUES(BOARD_VALUES(game, run->board, run->day), NUMBER(PAGE_ROWS)));
    placing.displaced = release_names(database, displaced);
    return placing;
}

Placing runs_insert(Database *database, const StoredRun *run)
{
    Placing placing = {0};
    int64_t number =
        database_number(database, "SELECT number FROM runs WHERE id = ?", VALUES(TEXT(run->id)));
    if (!number) {
        number = insert_row(database, run);
        if (run->board)
            placing = place(database, run, number);
        else
            drop_oldest_passing_runs(database);
    } else if (run->kept) {
        database_run(database, "UPDATE runs SET kept = 1 WHERE number = ? AND NOT kept",
                     VALUES(NUMBER(number)));
    }
    for (int i = 0; i < run->people_count; i++)
        database_run(database, "INSERT OR IGNORE INTO run_people VALUES (?, ?)",
                     VALUES(NUMBER(number), TEXT(run->people[i].text)));
    return placing;
}

static void add_rows(Query query, cJSON *rows)
{
    while (query_next(&query)) {
        cJSON *row = json_append_object(rows);
        const char *board = query_text(&query, 9);
        json_add_text(row, "run", query_text(&query, 0));
        json_add_text(row, "game", query_text(&query, 1));
        cJSON_AddItemToObject(row, "names", query_json(&query, 2));
        cJSON_AddItemToObject(row, "scores", query_json(&query, 3));
        cJSON_AddItemToObject(row, "marks",
                              protocol_marks_to_json((unsigned)query_number(&query, 4)));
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
    }
}

void runs_list_board(Database *database, const Game *game, const char *board, const char *day,
                     cJSON *rows)
{
    add_rows(database_query(database,
                            "SELECT " ROW_COLUMNS " FROM runs WHERE " ON_BOARD
                            " ORDER BY standing, number LIMIT ?5",
                            VALUES(BOARD_VALUES(game, board, day), NUMBER(PAGE_ROWS))),
             rows);
}

int64_t runs_list_own(Database *database, const Digest *person, int offset, cJSON *rows)
{
    add_rows(database_query(database,
                            "SELECT " ROW_COLUMNS " FROM run_people JOIN runs ON number = run"
                            " WHERE person = ? ORDER BY run DESC LIMIT ? OFFSET ?",
                            VALUES(TEXT(person->text), NUMBER(PAGE_ROWS), NUMBER(offset))),
             rows);
    return database_number(database, "SELECT count(*) FROM run_people WHERE person = ?",
                           VALUES(TEXT(person->text)));
}

static bool rebuild(const Query *query, Replay *replay)
{
    Setup setup;
    Problem problem;
    cJSON *fields = query_json(query, 0);
    bool known = setup_from_json(&setup, fields, &problem);
    cJSON_Delete(fields);
    if (!known)
        return database_reject(query->database, problem.text);

    cJSON *names = query_json(query, 1);
    label_read_names(&replay->label, names);
    cJSON_Delete(names);
    replay->label.marks = (unsigned)query_number(query, 2);
    replay->label.time = query_number(query, 3);

    size_t size;
    const uint8_t *inputs = query_bytes(query, 5, &size);
    Playhead head;
    timeline_init(&replay->timeline, &setup);
    playhead_init(&head, &replay->timeline);
    bool whole =
        packing_play(&replay->timeline, &head, inputs, size) && head.tick == query_number(query, 4);
    playhead_free(&head);
    return whole || database_reject(query->database, "that run is damaged on the server's disk");
}

bool runs_load(Database *database, const char *id, Replay *replay)
{
    bool found = false;
    Query query = database_query(
        database, "SELECT setup, names, marks, time, length, inputs FROM runs WHERE id = ?",
        VALUES(TEXT(id)));
    while (query_next(&query))
        found = rebuild(&query, replay);
    return found;
}

void runs_load_held_names(Database *database,
                          void (*hold)(void *context, const char *name, const Digest *person),
                          void *context)
{
    Query query = database_query(database, "SELECT name, person FROM held_names", NULL);
    while (query_next(&query)) {
        Digest person = {0};
        query_copy_text(&query, 1, person.text, sizeof person.text);
        hold(context, query_text(&query, 0), &person);
    }
}
