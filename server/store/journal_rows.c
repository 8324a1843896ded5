#include "server/store/journal_rows.h"

#include "server/history/packing.h"
#include "server/store/blocks.h"

#include <stdlib.h>

static const char *const part_names[] = {"player", "owner",  "presser", "barred",
                                         "muted",  "queued", NULL};

void journal_update_free(JournalUpdate *update)
{
    buffer_free(&update->about);
    input_log_free(&update->log);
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
        database_run(database, "INSERT INTO room_people VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     VALUES(NUMBER(update->room), NUMBER(i), TEXT(part_names[one->part]),
                            TEXT(one->user.text), TEXT(one->ticket.text), TEXT(one->name),
                            NUMBER(one->seat), NUMBER(one->bot), TEXT(view_names[one->view]),
                            TEXT(one->id)));
    }
}

/* False if the room has no row in room_histories, or no full block. */
static bool find_base(Database *database, int64_t room, BlockId *base)
{
    bool found = false;
    Query query = database_query(database, "SELECT base FROM room_histories WHERE room = ?",
                                 VALUES(NUMBER(room)));
    while (query_next(&query))
        found = blocks_read_id(&query, 0, base);
    return found;
}

static void write_history(Database *database, const JournalUpdate *update)
{
    const FrameInfo *shown = &update->shown;
    Buffer tail = {0};
    Buffer scores = {0};
    blocks_add_tail(&tail, &update->log);
    json_finish_line(&scores, json_new_ints(shown->scores, shown->seats));
    blocks_write(database, &update->log);
    database_run(database, "INSERT OR REPLACE INTO room_histories VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                 VALUES(NUMBER(update->room), NUMBER(shown->tick), NUMBER(shown->marks),
                        TEXT(status_names[shown->status]), TEXT(scores.bytes),
                        blocks_base(&update->log), BYTES(tail.bytes, tail.size),
                        NUMBER(shown->played_ms)));
    buffer_free(&tail);
    buffer_free(&scores);
}

static void forget_entries(Database *database, int64_t room)
{
    database_run(database, "DELETE FROM room_entries WHERE room = ?", VALUES(NUMBER(room)));
}

void journal_rows_write(Database *database, const JournalUpdate *update)
{
    BlockId old_base;
    bool had_base = find_base(database, update->room, &old_base);
    if (update->about.size) {
        write_about(database, update);
        forget_entries(database, update->room);
    }
    write_history(database, update);
    if (had_base)
        blocks_release(database, old_base);
}

void journal_rows_delete(Database *database, int64_t room)
{
    BlockId base;
    bool had_base = find_base(database, room, &base);
    forget(database, room);
    forget_entries(database, room);
    database_run(database, "DELETE FROM room_histories WHERE room = ?", VALUES(NUMBER(room)));
    if (had_base)
        blocks_release(database, base);
}

static void read_people(Database *database, const JournalReader *reader, void *context)
{
    Query query = database_query(database,
                                 "SELECT room, part, person, ticket, name, seat, bot, view, id"
                                 " FROM room_people ORDER BY room, place",
                                 NULL);
    while (query_next(&query)) {
        JournalPerson one = {
            .part = max_int(0, protocol_find_word(part_names, query_text(&query, 1))),
            .seat = (int)query_number(&query, 5),
            .bot = query_number(&query, 6),
            .view = max_int(0, protocol_find_word(view_names, query_text(&query, 7))),
        };
        query_copy_text(&query, 2, one.user.text, sizeof one.user.text);
        query_copy_text(&query, 3, one.ticket.text, sizeof one.ticket.text);
        query_copy_text(&query, 4, one.name, sizeof one.name);
        query_copy_text(&query, 8, one.id, sizeof one.id);
        reader->person(context, query_number(&query, 0), &one);
    }
}

static FrameInfo read_shown(const Query *query)
{
    FrameInfo shown = {
        .tick = (int)query_number(query, 2),
        .marks = (unsigned)query_number(query, 3),
        .status = max_int(0, protocol_find_word(status_names, query_text(query, 4))),
        .played_ms = (int)query_number(query, 6),
    };
    cJSON *scores = query_json(query, 5);
    const cJSON *score;
    cJSON_ArrayForEach (score, scores)
        if (shown.seats < MAX_SEATS)
            shown.scores[shown.seats++] = score->valueint;
    cJSON_Delete(scores);
    return shown;
}

void journal_rows_read(Database *database, const JournalReader *reader, void *context)
{
    Query query = database_query(
        database,
        "SELECT id, about, coalesce(now.shown_tick, old.shown_tick),"
        "  coalesce(now.marks, old.marks), status, scores, played_ms FROM rooms"
        " LEFT JOIN room_histories AS now ON now.room = id"
        " LEFT JOIN room_entries AS old"
        "  ON number = (SELECT max(number) FROM room_entries WHERE room = id) ORDER BY id",
        NULL);
    while (query_next(&query)) {
        cJSON *about = query_json(&query, 1);
        FrameInfo shown = read_shown(&query);
        reader->room(context, query_number(&query, 0), about, &shown);
        cJSON_Delete(about);
    }
    read_people(database, reader, context);
}

/* Version 1 kept entries, which each say "after this tick came these inputs". */
static bool load_entries(Database *database, int64_t room, const Game *game, InputLog *log)
{
    bool good = true;
    Query query = database_query(
        database, "SELECT after_tick, inputs FROM room_entries WHERE room = ? ORDER BY number",
        VALUES(NUMBER(room)));
    while (query_next(&query)) {
        int64_t after_tick = query_number(&query, 0);
        good &= after_tick >= 0 && after_tick <= log->length;
        if (!good)
            continue;
        size_t size;
        const uint8_t *inputs = query_bytes(&query, 1, &size);
        input_log_truncate(log, (int)after_tick);
        good = packing_read(log, game, inputs, size);
    }
    return good;
}

bool journal_rows_load_history(Database *database, int64_t room, const Game *game, InputLog *log)
{
    bool good = load_entries(database, room, game, log);
    Query query = database_query(database, "SELECT base, inputs FROM room_histories WHERE room = ?",
                                 VALUES(NUMBER(room)));
    while (query_next(&query))
        good = blocks_load(&query, 0, game, log);
    return good;
}
