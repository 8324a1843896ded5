#include "server/store/schema.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { APPLICATION_ID = 0x41726361 }; /* "Arca" */

/* To check every page of a larger database would keep players waiting. The writer stops at any
 * damage that it meets later, and a backup reads every page. */
enum { LARGEST_TO_CHECK = 64 << 20 };

#define BOARD_KEY                                                                                  \
    "game TEXT NOT NULL, rules INTEGER NOT NULL, board TEXT NOT NULL, day TEXT NOT NULL,"
/* Version 1 knew whose a run was only by its held names, or if it was one person's alone. */
#define VERSION_1_PLAYER                                                                           \
    "CASE names WHEN '[]' THEN '' ELSE coalesce("                                                  \
    "(SELECT person FROM held_names WHERE run = number AND name = json_extract(names, '$[0]')),"   \
    "(SELECT min(person) FROM run_people WHERE run = number GROUP BY run HAVING count(*) = 1), "   \
    "names) END"
/* Nor did it know who played a run that it stored unfinished, apart from who saved it. */
#define VERSION_1_PLAYERS                                                                          \
    "SELECT run, person, 0 AS seat, 0 AS claim FROM run_people JOIN main.runs ON number = run"     \
    " WHERE status = 'playing'"

#define BESTS_OF_RUNS                                                                              \
    "SELECT game, rules, board, day, player, standing, number AS run FROM (SELECT game, rules,"    \
    " board, day, player, standing, number, row_number() OVER (PARTITION BY game, rules, board,"   \
    " day, player ORDER BY standing, number) AS place FROM runs WHERE board IS NOT NULL)"          \
    " WHERE place = 1"

/* Step n takes version n to version n + 1. A released step is never edited: add another.
 * `person` and `ticket` are digests, `inputs` are as history/packing.h has them, and `marks` are
 * proto/protocol.h's bits. */
