#include "server/store/boards.h"

#include "server/store/people_rows.h"

#include <string.h>

static void count(Database *database, const BoardKey *key, int64_t sort_key, int runs, int bests)
{
    database_run(database,
                 "INSERT INTO board_counts VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)"
                 " ON CONFLICT DO UPDATE SET runs = runs + ?6, bests = bests + ?7",
                 VALUES(BOARD_VALUES(key), NUMBER(sort_key), NUMBER(runs), NUMBER(bests)));
}

/* Its number is 0 if that player has none. */
static BoardEntry best_of(Database *database, const BoardKey *key, const char *player)
{
    BoardEntry best = {.player = player};
    Query query = database_query(
        database, "SELECT run, standing FROM board_bests WHERE " ON_BOARD " AND player = ?5",
        VALUES(BOARD_VALUES(key), TEXT(player)));
    while (query_next(&query))
        best = (BoardEntry){query_number(&query, 0), query_number(&query, 1), player};
    return best;
}

static void replace_best(Database *database, const BoardKey *key, const BoardEntry *old,
                         const BoardEntry *best)
{
    if (old->number) {
        count(database, key, old->sort_key, 0, -1);
        database_run(database, "DELETE FROM board_bests WHERE " ON_BOARD " AND player = ?5",
                     VALUES(BOARD_VALUES(key), TEXT(old->player)));
    }
    if (best->number) {
        count(database, key, best->sort_key, 0, 1);
        database_run(database, "INSERT INTO board_bests VALUES (?, ?, ?, ?, ?, ?, ?)",
                     VALUES(BOARD_VALUES(key), TEXT(best->player), NUMBER(best->sort_key),
                            NUMBER(best->number)));
    }
}

static void release_names(Database *database, int64_t number, Buffer *released)
{
    Query query = database_query(database, "SELECT name FROM held_names WHERE run = ?",
                                 VALUES(NUMBER(number)));
    while (query_next(&query))
        buffer_add(released, query_text(&query, 0), strlen(query_text(&query, 0)) + 1);
    database_run(database, "DELETE FROM held_names WHERE run = ?", VALUES(NUMBER(number)));
}

#define RUNS_IN_ORDER "SELECT number FROM runs WHERE " ON_BOARD " ORDER BY standing, number"
#define BESTS_IN_ORDER "SELECT run FROM board_bests WHERE " ON_BOARD " ORDER BY standing, run"

static void release_unless_shown(Database *database, const BoardKey *key, int64_t number,
                                 Buffer *released)
{
    if (number && !database_number(database,
                                   "SELECT ?6 IN (" RUNS_IN_ORDER " LIMIT ?5)"
                                   " OR ?6 IN (" BESTS_IN_ORDER " LIMIT ?5)",
                                   VALUES(BOARD_VALUES(key), NUMBER(PAGE_ROWS), NUMBER(number))))
        release_names(database, number, released);
}

/* The new row may have pushed the last one off either page, or have beaten the player's best. */
static void hold_names(Database *database, const BoardKey *key, int64_t number, int64_t old_best,
                       const Credits *credits, Buffer *released)
{
    for (int i = 0; i < credits->count; i++)
        database_run(database, "INSERT OR IGNORE INTO held_names VALUES (?, ?, ?)",
                     VALUES(NUMBER(number), TEXT(credits->names[i]), TEXT(credits->users[i].text)));
    const Value *past_page = VALUES(BOARD_VALUES(key), NUMBER(PAGE_ROWS));
    int64_t run = database_number(database, RUNS_IN_ORDER " LIMIT 1 OFFSET ?5", past_page);
    int64_t best = database_number(database, BESTS_IN_ORDER " LIMIT 1 OFFSET ?5", past_page);
    release_unless_shown(database, key, run, released);
    release_unless_shown(database, key, best, released);
    release_unless_shown(database, key, old_best, released);
}

static PersonalBest describe_best(Database *database, const BoardKey *key, int64_t number)
{
    PersonalBest best = {0};
    Query query = database_query(database,
                                 "SELECT id, json_extract(" NAMES_OF_RUN
                                 ", '$[0]'), (SELECT sum(value) FROM json_each(scores)),"
                                 " (SELECT total(bests) FROM board_counts WHERE " ON_BOARD
                                 " AND standing <= own.standing)"
                                 " - (SELECT count(*) FROM board_bests WHERE " ON_BOARD
                                 "    AND standing = own.standing AND run > ?5)"
                                 " FROM runs AS own WHERE number = ?5",
                                 VALUES(BOARD_VALUES(key), NUMBER(number)));
    while (query_next(&query)) {
        query_copy_text(&query, 0, best.run, sizeof best.run);
        query_copy_text(&query, 1, best.name, sizeof best.name);
        best.score = query_number(&query, 2);
        best.rank = query_number(&query, 3);
    }
    return best;
}

int boards_top(Database *database, const BoardKey *key, PersonalBest rows[], int most)
{
    int found = 0;
    Query query = database_query(database, BESTS_IN_ORDER " LIMIT ?5",
                                 VALUES(BOARD_VALUES(key), NUMBER(most)));
    while (query_next(&query))
        rows[found++] = describe_best(database, key, query_number(&query, 0));
    return found;
}

PersonalBest boards_best_of(Database *database, const BoardKey *key, const Digest *user)
{
    return describe_best(database, key, best_of(database, key, user->text).number);
}

static PersonalBest earlier_best_of(Database *database, BoardKey key, const char *player)
{
    while (--key.rules >= 1) {
        int64_t number = best_of(database, &key, player).number;
        if (number)
            return describe_best(database, &key, number);
    }
    return (PersonalBest){0};
}

