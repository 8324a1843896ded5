#include "server/store/runs.h"

#include "server/store/blocks.h"
#include "server/store/branches.h"
#include "server/store/people_rows.h"
#include "server/store/unfinished_runs.h"
#include "server/store/usage.h"

#define PASSING "board IS NULL AND NOT kept"

/* About what a run takes beside its inputs, with its indexes; and what each person or trunk adds.
 */
enum { ROW_BYTES = 900, USER_BYTES = 100 };

static const char *print_and_delete(Buffer *text, cJSON *value)
{
    json_print(text, value);
    cJSON_Delete(value);
    return buffer_text(text);
}

/* Runs on a board have one seat. */
static int64_t sort_key_of(const StoredRun *run)
{
    int64_t score = 0;
    for (int seat = 0; seat < run->setup.seats; seat++)
        score += run->outcome.scores[seat];
    return run->setup.game->low_score_wins ? score : -score;
}

static BoardKey board_of(const StoredRun *run)
{
    return (BoardKey){run->setup.game->id, run->setup.game->rules, run->board, run->day};
}

static int64_t insert_row(Database *database, const StoredRun *run, const Buffer *tail,
                          int64_t charged)
{
    Buffer names = {0};
    Buffer seating = {0};
    Buffer scores = {0};
    Buffer setup = {0};
    cJSON *fields = cJSON_CreateObject();
    setup_to_json(&run->setup, fields);
    BoardKey key = board_of(run);
    database_run(
        database,
        "INSERT INTO runs (game, rules, board, day, id, standing, player, kept, time, length, hz,"
        "  status, winner, marks, names, scores, setup, payer, origin, charged, base, inputs,"
        "  private, seconds, par, why, seating)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        VALUES(
            BOARD_VALUES(&key), TEXT(run->id), NUMBER(sort_key_of(run)),
            TEXT(run->credits.users[0].text), NUMBER(run->kept), NUMBER(run->label.time),
            NUMBER(run->log.length), NUMBER(run->hz),
            TEXT(status_names[outcome_status(&run->outcome)]),
            NUMBER_IF(run->outcome.winner != GAME_NO_WINNER, run->outcome.winner),
            NUMBER(run->label.marks),
            TEXT(print_and_delete(&names, label_names_to_json(&run->label))),
            TEXT(print_and_delete(&scores, json_new_ints(run->outcome.scores, run->setup.seats))),
            TEXT(print_and_delete(&setup, fields)), TEXT(run->payer.user.text),
            TEXT(run->payer.origin.text), NUMBER(charged), blocks_base(&run->log),
            BYTES(tail->bytes, tail->size), NUMBER(run->private),
            NUMBER_IF(run->played_ms > 0 || run->log.length <= 1, run->played_ms / 1000),
            NUMBER_IF(run->par > 0, run->par), TEXT(run->why),
            TEXT(
                print_and_delete(&seating, label_seating_to_json(&run->label, run->setup.seats)))));
    buffer_free(&seating);
    buffer_free(&names);
    buffer_free(&scores);
    buffer_free(&setup);
    return sqlite3_last_insert_rowid(database->handle);
}

void runs_delete(Database *database, int64_t number)
{
    BlockId base;
    bool has_base = false;
    Query query =
        database_query(database, "SELECT base, payer, origin, charged FROM runs WHERE number = ?",
                       VALUES(NUMBER(number)));
    while (query_next(&query)) {
        has_base = blocks_read_id(&query, 0, &base);
        usage_add(database, query_text(&query, 1), query_text(&query, 2), -query_number(&query, 3));
    }
    database_run(database, "DELETE FROM runs WHERE number = ?", VALUES(NUMBER(number)));
    if (has_base)
        blocks_release(database, base);
}

