#include "server/store/people_rows.h"

#define HELD_BY_THEM                                                                               \
    " WHERE person = ?3 AND name != ?2 AND EXISTS ("                                               \
    "SELECT 1 FROM credits JOIN runs ON number = run"                                              \
    "  WHERE run = held_names.run AND credits.person = ?1 AND held_names.name IN"                  \
    "  (json_extract(names, '$[' || place || ']'),"                                                \
    " (SELECT name FROM new_names WHERE person = ?1)))"

/* It takes no longer for someone who has many runs. */
static void rename_runs(Database *database, PersonRow *row, Buffer *released)
{
    const Value *values = VALUES(TEXT(row->id), TEXT(row->name), TEXT(row->user.text));
    Query query = database_query(database, "SELECT name FROM held_names" HELD_BY_THEM, values);
    while (query_next(&query))
        buffer_add(released, query_text(&query, 0), strlen(query_text(&query, 0)) + 1);
    database_run(database, "UPDATE OR REPLACE held_names SET name = ?2" HELD_BY_THEM, values);
    row->holds = database->error ? 0 : sqlite3_changes(database->handle);
    database_run(database,
                 "INSERT OR REPLACE INTO new_names"
                 " SELECT person, ?2 FROM credits WHERE person = ?1 LIMIT 1",
                 VALUES(values[0], values[1]));
}

void people_rows_write(Database *database, PersonRow rows[], int count, Buffer *released)
{
    for (PersonRow *row = rows; row < rows + count; row++) {
        database_run(
            database, "INSERT OR REPLACE INTO people VALUES (NULL, ?, ?, ?, ?)",
            VALUES(TEXT(row->id), TEXT(row->user.text), TEXT(row->name), NUMBER(row->asked)));
        if (row->renamed)
            rename_runs(database, row, released);
    }
}

void people_rows_forget(Database *database, const Buffer *ids)
{
    for (size_t at = 0; at < ids->size; at += PERSON_ID_SIZE)
        database_run(database, "DELETE FROM people WHERE id = ?", VALUES(TEXT(ids->bytes + at)));
}

void people_rows_load(Database *database, void (*take)(void *context, const PersonRow *row),
                      void *context)
{
    Query query =
        database_query(database, "SELECT id, user, name, asked FROM people ORDER BY number", NULL);
    while (query_next(&query)) {
        PersonRow row = {.asked = (uint64_t)query_number(&query, 3)};
        query_copy_text(&query, 0, row.id, sizeof row.id);
        query_copy_text(&query, 1, row.user.text, sizeof row.user.text);
        query_copy_text(&query, 2, row.name, sizeof row.name);
        take(context, &row);
    }
}