static const char *const steps[] = {
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;"

    "CREATE TABLE runs ("
    "  number INTEGER PRIMARY KEY," /* in order of arrival, which breaks ties */
    "  id TEXT NOT NULL UNIQUE, game TEXT NOT NULL,"
    "  board TEXT, day TEXT NOT NULL," /* the day is empty but on the daily board */
    "  standing INTEGER NOT NULL,"     /* the score, turned so that lower is better */
    "  kept INTEGER NOT NULL, time INTEGER NOT NULL, length INTEGER NOT NULL,"
    "  hz INTEGER NOT NULL, status TEXT NOT NULL, marks INTEGER NOT NULL,"
    "  names TEXT NOT NULL, scores TEXT NOT NULL, setup TEXT NOT NULL," /* JSON */
    "  inputs BLOB NOT NULL);"
    "CREATE INDEX boards ON runs (game, board, day, standing) WHERE board IS NOT NULL;"
    "CREATE INDEX passing_runs ON runs (number) WHERE board IS NULL AND NOT kept;"
    "CREATE TABLE run_people ("
    "  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, person TEXT NOT NULL,"
    "  PRIMARY KEY (run, person)) WITHOUT ROWID;"
    "CREATE INDEX own_runs ON run_people (person, run);"
    "CREATE TABLE held_names (" /* of the runs that a leaderboard shows */
    "  run INTEGER NOT NULL REFERENCES runs, name TEXT NOT NULL, person TEXT NOT NULL,"
    "  PRIMARY KEY (run, name)) WITHOUT ROWID;"

    "CREATE TABLE daily_attempts (day TEXT NOT NULL, game TEXT NOT NULL, person TEXT NOT NULL,"
    "  PRIMARY KEY (day, game, person)) WITHOUT ROWID;"
    "CREATE TABLE bans (name TEXT NOT NULL, person TEXT NOT NULL, origin TEXT NOT NULL,"
    "  PRIMARY KEY (name, person, origin)) WITHOUT ROWID;"

    "CREATE TABLE rooms (id INTEGER PRIMARY KEY, about TEXT NOT NULL);" /* JSON */
    "CREATE TABLE room_people ("
    "  room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE, place INTEGER NOT NULL,"
    "  part TEXT NOT NULL, person TEXT NOT NULL, ticket TEXT NOT NULL, name TEXT NOT NULL,"
    "  seat INTEGER NOT NULL, bot INTEGER NOT NULL, view TEXT NOT NULL,"
    "  PRIMARY KEY (room, place)) WITHOUT ROWID;"
    /* Only ever appended to, and without an index, so a thousand rooms dirty a few pages. */
    "CREATE TABLE room_entries (number INTEGER PRIMARY KEY, room INTEGER NOT NULL,"
    "  after_tick INTEGER NOT NULL, shown_tick INTEGER NOT NULL, marks INTEGER NOT NULL,"
    "  inputs BLOB NOT NULL);",

    "ALTER TABLE runs ADD rules INTEGER NOT NULL DEFAULT 1;"
    "ALTER TABLE runs ADD winner INTEGER;" /* this and the next three are NULL where unknown */
    "ALTER TABLE runs ADD seconds INTEGER;"
    "ALTER TABLE runs ADD parent TEXT;" /* the id of the run that it was forked from */
    "ALTER TABLE runs ADD parent_tick INTEGER;"
    "ALTER TABLE runs ADD base BLOB;"   /* the block that `inputs` follow, if any */
    "ALTER TABLE runs ADD player TEXT;" /* who it counts for, on a board that shows each once */
    "ALTER TABLE runs ADD payer TEXT; ALTER TABLE runs ADD origin TEXT;"
    "ALTER TABLE runs ADD charged INTEGER NOT NULL DEFAULT 0;" /* to those two, in bytes */
    "UPDATE runs SET player = " VERSION_1_PLAYER " WHERE board IS NOT NULL;"
    "DROP INDEX boards;"
    "CREATE INDEX boards ON runs (game, rules, board, day, standing) WHERE board IS NOT NULL;"
    "CREATE INDEX run_bases ON runs (base) WHERE base IS NOT NULL;"
    "CREATE INDEX passing_by_payer ON runs (payer) WHERE board IS NULL AND NOT kept;"
    "CREATE INDEX passing_by_origin ON runs (origin) WHERE board IS NULL AND NOT kept;"

    "CREATE TABLE board_bests (" BOARD_KEY " player TEXT NOT NULL, standing INTEGER NOT NULL,"
    "  run INTEGER NOT NULL, PRIMARY KEY (game, rules, board, day, player)) WITHOUT ROWID;"
    "CREATE INDEX bests_in_order ON board_bests (game, rules, board, day, standing, run);"
    "INSERT INTO board_bests " BESTS_OF_RUNS ";"
    /* How many runs, and how many people's bests, have each score. A rank is a sum of these. */
    "CREATE TABLE board_counts (" BOARD_KEY " standing INTEGER NOT NULL, runs INTEGER NOT NULL,"
    "  bests INTEGER NOT NULL, PRIMARY KEY (game, rules, board, day, standing)) WITHOUT ROWID;"
    "INSERT INTO board_counts SELECT game, rules, board, day, standing, count(*),"
    "  sum(number IN (SELECT run FROM board_bests)) FROM runs WHERE board IS NOT NULL"
    "  GROUP BY game, rules, board, day, standing;"

    /* `payer` and `origin` are set once a stored run needs the block. */
    "CREATE TABLE blocks (id BLOB NOT NULL UNIQUE, previous BLOB, payer TEXT, origin TEXT,"
    "  inputs BLOB NOT NULL);"
    "CREATE INDEX later_blocks ON blocks (previous) WHERE previous IS NOT NULL;"
    "CREATE TABLE usage (payer TEXT PRIMARY KEY, bytes INTEGER NOT NULL) WITHOUT ROWID;"

    /* This takes the place of a room's entries, which only version 1 wrote. */
    "CREATE TABLE room_histories ("
    "room INTEGER PRIMARY KEY, shown_tick INTEGER NOT NULL, marks INTEGER NOT NULL,"
    " status TEXT NOT NULL, scores TEXT NOT NULL, base BLOB, inputs BLOB NOT NULL,"
    " played_ms INTEGER NOT NULL DEFAULT 0);"
    "CREATE INDEX room_bases ON room_histories (base) WHERE base IS NOT NULL;"
    "DELETE FROM room_entries WHERE room NOT IN (SELECT id FROM rooms);"
    "CREATE INDEX entries_by_room ON room_entries (room);"

    "CREATE TABLE codes ("
    "code TEXT PRIMARY KEY, sealed_token BLOB NOT NULL, name TEXT NOT NULL) WITHOUT ROWID;"

    /* Version 1 didn't note this, but only public runs got on a board. */
    "ALTER TABLE runs ADD private INTEGER NOT NULL DEFAULT 0;"
    "UPDATE runs SET private = 1 WHERE board IS NULL;"
    "ALTER TABLE runs ADD par INTEGER;"
    "ALTER TABLE runs ADD parent_stretch TEXT;" /* see history/lineage.h */
    "CREATE INDEX forks_of_runs ON runs (parent) WHERE parent IS NOT NULL;"
    "CREATE INDEX forks_of_stretches ON runs (parent_stretch) WHERE parent_stretch IS NOT NULL;"
    "CREATE TABLE run_stretches ("
    "run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, stretch TEXT NOT NULL,"
    " last_tick INTEGER NOT NULL, PRIMARY KEY (run, stretch)) WITHOUT ROWID;"
    "CREATE INDEX runs_by_stretch ON run_stretches (stretch, last_tick);"

    /* Only an unfinished run has these: its room as JSON, and who may continue it. */
    "ALTER TABLE runs ADD about TEXT;"
    "CREATE TABLE run_players (run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,"
    "  person TEXT NOT NULL, seat INTEGER NOT NULL, claim INTEGER NOT NULL,"
    "  PRIMARY KEY (run, person)) WITHOUT ROWID;"
    "CREATE INDEX offered_runs ON run_players (person) WHERE claim > 1;"
    "INSERT INTO run_players " VERSION_1_PLAYERS ";",

    /* Here, and in room_people's `id`, a person is as people/people.h has them. In the older
     * tables, `person` is a user. */
    "CREATE TABLE people (number INTEGER PRIMARY KEY," /* the last seen last */
    "  id TEXT NOT NULL UNIQUE, user TEXT NOT NULL, name TEXT NOT NULL, asked INTEGER NOT NULL);"
    "CREATE TABLE credits (run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,"
    "  place INTEGER NOT NULL, person TEXT NOT NULL," /* the place is among the run's names */
    "  PRIMARY KEY (run, place)) WITHOUT ROWID;"
    "CREATE INDEX credits_by_person ON credits (person);"
    "ALTER TABLE room_people ADD id TEXT NOT NULL DEFAULT '';"
    /* Each name that a user is known to have played under is a person, and all their guests one. */
    "CREATE VIEW credited AS SELECT *, printf('%012d', min(run * 8 + place) OVER ("
    "PARTITION BY user,  iif(rtrim(name, '0123456789') = 'guest', '', name))) AS id FROM ("
    "  SELECT number AS run, key AS place, value AS name, coalesce("
    "    (SELECT person FROM held_names WHERE run = number AND name = value),"
    "    iif(key = 0 AND board IS NOT NULL AND player NOT LIKE '[%', player, NULL),"
    "    (SELECT min(person) FROM run_people WHERE run = number HAVING count(*) = 1)) AS user"
    "  FROM runs, json_each(names)) WHERE user != '';"
    "INSERT INTO credits SELECT run, place, id FROM credited;"
    "INSERT OR REPLACE INTO people SELECT NULL, id, user, name, 0 FROM credited ORDER BY run;"
    "DROP VIEW credited;",

    "ALTER TABLE runs ADD why TEXT;" /* a finished run is not on the board that was hoped for */
    "UPDATE runs SET why = CASE WHEN marks & 1 THEN"
    "  'it has a chosen seed, its own options or several seats'"
    "  WHEN marks & 2 THEN 'it took a hint'"
    "  WHEN board IS NULL THEN 'it was private or unsolved, or the host took it off its board'"
    "  WHEN board = 'bot' THEN 'a bot or the autopilot played, or it wasn''t on a timer'"
    "  WHEN board = 'crowd' THEN 'several people steered' ELSE 'it was rewound' END"
    " WHERE status != 'playing' AND coalesce(board, '') NOT IN ('solo', 'daily', 'team');"
    /* A run's `names` stay as they were stored, and these take their place when it is read. */
    "CREATE TABLE new_names (person TEXT PRIMARY KEY, name TEXT NOT NULL) WITHOUT ROWID;"
    "CREATE TRIGGER unused_names AFTER DELETE ON credits BEGIN DELETE FROM new_names"
    "  WHERE person = old.person AND NOT EXISTS (SELECT 1 FROM credits WHERE person = old.person);"
    " END;"
    "CREATE INDEX names_by_holder ON held_names (person);"
    "ALTER TABLE run_people ADD game TEXT;"
    "UPDATE run_people SET game = (SELECT game FROM runs WHERE number = run);"
    "CREATE INDEX own_runs_by_game ON run_people (person, game, run);"
    /* These let branches.c visit only the rows that it changes. */
    "ALTER TABLE runs ADD forked_by TEXT;"
    "ALTER TABLE runs ADD adoption INTEGER NOT NULL DEFAULT 0;"
    "UPDATE runs AS fork SET forked_by = player, adoption = coalesce("
    "  (SELECT 1 + (status != 'playing') FROM runs WHERE id = fork.parent), 0)"
    " WHERE parent_tick IS NOT NULL;"
    "DROP INDEX forks_of_stretches;"
    "CREATE INDEX forks_of_stretches ON runs (parent_stretch, adoption, parent_tick)"
    "  WHERE parent_stretch IS NOT NULL;"
    "ALTER TABLE run_stretches ADD ended INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE run_stretches ADD forked INTEGER NOT NULL DEFAULT 0;"
    "UPDATE run_stretches SET ended = (SELECT status != 'playing' FROM runs WHERE number = run);"
    "DROP INDEX runs_by_stretch;"
    "CREATE INDEX runs_by_stretch ON run_stretches (stretch, ended, last_tick DESC, run);"
    "CREATE INDEX unforked_stretches ON run_stretches (stretch, last_tick) WHERE NOT forked;"
    /* The game and the seed, while the run waits and can rank: see hub/stakes.h. */
    "ALTER TABLE run_players ADD stake TEXT;"
    "UPDATE run_players SET stake = (SELECT game || ' ' || json_extract(setup, '$.seed')"
    "  FROM runs WHERE number = run AND NOT private AND NOT marks & 15) WHERE claim > 0;"
    "CREATE INDEX stakes ON run_players (stake) WHERE stake IS NOT NULL;"
    "ALTER TABLE daily_attempts ADD origin TEXT NOT NULL DEFAULT '';"
    /* Until then the address gets no new tokens. If it is 0, all from there are banned. */
    "ALTER TABLE bans ADD until INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE runs ADD seating TEXT;" /* as in a replay file; NULL in older runs */
    /* `room` is a room's key, and `won_by` a place among the run's names. */
    "CREATE TABLE rounds (run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,"
    "  room TEXT NOT NULL, round INTEGER NOT NULL, won_by INTEGER);"
    "CREATE INDEX rounds_by_room ON rounds (room, round);",
};

