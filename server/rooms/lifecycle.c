#include "server/rooms/lifecycle.h"

#include "server/cups/cup_table.h"
#include "server/cups/stages.h"
#include "server/rooms/cup_notice.h"
#include "server/rooms/door.h"
#include "server/rooms/events.h"
#include "server/rooms/notice.h"
#include "server/rooms/preview.h"
#include "server/tables/lifecycle.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static Room *room_of(Table *table)
{
    return CONTAINER_OF(table, Room, table);
}

static void on_changed(Table *table, unsigned what)
{
    if (what & CHANGED_PEOPLE)
        events_room_changed(room_of(table));
    room_of(table)->context->listener->changed(room_of(table), what);
}

static cJSON *on_notice(Table *table)
{
    const Room *room = room_of(table);
    if (room->settings.kind != ROOM_CUP)
        return notice_of(room);
    return room->cup && !table->shows ? cup_notice_of(room, NULL) : NULL;
}

static void on_amend(const Table *table, FrameInfo *info)
{
    const Cup *cup = CONTAINER_OF(table, Room, table)->cup;
    if (cup)
        cup_table_amend_screen(cup, info);
}

static void on_began(Table *table)
{
    room_of(table)->context->listener->began(room_of(table));
}

/* Whoever sat through a round without a key keeps their name on it, when the seat changes hands. */
static void name_idle_players(Table *table)
{
    for (int seat = 0; seat < table_seat_count(table); seat++) {
        const Player *sitter = table_first_player(table, seat);
        if (sitter && !table_autopilot_plays(table, seat) &&
            !run_first_contributor(&table->run, seat))
            run_add_contributor(&table->run, sitter->person, seat);
    }
}

static void on_run_ended(Table *table)
{
    Room *room = room_of(table);
    if (settings_is_party(&room->settings)) {
        name_idle_players(table);
        match_end_round(&room->match, table_winner(table), room->settings.first_to);
        events_announce_now(room);
    }
    room->context->listener->run_ended(room);
}

static void on_show_due(Task *task)
{
    Room *room = CONTAINER_OF(task, Room, tiles.work);
    room->context->listener->show_due(room);
}

void room_init(Room *room, RoomContext *context, const char *name, const Settings *settings,
               const Run *run)
{
    static const TableListener listener = {on_changed, on_notice, on_began, on_run_ended, on_amend};
    *room = (Room){context, .settings = *settings};
    snprintf(room->name, sizeof room->name, "%s", name);
    if (settings->kind != ROOM_DEMO)
        secret_text(context->secrets, room->id, sizeof room->id);
    secret_text(context->secrets, room->rounds_key, sizeof room->rounds_key);
    table_open(&room->table, &context->tables, &listener, &room->settings, run);
    room->table.stage.feed.tiles = &room->tiles;
    room->tiles.work =
        (Task){.run = on_show_due, .priority = PRIORITY_CHORE, .payer = &room->table.payer};
}

void room_restore(Room *room, const cJSON *fields)
{
    const char *id = json_text(fields, "room_id", NULL);
    if (id)
        snprintf(room->id, sizeof room->id, "%s", id);
    if (json_text(fields, "rounds_key", NULL))
        snprintf(room->rounds_key, sizeof room->rounds_key, "%s",
                 json_text(fields, "rounds_key", ""));
    room->rounds_ended = json_int(fields, "rounds_ended", 0);
    door_restore(room, fields);
    snprintf(room->absent_host.person, sizeof room->absent_host.person, "%s",
             json_text(fields, "absent_host", ""));
    room->absent_host.played = json_true(fields, "absent_host_played");
}

void room_close_cup(Room *room)
{
    if (room->cup)
        stages_close(room->cup);
    free(room->cup);
    room->cup = NULL;
}

void room_close(Room *room)
{
    assert(room_count_keepers(room) == 0);
    previews_close(room);
    room_close_cup(room);
    agenda_cancel(room->context->agenda, &room->announcement);
    agenda_cancel(room->context->agenda, &room->absence_check);
    agenda_cancel(room->context->agenda, &room->recount);
    agenda_cancel(room->context->agenda, &room->tiles.work);
    tiles_clear(&room->tiles);
    for (int i = 0; i < room->sanction_count; i++)
        person_release(room->sanctions[i].person);
    free(room->sanctions);
    buffer_free(&room->visitors);
    buffer_free(&room->admitted);
    cJSON_Delete(room->recent_chat);
    match_free(&room->match);
    table_close(&room->table);
    room->context->listener->closed(room);
}
