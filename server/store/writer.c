#include "server/store/writer.h"

#include "server/base/log.h"
#include "server/store/folder.h"
#include "server/store/schema.h"

#include <string.h>
#include <unistd.h>

static void load_token_key(void *context, Database *database)
{
    Query query =
        database_query(database, "SELECT value FROM settings WHERE name = 'token_key'", NULL);
    while (query_next(&query)) {
        size_t size;
        const uint8_t *key = query_bytes(&query, 0, &size);
        if (size == SECRET_KEY_BYTES)
            memcpy(context, key, size);
    }
}

/* Logs each change between working and failing, rather than each failure. */
static void take_note(Writer *writer)
{
    Database *database = &writer->database;
    bool failing = database->error;
    if (database->handle &&
        (database->error == SQLITE_CORRUPT || database->error == SQLITE_NOTADB)) {
        writer->damaged = true;
        sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    }
    if (failing && !writer->failing)
        log_line("can't write %s: %s; games go on, but nothing is saved", writer->path.bytes,
                 database->problem.text);
    else if (!failing && writer->failing)
        log_line("%s can be written again", writer->path.bytes);
    writer->failing = failing;
}

static bool connect_to_write(Writer *writer)
{
    Database *database = &writer->database;
    if (writer->damaged)
        return database_check(database, SQLITE_CORRUPT);
    database_recover(database);
    if (database->handle)
        return true;
    if (database_open(database, writer->path.bytes) && schema_migrate(database) &&
        database_run(database, "INSERT OR IGNORE INTO settings VALUES ('token_key', ?)",
                     VALUES(BYTES(writer->token_key, SECRET_KEY_BYTES))))
        return true;
    take_note(writer);
    database_close(database);
    return false;
}

bool writer_load(Writer *writer, void (*load)(void *context, Database *database), void *context,
                 Problem *problem)
{
    if (access(writer->path.bytes, F_OK) != 0)
        return true;
    Database file;
    Database copy = {0};
    Database *database = schema_open_to_read(&file, &copy, writer->path.bytes);
    if (database_number(database, "PRAGMA user_version", NULL) > 0)
        load(context, database);
    database_close(&file);
    database_close(&copy);
    return !database->error || problem_set(problem, "%s is damaged, and was left as it is: %s",
                                           writer->path.bytes, database->problem.text);
}

bool writer_open(Writer *writer, const char *folder, uint8_t token_key[SECRET_KEY_BYTES],
                 Problem *problem)
{
    buffer_printf(&writer->path, "%s/" FOLDER_DATABASE, folder);
    memcpy(writer->token_key, token_key, SECRET_KEY_BYTES);
    bool good = schema_inspect(writer->path.bytes, problem);
    if (good)
        connect_to_write(writer);
    if (!good || !writer_load(writer, load_token_key, token_key, problem)) {
        writer_close(writer);
        return false;
    }
    memcpy(writer->token_key, token_key, SECRET_KEY_BYTES);
    return true;
}

void writer_close(Writer *writer)
{
    database_close(&writer->database);
    buffer_free(&writer->path);
}

/* The jobs from `first` up to `end`, all or none. */
static bool transact(Writer *writer, Link *first, const Link *end)
{
    Database *database = &writer->database;
    if (connect_to_write(writer))
        database_run(database, "BEGIN IMMEDIATE", NULL);
    for (Link *link = first; link != end && !database->error; link = link->next)
        CONTAINER_OF(link, Job, link)->work(CONTAINER_OF(link, Job, link), database);
    bool committed = database_run(database, "COMMIT", NULL);
    for (Link *link = first; link != end; link = link->next) {
        Job *job = CONTAINER_OF(link, Job, link);
        job->failed = !committed;
        job->problem = database->problem;
    }
    take_note(writer);
    /* Closing undoes the transaction, and a new connection sees a disk that has been mended. */
    if (!committed)
        database_close(database);
    return committed;
}

void writer_commit(Writer *writer, const List *jobs)
{
    if (transact(writer, jobs->first, NULL) || jobs->count == 1 ||
        writer->database.error == SQLITE_BUSY)
        return;
    /* One that is too large for what is left of the disk mustn't take the others with it. */
    for (Link *link = jobs->first; link; link = link->next)
        transact(writer, link, link->next);
}