static int64_t size_of(const char *path, const char *suffix)
{
    Buffer name = {0};
    buffer_printf(&name, "%s%s", path, suffix);
    struct stat status;
    int64_t size = stat(name.bytes, &status) == 0 ? status.st_size : 0;
    buffer_free(&name);
    return size;
}

static bool refuse_damaged(const char *path, const char *cause, Problem *problem)
{
    return problem_set(problem,
                       "%s is damaged (%.60s) and was left as it is; restore a backup, or move "
                       "it away to start afresh",
                       path, cause);
}

static bool inspect_open(Database *database, const char *path, Problem *problem)
{
    int64_t owner = database_number(database, "PRAGMA application_id", NULL);
    int64_t version = database_number(database, "PRAGMA user_version", NULL);
    if (version > COUNT_OF(steps))
        return problem_set(problem,
                           "%s is from a newer version of arcade (format %lld; this one knows "
                           "%d) and was left as it is; upgrade, or choose another --data",
                           path, (long long)version, COUNT_OF(steps));
    bool empty = database_number(database, "SELECT count(*) FROM sqlite_master", NULL) == 0;
    if (!database->error && (empty ? version != 0 : owner != APPLICATION_ID || version < 1))
        return problem_set(problem, "%s is not an arcade database, and was left as it is", path);
    const char *check =
        size_of(path, "") <= LARGEST_TO_CHECK ? "PRAGMA quick_check(1)" : "SELECT 'ok'";
    for (Query query = database_query(database, check, NULL); query_next(&query);)
        if (strcmp(query_text(&query, 0), "ok") != 0)
            database_check(database, SQLITE_CORRUPT);
    if (database->error == SQLITE_CORRUPT || database->error == SQLITE_NOTADB)
        return refuse_damaged(path, sqlite3_errstr(database->error), problem);
    return !database->error ||
           problem_set(problem, "can't read %s: %s", path, sqlite3_errstr(database->error));
}