PersonalBest boards_earlier_best_of(Database *database, const BoardKey *key, const Digest *user)
{
    return earlier_best_of(database, *key, user->text);
}

int boards_locate(Database *database, const char *game, const char *run, int *rules,
                  char day[DAY_SIZE])
{
    int board = NO_BOARD;
    Query query = database_query(database,
                                 "SELECT board, rules, day FROM runs"
                                 " WHERE id = lower(?) AND game = ? AND board IS NOT NULL",
                                 VALUES(TEXT(run), TEXT(game)));
    while (query_next(&query)) {
        board = protocol_find_word(board_names, query_text(&query, 0));
        *rules = (int)query_number(&query, 1);
        query_copy_text(&query, 2, day, DAY_SIZE);
    }
    return board;
}

bool boards_has_runs(Database *database, const BoardKey *key)
{
    return database_number(database, "SELECT 1 FROM board_bests WHERE " ON_BOARD " LIMIT 1",
                           VALUES(BOARD_VALUES(key)));
}

static bool find_day(Database *database, const char *sql, const BoardKey *key, char day[DAY_SIZE])
{
    bool found = false;
    for (Query query = database_query(database, sql, VALUES(BOARD_VALUES(key))); query_next(&query);
         found = true)
        query_copy_text(&query, 0, day, DAY_SIZE);
    return found;
}

#define DAYS "SELECT day FROM board_bests WHERE game = ?1 AND rules = ?2 AND board = ?3"

bool boards_day_before(Database *database, const BoardKey *key, char day[DAY_SIZE])
{
    return find_day(database, DAYS " AND day < ?4 ORDER BY day DESC LIMIT 1", key, day);
}

bool boards_day_after(Database *database, const BoardKey *key, char day[DAY_SIZE])
{
    return find_day(database, DAYS " AND day > ?4 ORDER BY day LIMIT 1", key, day);
}

static int64_t best_above(Database *database, const BoardKey *key, const BoardEntry *best)
{
    return database_number(database,
                           "SELECT run FROM board_bests WHERE " ON_BOARD
                           " AND (standing, run) < (?5, ?6)"
                           " ORDER BY standing DESC, run DESC LIMIT 1",
                           VALUES(BOARD_VALUES(key), NUMBER(best->sort_key), NUMBER(best->number)));
}

/* The run is the newest, so it comes after all that it ties with. */
void boards_place(Database *database, const BoardKey *key, const BoardEntry *entry,
                  const Credits *credits, Placing *placing)
{
    count(database, key, entry->sort_key, 1, 0);
    placing->rank = database_number(
        database, "SELECT sum(runs) FROM board_counts WHERE " ON_BOARD " AND standing <= ?5",
        VALUES(BOARD_VALUES(key), NUMBER(entry->sort_key)));
    BoardEntry old = best_of(database, key, entry->player);
    bool is_best = !old.number || entry->sort_key < old.sort_key;
    if (is_best)
        replace_best(database, key, &old, entry);
    const BoardEntry *best = is_best ? entry : &old;
    placing->best = describe_best(database, key, best->number);
    placing->beaten = describe_best(database, key, is_best ? old.number : 0);
    placing->next = describe_best(database, key, best_above(database, key, best));
    if (!old.number)
        placing->earlier = earlier_best_of(database, *key, entry->player);
    placing->holds_names =
        placing->rank <= PAGE_ROWS || (is_best && placing->best.rank <= PAGE_ROWS);
    if (placing->holds_names)
        hold_names(database, key, entry->number, old.number, credits, &placing->released);
}

/* For a run that is off its board already, and of which the rest of the board doesn't know yet. */
static void forget(Database *database, const BoardKey *key, const BoardEntry *entry,
                   Buffer *released)
{
    count(database, key, entry->sort_key, -1, 0);
    release_names(database, entry->number, released);
    if (best_of(database, key, entry->player).number != entry->number)
        return;
    BoardEntry next = {.player = entry->player};
    Query query = database_query(database,
                                 "SELECT number, standing FROM runs WHERE " ON_BOARD
                                 " AND player = ?5 ORDER BY standing, number LIMIT 1",
                                 VALUES(BOARD_VALUES(key), TEXT(entry->player)));
    while (query_next(&query))
        next = (BoardEntry){query_number(&query, 0), query_number(&query, 1), entry->player};
    replace_best(database, key, entry, &next);
}

bool boards_remove(Database *database, int64_t number, Buffer *released)
{
    bool removed = false;
    Query row = database_query(database,
                               "UPDATE runs SET why = 'the host took it off its board'"
                               " WHERE number = ? AND board IS NOT NULL"
                               " RETURNING game, rules, board, day, standing, player",
                               VALUES(NUMBER(number)));
    for (; query_next(&row); removed = true) {
        BoardKey key = {query_text(&row, 0), (int)query_number(&row, 1), query_text(&row, 2),
                        query_text(&row, 3)};
        database_run(database, "UPDATE runs SET board = NULL WHERE number = ?",
                     VALUES(NUMBER(number)));
        forget(database, &key, &(BoardEntry){number, query_number(&row, 4), query_text(&row, 5)},
               released);
    }
    return removed;
}

void boards_load_held_names(Database *database,
                            void (*hold)(void *context, const char *name, const Digest *user,
                                         int count),
                            void *context)
{
    Query query = database_query(
        database, "SELECT name, person, count(*) FROM held_names GROUP BY name, person", NULL);
    while (query_next(&query)) {
        Digest user = {0};
        query_copy_text(&query, 1, user.text, sizeof user.text);
        hold(context, query_text(&query, 0), &user, (int)query_number(&query, 2));
    }
}
