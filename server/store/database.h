/* One SQLite connection, used by one thread.
 *
 * The first failure sticks, and makes later statements do nothing. So a piece of work runs its
 * statements one after another and asks `database->error` once. Values are always bound, never
 * spliced into the SQL. */
#pragma once

#include "common/json.h"

#include <sqlite3.h>

enum { MAX_STATEMENTS = 128 };

/* A zeroed Database is closed. */
typedef struct Database {
    sqlite3 *handle;
    int error; /* a primary SQLite code */
    Problem problem;
    struct {
        const char *sql;
        sqlite3_stmt *prepared;
    } statements[MAX_STATEMENTS];
} Database;

typedef struct {
    enum { VALUE_END, VALUE_NULL, VALUE_NUMBER, VALUE_TEXT, VALUE_BYTES } kind;
    int64_t number; /* or the size of `bytes` */
    const void *bytes;
} Value;

#define VALUES(...) ((const Value[]){__VA_ARGS__, {0}})
#define NUMBER(value) ((Value){VALUE_NUMBER, (int64_t)(value), NULL})
#define NUMBER_IF(known, value)                                                                    \
    ((Value){(known) ? VALUE_NUMBER : VALUE_NULL, (int64_t)(value), NULL})
#define TEXT(value) ((Value){VALUE_TEXT, 0, (value)}) /* NULL is SQL's NULL */
#define BYTES(bytes, size) ((Value){VALUE_BYTES, (int64_t)(size), (bytes)})

typedef struct {
    Database *database;
    sqlite3_stmt *prepared;
} Query;

/* Opens for writing, creating the file if need be. */
bool database_open(Database *database, const char *path);
/* Opens for writing a file that nobody else uses, and keeps it one file. */
bool database_open_plainly(Database *database, const char *path);
/* Opens for reading, in a way that changes no file and works on a read-only disk. */
bool database_open_to_read(Database *database, const char *path);
/* Opens a copy in memory. */
bool database_open_copy(Database *database, const Database *source);
/* Keeps the error. */
void database_close(Database *database);
/* Takes a result code, and keeps it if it is the first failure. True if all is still well. */
bool database_check(Database *database, int code);
/* For stored data that makes no sense. It fails this piece of work only. Returns false. */
bool database_reject(Database *database, const char *why);

/* `sql` must be a literal: it is prepared once, and found again by its address. `values` may be
 * NULL, and what they point to must outlive the query. */
Query database_query(Database *database, const char *sql, const Value *values);
bool database_run(Database *database, const char *sql, const Value *values);
/* The first column of the last row, or 0. */
int64_t database_number(Database *database, const char *sql, const Value *values);
/* Several statements, without values. */
bool database_script(Database *database, const char *sql);
/* Forgets the error, and undoes any open transaction. */
void database_recover(Database *database);

/* Call it until it is false. */
bool query_next(Query *query);
int64_t query_number(const Query *query, int column);
/* The same as JSON, which is null for NULL. The caller's to delete. */
cJSON *query_number_or_null(const Query *query, int column);
/* "" for NULL. Good until the next row. */
const char *query_text(const Query *query, int column);
void query_copy_text(const Query *query, int column, char *text, size_t size);
const uint8_t *query_bytes(const Query *query, int column, size_t *size);
/* The caller's to delete; a JSON null if the text is anything else. */
cJSON *query_json(const Query *query, int column);
