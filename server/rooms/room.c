#include "server/rooms/room.h"

int member_seat(const Member *member)
{
    return member->entrant ? cup_seat_of(member->room->cup, member->entrant) : member->player.seat;
}

void member_describe_seat(const Member *member, cJSON *fields)
{
    int seat = member_seat(member);
    json_add_text(fields, "role", role_names[seat == NO_SEAT ? ROLE_WATCH : ROLE_PLAY]);
    cJSON_AddItemToObject(fields, "seat", protocol_seat_to_json(seat));
}

const char *room_name_for_log(const Room *room)
{
    return room->settings.private ? PRIVATE_ROOM : room->name;
}

Member *room_first_player(const Room *room, int seat)
{
    Player *first = table_first_player(&room->table, seat);
    return first ? CONTAINER_OF(first, Member, player) : NULL;
}

Member *room_next_in_queue(const Room *room, const Member *after)
{
    for (Link *link = after ? after->in_queue.next : room->queue.first; link; link = link->next) {
        Member *member = room_queued_at(link);
        bool can_come = !member->player.cut_off || member->is_placeholder;
        if (can_come && run_admits(&room->table.run, &member->person->user))
            return member;
    }
    return NULL;
}

const List *room_entered(const Room *room)
{
    static const List nobody;
    return room->cup ? &room->cup->standings.entered : &nobody;
}

Member *room_find_entered(const Room *room, const Person *person)
{
    const Entrant *entrant = room->cup ? standings_find(&room->cup->standings, person->id) : NULL;
    return entrant && entrant->player ? CONTAINER_OF(entrant->player, Member, player) : NULL;
}

int room_count_players(const Room *room)
{
    return room->table.players.count + room_entered(room)->count;
}

int room_count_present(const Room *room)
{
    return room->cup ? cup_count_present(room->cup, MAX_ENTRANTS)
                     : table_present_players(&room->table);
}

/* Whether it is a party in which more people wait than sit. */
static bool offers_cup(const Room *room)
{
    return settings_is_party(&room->settings) && room->queue.count > room->table.players.count;
}

bool room_only_waits(const Room *room)
{
    LIST_FOR_EACH (link, &room->members)
        if (room_member_at(link)->viewer.outlet)
            return false;
    return room->members.count > 0 && room->excursions == 0;
}

/* In a crowd, it looks no further than what is shown. */
bool room_shows(const Room *room, const Person *person)
{
    const Run *run = &room->table.run;
    bool shows = (room->owner && room->owner->person == person) ||
                 (room->deputy && room->deputy->person == person);
    shows |= room->cup && standings_find(&room->cup->standings, person->id);
    Link *link = room->members.first;
    for (int i = 0; link && i < NAMES_IN_EVENT; i++, link = link->next)
        shows |= room_member_at(link)->person == person;
    for (link = room->queue.first; link; link = link->next)
        shows |= room_queued_at(link)->person == person;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        shows |= room_first_player(room, seat) && room_first_player(room, seat)->person == person;
    for (int i = 0; i < run->contributor_count; i++)
        shows |= run->contributors[i].person == person;
    for (int i = 0; i < room->match.count; i++)
        shows |= room->match.standings[i].person == person;
    return shows;
}

bool room_takes_players(const Room *room)
{
    return room->cup ||
           (room->settings.kind == ROOM_GAME && run_admits(&room->table.run, &(Digest){0}));
}

void room_to_json(const Room *room, cJSON *fields)
{
    run_to_json(&room->table.run, fields);
    json_add_text(fields, "room", room->name);
    json_add_text(fields, "room_id", room->id);
    settings_to_json(&room->settings, fields);
    cJSON_AddBoolToObject(fields, "shared_by_default", room->settings.shared_by_default);
    cJSON_AddBoolToObject(fields, "seats_follow_people", room->settings.seats_follow_people);
    json_add_text(fields, "admitted", buffer_text(&room->admitted));
    if (!room->absent_host.person[0])
        return;
    json_add_text(fields, "absent_host", room->absent_host.person);
    cJSON_AddBoolToObject(fields, "absent_host_played", room->absent_host.played);
}

/* Outside its final, a cup's players all have the one seat, each at a table of their own. */
static void describe_cup_seat(const Room *room, const Table *table, int seat, cJSON *fields)
{
    const Entrant *finalist =
        table_seat_count(table) > 1 ? CONTAINER_OF(table, CupTable, table)->entrants[seat] : NULL;
    json_add_text(fields, "name", finalist ? finalist->person->name : NULL);
    json_add_int(fields, "count", finalist ? 1 : room_count_players(room));
    if (finalist && !entrant_is_present(finalist))
        json_add_text(fields, "away", "waiting");
}