/* Of those that count against the share that is used up; or 0. */
static int64_t oldest_passing_run(Database *database, const Payer *payer, const Usage *usage,
                                  int64_t budget)
{
    if (usage->user >= budget / USER_SHARES)
        return database_number(database,
                               "SELECT min(number) FROM runs WHERE payer = ? AND " PASSING,
                               VALUES(TEXT(payer->user.text)));
    if (usage->origin >= budget / ORIGIN_SHARES)
        return database_number(database,
                               "SELECT min(number) FROM runs WHERE origin = ? AND " PASSING,
                               VALUES(TEXT(payer->origin.text)));
    return database_number(
        database, "SELECT min(number) FROM runs INDEXED BY passing_runs WHERE " PASSING, NULL);
}

static Usage count_passing_runs(Database *database, const Payer *payer)
{
    Usage usage = {
        .all = database_number(
            database, "SELECT count(*) FROM runs INDEXED BY passing_runs WHERE " PASSING, NULL)};
    if (usage.all <= MAX_PASSING_RUNS)
        return usage;
    usage.user = database_number(database, "SELECT count(*) FROM runs WHERE payer = ? AND " PASSING,
                                 VALUES(TEXT(payer->user.text)));
    usage.origin = database_number(
        database, "SELECT count(*) FROM runs WHERE origin = nullif(?, '') AND " PASSING,
        VALUES(TEXT(payer->origin.text)));
    return usage;
}

/* Two at a time, so that a surplus that has come about in some other way shrinks. */
static void drop_surplus_passing_runs(Database *database, const Payer *payer)
{
    Usage usage = count_passing_runs(database, payer);
    for (int i = 0; i < 2 && usage.all - i > MAX_PASSING_RUNS; i++)
        runs_delete(database, oldest_passing_run(database, payer, &usage, MAX_PASSING_RUNS));
}

bool runs_make_space(Database *database, const Payer *payer, int64_t bytes, int64_t budget,
                     Problem *refusal)
{
    /* No run is deleted for one that would not fit even then. */
    if (!usage_fits(&(Usage){.user = bytes}, budget, "disk space", refusal))
        return false;
    for (;;) {
        Usage usage = usage_with(database, payer, bytes);
        if (usage_fits(&usage, budget, "disk space", refusal))
            return true;
        int64_t number = oldest_passing_run(database, payer, &usage, budget);
        if (!number)
            return false;
        runs_delete(database, number);
    }
}

static void list_as_round(Database *database, const RunRound *round, int64_t number)
{
    database_run(database, "INSERT INTO rounds VALUES (?, ?, ?, ?)",
                 VALUES(NUMBER(number), TEXT(round->room), NUMBER(round->number),
                        NUMBER_IF(round->won_by >= 0, round->won_by)));
    database_run(database, "DELETE FROM rounds WHERE room = ? AND round <= ?",
                 VALUES(TEXT(round->room), NUMBER(round->number - MAX_LISTED_ROUNDS)));
}

/* Returns the new row's number, or 0 for a refusal. */
static int64_t insert_new(Database *database, const StoredRun *run, int64_t budget,
                          Problem *refusal)
{
    Buffer tail = {0};
    blocks_add_tail(&tail, &run->log);
    int64_t bytes =
        ROW_BYTES + (int64_t)(tail.size + run->about.size) +
        (int64_t)(run->player_count + run->lineage.count + run->credits.count) * USER_BYTES +
        (int64_t)run->user_count * USER_BYTES;
    int64_t number = 0;
    if (runs_make_space(database, &run->payer, bytes + blocks_unpaid_bytes(database, &run->log),
                        budget, refusal)) {
        blocks_write(database, &run->log);
        blocks_charge(database, &run->log, &run->payer);
        number = insert_row(database, run, &tail, bytes);
        branches_link(database, run, number);
        if (run->round.room[0])
            list_as_round(database, &run->round, number);
        if (run->continues[0])
            unfinished_runs_unlist(database, run->continues);
        for (int i = 0; i < run->credits.count && run->credits.people[i][0]; i++)
            database_run(database, "INSERT INTO credits VALUES (?, ?, ?)",
                         VALUES(NUMBER(number), NUMBER(i), TEXT(run->credits.people[i])));
        usage_add(database, run->payer.user.text, run->payer.origin.text, bytes);
    }
    buffer_free(&tail);
    return number;
}

