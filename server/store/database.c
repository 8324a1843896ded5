#include "server/store/database.h"

#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUSY_MS = 8000, PRIMARY_CODE = 0xFF, MAX_STORED_DEPTH = 8 };

static const char *in_plain_words(int code)
{
    switch (code) {
    case SQLITE_FULL:
        return "the server's disk is full";
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
    case SQLITE_PERM:
        return "the server's data folder is read-only or missing";
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return "the server's database is damaged";
    case SQLITE_BUSY:
        return "another program has locked the server's database";
    default:
        return "the server's disk is full or failing";
    }
}

bool database_check(Database *database, int code)
{
    if (!database->error && code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE) {
        database->error = code & PRIMARY_CODE;
        problem_set(&database->problem, "%s (%s)", in_plain_words(database->error),
                    sqlite3_errstr(code));
    }
    return !database->error;
}

bool database_reject(Database *database, const char *why)
{
    if (!database->error) {
        database->error = SQLITE_MISMATCH;
        problem_set(&database->problem, "%s", why);
    }
    return false;
}

static bool open_with(Database *database, const char *path, const char *query, int flags)
{
    Buffer uri = {0};
    buffer_add_text(&uri, "file:");
    for (; *path; path++)
        buffer_printf(&uri, "%%%02x", (uint8_t)*path);
    buffer_add_text(&uri, query);
    *database = (Database){0};
    int code = sqlite3_open_v2(uri.bytes, &database->handle,
                               flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL);
    buffer_free(&uri);
    return database_check(database, code) &&
           database_check(database, sqlite3_busy_timeout(database->handle, BUSY_MS));
}

bool database_open(Database *database, const char *path)
{
    /* SQLite would let everyone read it, and gives its other files the mode of this one. */
    if (access(path, F_OK) != 0) {
        int made = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
        if (made >= 0)
            close(made);
    }
    return open_with(database, path, "", SQLITE_OPEN_READWRITE) &&
           database_script(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                                     "PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;"
                                     "PRAGMA journal_size_limit = 8000000");
}

bool database_open_plainly(Database *database, const char *path)
{
    return open_with(database, path, "", SQLITE_OPEN_READWRITE) &&
           database_script(database, "PRAGMA journal_mode = MEMORY");
}

/* With no log, or an empty one, the file is whole, and "immutable" reads it without making any. */
bool database_open_to_read(Database *database, const char *path)
{
    Buffer log = {0};
    buffer_printf(&log, "%s-wal", path);
    struct stat status;
    bool has_log = stat(log.bytes, &status) == 0;
    buffer_free(&log);
    if (has_log) {
        open_with(database, path, "", SQLITE_OPEN_READONLY);
        if (database_run(database, "PRAGMA user_version", NULL) || status.st_size > 0)
            return !database->error;
        database_close(database);
    }
    return open_with(database, path, "?immutable=1", SQLITE_OPEN_READONLY);
}

bool database_open_copy(Database *database, const Database *source)
{
    *database = (Database){0};
    database_check(database, sqlite3_open(":memory:", &database->handle));
    sqlite3_backup *backup = sqlite3_backup_init(database->handle, "main", source->handle, "main");
    sqlite3_backup_step(backup, -1);
    return database_check(database, backup ? sqlite3_backup_finish(backup) : SQLITE_ERROR);
}

void database_close(Database *database)
{
    for (int i = 0; i < MAX_STATEMENTS; i++)
        sqlite3_finalize(database->statements[i].prepared);
    memset(database->statements, 0, sizeof database->statements);
    sqlite3_close(database->handle);
    database->handle = NULL;
}

static sqlite3_stmt *prepare(Database *database, const char *sql)
{
    int i = 0;
    while (database->statements[i].sql && database->statements[i].sql != sql)
        i++;
    assert(i < MAX_STATEMENTS - 1);
    sqlite3_stmt **prepared = &database->statements[i].prepared;
    database->statements[i].sql = sql;
    if (*prepared)
        sqlite3_reset(*prepared);
    else
        database_check(database, sqlite3_prepare_v2(database->handle, sql, -1, prepared, NULL));
    return *prepared;
}

static int bind_value(sqlite3_stmt *prepared, int place, const Value *value)
{
    if (value->kind == VALUE_NULL)
        return sqlite3_bind_null(prepared, place);
    if (value->kind == VALUE_NUMBER)
        return sqlite3_bind_int64(prepared, place, value->number);
    if (value->kind == VALUE_TEXT)
        return sqlite3_bind_text(prepared, place, value->bytes, -1, SQLITE_STATIC);
    return sqlite3_bind_blob64(prepared, place, value->bytes ? value->bytes : "", value->number,
                               SQLITE_STATIC);
}

Query database_query(Database *database, const char *sql, const Value *values)
{
    Query query = {database, database->error ? NULL : prepare(database, sql)};
    for (int i = 0; query.prepared && values && values[i].kind != VALUE_END; i++)
        database_check(database, bind_value(query.prepared, i + 1, &values[i]));
    return query;
}

bool query_next(Query *query)
{
    int code = query->database->error ? SQLITE_DONE : sqlite3_step(query->prepared);
    database_check(query->database, code);
    if (code != SQLITE_ROW)
        sqlite3_reset(query->prepared);
    return code == SQLITE_ROW;
}

int64_t database_number(Database *database, const char *sql, const Value *values)
{
    int64_t number = 0;
    for (Query query = database_query(database, sql, values); query_next(&query);)
        number = query_number(&query, 0);
    return number;
}

bool database_run(Database *database, const char *sql, const Value *values)
{
    database_number(database, sql, values);
    return !database->error;
}

bool database_script(Database *database, const char *sql)
{
    return !database->error &&
           database_check(database, sqlite3_exec(database->handle, sql, NULL, NULL, NULL));
}

void database_recover(Database *database)
{
    if (database->handle && !sqlite3_get_autocommit(database->handle))
        sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
    database->error = 0;
}

int64_t query_number(const Query *query, int column)
{
    return sqlite3_column_int64(query->prepared, column);
}

cJSON *query_number_or_null(const Query *query, int column)
{
    return sqlite3_column_type(query->prepared, column) == SQLITE_NULL
               ? cJSON_CreateNull()
               : json_new_int(query_number(query, column));
}

const char *query_text(const Query *query, int column)
{
    const char *text = (const char *)sqlite3_column_text(query->prepared, column);
    return text ? text : "";
}

void query_copy_text(const Query *query, int column, char *text, size_t size)
{
    snprintf(text, size, "%s", query_text(query, column));
}

const uint8_t *query_bytes(const Query *query, int column, size_t *size)
{
    const uint8_t *bytes = sqlite3_column_blob(query->prepared, column);
    *size = sqlite3_column_bytes(query->prepared, column);
    return bytes;
}

cJSON *query_json(const Query *query, int column)
{
    const char *text = query_text(query, column);
    JsonError error;
    cJSON *value = json_parse(text, strlen(text), MAX_STORED_DEPTH, &error);
    return value ? value : cJSON_CreateNull();
}
