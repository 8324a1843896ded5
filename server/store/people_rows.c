#include "server/store/people_rows.h"

#define NAME_IN_RUN "json_extract(names, '$[' || place || ']')"
#define HELD_BY_THEM                                                                               \
    " WHERE (run, name) IN (SELECT run, " NAME_IN_RUN " FROM credits"                              \
    "  JOIN runs ON number = run WHERE credits.person = ?1) AND name != ?2"

static void rename_runs(Database *database, PersonRow *row, Buffer *released)
{
    const Value *values = VALUES(TEXT(row->id), TEXT(row->name));
    Query query = database_query(database, "SELECT name FROM held_names" HELD_BY_THEM, values);
    while (query_next(&query))
        buffer_add(released, query_text(&query, 0), strlen(query_text(&query, 0)) + 1);
    database_run(database, "UPDATE OR REPLACE held_names SET name = ?2" HELD_BY_THEM, values);
    row->holds = database->error ? 0 : sqlite3_changes(database->handle);
    database_run(database,
                 "UPDATE runs SET names = json_set(names, '$[' || place || ']', ?2) FROM credits"
                 " WHERE person = ?1 AND run = number",
                 values);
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
    database_run(database,
                 "DELETE FROM people WHERE number <="
                 " (SELECT number FROM people ORDER BY number DESC LIMIT 1 OFFSET ?)",
                 VALUES(NUMBER(MAX_ABSENT_PEOPLE)));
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
