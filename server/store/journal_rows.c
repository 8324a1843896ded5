#include "server/store/journal_rows.h"

#include "server/store/database.h"

#include <stdlib.h>

static const char *const part_names[] = {"player", "owner", "presser", "barred", NULL};

void journal_update_free(JournalUpdate *update)
{
    buffer_free(&update->about);
    buffer_free(&update->inputs);
    free(update->people);
    free(update);
}

static void forget(Database *database, int64_t room)
{
    database_run(database, "DELETE FROM rooms WHERE id = ?", VALUES(NUMBER(room)));
}

static void write_about(Database *database, const JournalUpdate *update)
{
    forget(database, update->room);
    database_run(database, "INSERT INTO rooms VALUES (?, ?)",
                 VALUES(NUMBER(update->room), TEXT(update->about.bytes)));
    for (int i = 0; i < update->people_count; i++) {
        const JournalPerson *one = &update->people[i];
        database_run(database, "INSERT INTO room_people VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     VALUES(NUMBER(update->room), NUMBER(i), TEXT(part_names[one->part]),
                            TEXT(one->person.text), TEXT(one->ticket.text), TEXT(one->name),
                            NUMBER(one->seat), NUMBER(one->bot), TEXT(view_names[one->view])));
    }
}

void journal_rows_write(Database *database, const List *updates)
{
    LIST_FOR_EACH (link, updates) {
        const JournalUpdate *update = CONTAINER_OF(link, JournalUpdate, link);
        const JournalEntry *entry = &update->entry;
        if (update->replaces)
            forget(database, update->replaces);
        if (update->closed)
            continue;
        if (update->about.size)
            write_about(database, update);
        database_run(database, "INSERT INTO room_entries VALUES (NULL, ?, ?, ?, ?, ?)",
                     VALUES(NUMBER(update->room), NUMBER(entry->after_tick),
                            NUMBER(entry->shown_tick), NUMBER(entry->marks),
                            BYTES(entry->inputs, entry->size)));
    }
}

void journal_rows_sweep(Database *database)
{
    database_run(database, "DELETE FROM room_entries WHERE room NOT IN (SELECT id FROM rooms)",
                 NULL);
}

static void read_people(Database *database, const JournalReader *reader, void *context)
{
    Query query = database_query(database,
                                 "SELECT room, part, person, ticket, name, seat, bot, view"
                                 " FROM room_people ORDER BY room, place",
                                 NULL);
    while (query_next(&query)) {
        JournalPerson one = {
            .part = max_int(0, protocol_find_word(part_names, query_text(&query, 1))),
            .seat = (int)query_number(&query, 5),
            .bot = query_number(&query, 6),
            .view = max_int(0, protocol_find_word(view_names, query_text(&query, 7))),
        };
        query_copy_text(&query, 2, one.person.text, sizeof one.person.text);
        query_copy_text(&query, 3, one.ticket.text, sizeof one.ticket.text);
        query_copy_text(&query, 4, one.name, sizeof one.name);
        reader->person(context, query_number(&query, 0), &one);
    }
}

static void read_entries(Database *database, const JournalReader *reader, void *context)
{
    Query query = database_query(
        database,
        "SELECT room, after_tick, shown_tick, marks, inputs FROM room_entries ORDER BY number",
        NULL);
    while (query_next(&query)) {
        JournalEntry entry = {.after_tick = (int)query_number(&query, 1),
                              .shown_tick = (int)query_number(&query, 2),
                              .marks = (unsigned)query_number(&query, 3)};
        entry.inputs = query_bytes(&query, 4, &entry.size);
        reader->entry(context, query_number(&query, 0), &entry);
    }
}

void journal_rows_read(Database *database, const JournalReader *reader, void *context)
{
    Query query = database_query(database, "SELECT id, about FROM rooms ORDER BY id", NULL);
    while (query_next(&query)) {
        cJSON *about = query_json(&query, 1);
        reader->room(context, query_number(&query, 0), about);
        cJSON_Delete(about);
    }
    read_people(database, reader, context);
    read_entries(database, reader, context);
}