static void describe_seat(const Table *table, int seat, cJSON *fields)
{
    const Player *first = table_first_player(table, seat);
    bool stood_in = table_autopilot_plays(table, seat) && table_present_players(table) > 0;
    json_add_text(fields, "name", first ? first->person->name : NULL);
    json_add_int(fields, "count", table->seats[seat].players.count);
    if (first && table->seats[seat].present == 0)
        json_add_text(fields, "away", stood_in ? "autopilot" : "waiting");
}

/* A cup's new round is announced before its screen turns to it. */
static const Table *table_to_describe(const Room *room)
{
    const Link *first = room->cup ? room->cup->tables.first : NULL;
    bool lags = first && (room->cup->old_tables.first || !room->table.shows);
    return lags ? &CONTAINER_OF(first, CupTable, link)->table : table_shown(&room->table);
}

static void describe(const Room *room, bool in_full, cJSON *fields)
{
    const Table *table = table_to_describe(room);
    const Run *run = &table->run;
    const Setup *setup = &run->timeline.setup;
    FrameInfo info = table_info(table);
    json_add_text(fields, "room", room->name);
    if (room->id[0])
        json_add_text(fields, "room_id", room->id);
    cJSON_AddBoolToObject(fields, "takes_players", room_takes_players(room));
    json_add_text(fields, "game", setup->game->id);
    json_add_int(fields, "rules", setup->game->rules);
    json_add_text(fields, "owner", room->owner ? room->owner->person->name : NULL);
    json_add_text(fields, "seed", room->cup ? cup_public_seed(room->cup) : setup->seed);
    if (run->day[0])
        json_add_text(fields, "day", run->day);
    cJSON_AddBoolToObject(fields, "demo", room->settings.kind == ROOM_DEMO);
    settings_to_json(&room->settings, fields);
    if (!setup->game->autopilot || room->cup)
        cJSON_ReplaceItemInObject(fields, "autopilot", cJSON_CreateNull());
    cJSON_AddItemToObject(fields, "options", options_to_json(setup->game, &setup->options));
    cJSON *seats = cJSON_AddArrayToObject(fields, "seats");
    for (int seat = 0; seat < setup->seats; seat++)
        if (room->cup)
            describe_cup_seat(room, table, seat, json_append_object(seats));
        else
            describe_seat(table, seat, json_append_object(seats));
    json_add_int(fields, "watchers", room->members.count - room_count_players(room));
    json_add_text(fields, "status", status_names[info.status]);
    cJSON_AddItemToObject(fields, "scores", json_new_ints(info.scores, info.seats));
    if (settings_is_party(&room->settings))
        match_describe(&room->match, room->settings.first_to, fields);
    else
        cJSON_AddNullToObject(fields, "match");
    cJSON_AddItemToObject(fields, "cup",
                          room->cup ? cup_describe(room->cup, in_full) : cJSON_CreateNull());
    if (offers_cup(room))
        cJSON_AddTrueToObject(fields, "offers_cup");
    if (room->owner_away)
        cJSON_AddTrueToObject(fields, "owner_away");
    if (room->settings.kind != ROOM_REPLAY)
        return;
    json_add_text(fields, "run", run->id[0] ? run->id : NULL);
    json_add_text(fields, "parent", run->lineage.parent[0] ? run->lineage.parent : NULL);
    cJSON_AddItemToObject(fields, "names",
                          label_names_to_json(run->label ? run->label : &(RunLabel){0}));
}

void room_describe(const Room *room, cJSON *fields)
{
    describe(room, false, fields);
}

/* The audience is among the first to arrive, so that a crowd costs no more. */
cJSON *room_event(const Room *room)
{
    cJSON *event = protocol_message("room");
    describe(room, true, event);
    cJSON *queue = room->queue.first ? cJSON_AddArrayToObject(event, "queue") : NULL;
    Link *link = room->queue.first;
    for (int i = 0; link && i < NAMES_IN_EVENT; i++, link = link->next)
        cJSON_AddItemToArray(queue, cJSON_CreateString(room_queued_at(link)->person->name));
    if (!settings_is_party(&room->settings)) {
        const Member *asker = room_next_in_queue(room, NULL);
        if (asker && table_seat_count(&room->table) == 1 && room->owner &&
            member_plays(room->owner)) {
            json_add_text(event, "asker", asker->person->name);
            json_add_text(event, "asker_person", asker->person->id);
        }
        return event;
    }
    cJSON *audience = cJSON_AddArrayToObject(event, "audience");
    link = room->members.first;
    for (int i = 0; link && i < NAMES_IN_EVENT; i++, link = link->next) {
        const Member *member = room_member_at(link);
        bool is_gone = member == room->owner ? member->player.cut_off : !member->viewer.outlet;
        if (!member_plays(member) && !member->place && !is_gone)
            cJSON_AddItemToArray(audience, cJSON_CreateString(member->person->name));
    }
    return event;
}