/* Whoever keeps a passing run takes it over onto their own share. */
static bool keep_again(Database *database, const StoredRun *run, int64_t number, int64_t budget,
                       Problem *refusal)
{
    const Payer *payer = &run->payer;
    const Value *values = VALUES(NUMBER(number), TEXT(payer->user.text), TEXT(payer->origin.text));
    bool fits = true;
    Query row = database_query(
        database,
        "SELECT payer, origin, charged FROM runs WHERE number = ? AND " PASSING " AND payer != ?",
        VALUES(values[0], values[1]));
    int64_t bytes = 0;
    while (query_next(&row)) {
        Usage usage = usage_with(database, payer, query_number(&row, 2));
        usage.all = 0;
        fits = usage_fits(&usage, budget, "disk space", refusal);
        bytes = fits ? query_number(&row, 2) : 0;
        usage_add(database, query_text(&row, 0), query_text(&row, 1), -bytes);
    }
    if (bytes) {
        usage_add(database, payer->user.text, payer->origin.text, bytes);
        database_run(database, "UPDATE runs SET payer = ?2, origin = ?3 WHERE number = ?1", values);
    }
    return fits && database_run(database, "UPDATE runs SET kept = kept | ? WHERE number = ?",
                                VALUES(NUMBER(run->kept), NUMBER(number)));
}

bool runs_insert(Database *database, const StoredRun *run, int64_t budget, Placing *placing,
                 Problem *refusal)
{
    int64_t number =
        database_number(database, "SELECT number FROM runs WHERE id = ?", VALUES(TEXT(run->id)));
    bool is_new = !number;
    if (is_new)
        number = insert_new(database, run, budget, refusal);
    if (!number || (!is_new && run->kept && !keep_again(database, run, number, budget, refusal)))
        return false;
    /* Storing a run again gives no rights over it, but leaving it to be continued does. */
    bool names_owners = is_new || run->left_by.text[0];
    for (int i = 0; names_owners && i < run->user_count; i++)
        database_run(database, "INSERT OR IGNORE INTO run_people VALUES (?, ?, ?)",
                     VALUES(NUMBER(number), TEXT(run->users[i].text), TEXT(run->setup.game->id)));
    if (names_owners && run->about.size)
        unfinished_runs_put(database, run, number);
    BoardKey key = board_of(run);
    BoardEntry entry = {number, sort_key_of(run), run->credits.users[0].text};
    if (is_new && run->board)
        boards_place(database, &key, &entry, &run->credits, placing);
    else if (is_new)
        drop_surplus_passing_runs(database, &run->payer);
    return true;
}

static bool read_replay(const Query *query, Replay *replay)
{
    Setup setup;
    Problem problem;
    cJSON *fields = query_json(query, 0);
    bool known = setup_from_json(&setup, fields, &problem);
    cJSON_Delete(fields);
    if (!known)
        return database_reject(query->database, problem.text);

    replay->label.marks = (unsigned)query_number(query, 2);
    replay->label.time = query_number(query, 3);
    cJSON *names = query_json(query, 1);
    cJSON *seating = query_text(query, 7)[0] ? query_json(query, 7) : NULL;
    label_read_players(&replay->label, setup.seats, names, seating);
    cJSON_Delete(names);
    cJSON_Delete(seating);

    timeline_init(&replay->timeline, &setup);
    InputLog *log = &replay->timeline.log;
    return (blocks_load(query, 5, setup.game, log) && log->length == query_number(query, 4)) ||
           database_reject(query->database, RUN_IS_DAMAGED);
}

bool runs_load(Database *database, const char *id, Replay *replay)
{
    bool found = false;
    Query query =
        database_query(database,
                       "SELECT setup, " NAMES_OF_RUN
                       ", marks, time, length, base, inputs, seating FROM runs WHERE id = ?",
                       VALUES(TEXT(id)));
    while (query_next(&query))
        found = read_replay(&query, replay);
    return found;
}