bool schema_inspect(const char *path, Problem *problem)
{
    /* SQLite would take this for a new database, and delete the log. */
    if (size_of(path, "") == 0)
        return size_of(path, "-wal") == 0 ||
               refuse_damaged(path, "it is gone or empty, but its -wal file is not", problem);
    if (access(path, R_OK) != 0)
        return problem_set(problem, "can't read %s: %s", path, strerror(errno));
    Database database;
    database_open_to_read(&database, path);
    bool good = inspect_open(&database, path, problem);
    database_close(&database);
    return good;
}

bool schema_migrate(Database *database)
{
    int64_t version = database_number(database, "PRAGMA user_version", NULL);
    if (version >= COUNT_OF(steps))
        return true;
    Buffer script = {0};
    buffer_add_text(&script, "BEGIN IMMEDIATE;");
    for (; version < COUNT_OF(steps); version++)
        buffer_add_text(&script, steps[version]);
    buffer_printf(&script, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
                  APPLICATION_ID, COUNT_OF(steps));
    bool done = database_script(database, script.bytes);
    buffer_free(&script);
    return done;
}

Database *schema_open_to_read(Database *file, Database *copy, const char *path)
{
    database_open_to_read(file, path);
    int64_t version = database_number(file, "PRAGMA user_version", NULL);
    bool is_old = version > 0 && version < COUNT_OF(steps);
    if (!is_old || copy->error)
        database_close(copy);
    if (!is_old)
        return file;
    if (!copy->handle && database_open_copy(copy, file))
        schema_migrate(copy);
    return copy;
}
