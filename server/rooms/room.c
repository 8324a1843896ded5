#include "server/rooms/room.h"

#include <stdio.h>
#include <string.h>

#define TIME_TO_STAND_IN (10 * SECOND)

const Game *room_game(const Room *room)
{
    return room->run.timeline.setup.game;
}

const char *room_name_for_log(const Room *room)
{
    return room->private ? PRIVATE_ROOM : room->name;
}

int room_seat_count(const Room *room)
{
    return room->run.timeline.setup.seats;
}

bool room_is_turn_based(const Room *room)
{
    return timeline_hz(&room->run.timeline) == 0;
}

bool room_is_over(const Room *room)
{
    return run_outcome(&room->run).status != GAME_PLAYING;
}

bool room_is_left_to_autopilots(const Room *room)
{
    if (!format_is_party(&room->format) || room->frozen || room_present_players(room) == 0)
        return false;
    GameOutcome outcome = run_outcome(&room->run);
    for (int seat = 0; seat < room_seat_count(room); seat++)
        if (!outcome.out[seat] && !room_autopilot_plays(room, seat))
            return false;
    return outcome.status == GAME_PLAYING;
}

bool room_is_unfinished(const Room *room)
{
    const Run *run = &room->run;
    return room->kind == ROOM_GAME && run->timeline.length > run->lineage.parent_tick &&
           run_final_outcome(run).status == GAME_PLAYING;
}

int room_present_players(const Room *room)
{
    int count = 0;
    for (int seat = 0; seat < room_seat_count(room); seat++)
        count += room->seats[seat].present;
    return count;
}

Member *room_first_player(const Room *room, int seat)
{
    Link *first = room->seats[seat].players.first;
    return first ? CONTAINER_OF(first, Member, in_seat) : NULL;
}

int room_queue_place(const Member *member)
{
    int place = 0;
    for (const Link *link = &member->in_seat; member->queued && link; link = link->previous)
        place++;
    return place;
}

bool room_may_be_run_by(const Member *member)
{
    const Room *room = member->room;
    return member == room->owner ||
           (room->owner_away && (member->seat != NO_SEAT || member->queued));
}

bool room_only_waits(const Room *room)
{
    LIST_FOR_EACH (link, &room->members)
        if (CONTAINER_OF(link, Member, in_room)->outlet)
            return false;
    return room->members.count > 0;
}

Time room_autopilot_from(const Room *room, int seat)
{
    const Seat *place = &room->seats[seat];
    if (!room_game(room)->autopilot || place->present)
        return NEVER;
    return place->players.count == 0 ? 0 : place->deserted_at + TIME_TO_STAND_IN;
}

bool room_autopilot_plays(const Room *room, int seat)
{
    return room_autopilot_from(room, seat) <= room->context->agenda->now;
}

static void add_to_credits(Credits *credits, const Person *person)
{
    for (int i = 0; i < credits->count; i++)
        if (strcmp(credits->people[i], person->id) == 0)
            return;
    if (credits->count == MAX_RUN_NAMES)
        return;
    credits->users[credits->count] = person->user;
    memcpy(credits->people[credits->count], person->id, PERSON_ID_SIZE);
    snprintf(credits->names[credits->count++], NAME_SIZE, "%s", person->name);
}

bool room_shows(const Room *room, const Person *person)
{
    (void)room, (void)person;
    return true;
}

Credits room_credits(const Room *room)
{
    Credits credits = {0};
    if (room->run.label) {
        memcpy(credits.names, room->run.label->names, sizeof credits.names);
        credits.count = room->run.label->name_count;
    }
    for (int seat = 0; seat < room_seat_count(room); seat++) {
        bool pressed = false;
        for (int i = 0; i < room->run.contributor_count; i++) {
            const Contributor *contributor = &room->run.contributors[i];
            pressed |= contributor->seat == seat;
            if (contributor->seat == seat)
                add_to_credits(&credits, contributor->person);
        }
        const Member *sitter = room_first_player(room, seat);
        if (sitter && !pressed)
            add_to_credits(&credits, sitter->person);
    }
    return credits;
}

static void add_votes(const Room *room, FrameInfo *info)
{
    Time vote_left = room->vote_ends - room->context->agenda->now;
    bool shows_vote =
        room->format.vote_ms && agenda_holds(room->context->agenda, &room->ballot_timer);
    info->votes.seat_count = room->control == CONTROL_VOTE ? info->seats : 0;
    info->running_votes.seat_count = shows_vote ? info->seats : 0;
    info->vote_seconds = shows_vote ? max_int(1, (int)((vote_left + SECOND - 1) / SECOND)) : 0;
    for (int seat = 0; seat < info->votes.seat_count; seat++) {
        info->votes.seats[seat] = room->seats[seat].ballot.last_count;
        if (shows_vote)
            info->running_votes.seats[seat] =
                ballot_count(&room->seats[seat].ballot, room_game(room));
    }
}

Scene room_scene(const Room *room)
{
    const Run *run = &room->run;
    Scene scene = {
        .info =
            {
                .mode = room->frozen                ? MODE_FROZEN
                        : room->kind == ROOM_REPLAY ? MODE_REPLAY
                                                    : MODE_LIVE,
                .lead_in = room->lead_in,
                .seats = room_seat_count(room),
                .marks = run->marks,
                .countdown = room->countdown,
                .parent_tick = run->lineage.parent_tick,
                .par = max_int(0, run->par),
            },
        .ready = room->ready,
        .is_party = format_is_party(&room->format),
    };
    add_votes(room, &scene.info);
    if (room_is_turn_based(room) && room->kind != ROOM_DEMO && room->clock == CLOCK_TIMER)
        scene.info.played_ms = run_played_ms(run);
    for (int seat = 0; scene.is_party && seat < room_seat_count(room); seat++)
        if (room_first_player(room, seat))
            scene.names[seat] = room_first_player(room, seat)->person->name;
    return scene;
}

FrameInfo room_info(const Room *room, const Playhead *head)
{
    Scene scene = room_scene(room);
    return scene_info(&scene, &room->run.timeline, head);
}

void room_paint(const Room *room, const Playhead *head, Frame *frame, bool screen, bool state)
{
    Scene scene = room_scene(room);
    scene_paint(&scene, &room->run.timeline, head, room->run.ghost, frame, screen, state);
}

void room_plan_to_json(const Room *room, cJSON *fields)
{
    json_add_text(fields, "room", room->name);
    json_add_text(fields, "control", control_names[room->control]);
    json_add_text(fields, "clock", clock_names[room->clock]);
    json_add_text(fields, "autopilot", skill_names[room->autopilot_skill]);
    format_to_json(&room->format, fields);
    cJSON_AddBoolToObject(fields, "private", room->private);
    cJSON_AddBoolToObject(fields, "replay", room->kind == ROOM_REPLAY);
}

RoomPlan room_plan_from_json(const cJSON *fields)
{
    return (RoomPlan){
        .kind = json_true(fields, "replay") ? ROOM_REPLAY : ROOM_GAME,
        .name = json_text(fields, "room", ""),
        .control = max_int(0, protocol_find_word(control_names, json_text(fields, "control", ""))),
        .clock = max_int(0, protocol_find_word(clock_names, json_text(fields, "clock", ""))),
        .autopilot_skill =
            max_int(0, protocol_find_word(skill_names, json_text(fields, "autopilot", ""))),
        .format = format_from_json(fields),
        .private = json_true(fields, "private"),
        .frozen = true,
    };
}

static void describe_seat(const Room *room, int seat, cJSON *fields)
{
    const Member *first = room_first_player(room, seat);
    json_add_text(fields, "name", first ? first->person->name : NULL);
    json_add_int(fields, "count", room->seats[seat].players.count);
    if (first && room->seats[seat].present == 0)
        json_add_text(fields, "away",
                      room_autopilot_plays(room, seat) && room_present_players(room) > 0
                          ? "autopilot"
                          : "waiting");
}

static void describe_replay(const Room *room, cJSON *fields)
{
    Credits credits = room_credits(room);
    cJSON_AddTrueToObject(fields, "replay");
    json_add_text(fields, "run", room->run.id[0] ? room->run.id : NULL);
    json_add_text(fields, "parent", room->run.lineage.parent[0] ? room->run.lineage.parent : NULL);
    cJSON *names = cJSON_AddArrayToObject(fields, "names");
    for (int i = 0; i < credits.count; i++)
        cJSON_AddItemToArray(names, cJSON_CreateString(credits.names[i]));
}

void room_describe(const Room *room, cJSON *fields)
{
    const Setup *setup = &room->run.timeline.setup;
    FrameInfo info = room_info(room, &room->run.head);
    json_add_text(fields, "room", room->name);
    json_add_text(fields, "game", setup->game->id);
    json_add_int(fields, "rules", setup->game->rules);
    json_add_text(fields, "owner", room->owner ? room->owner->person->name : NULL);
    json_add_text(fields, "control", control_names[room->control]);
    json_add_text(fields, "clock", clock_names[room->clock]);
    json_add_text(fields, "seed", setup->seed);
    cJSON_AddBoolToObject(fields, "demo", room->kind == ROOM_DEMO);
    json_add_text(fields, "autopilot",
                  setup->game->autopilot ? skill_names[room->autopilot_skill] : NULL);
    cJSON_AddBoolToObject(fields, "private", room->private);
    cJSON_AddItemToObject(fields, "options", options_to_json(setup->game, &setup->options));
    cJSON *seats = cJSON_AddArrayToObject(fields, "seats");
    for (int seat = 0; seat < setup->seats; seat++)
        describe_seat(room, seat, json_append_object(seats));
    json_add_int(fields, "watchers", room->members.count - room->players.count);
    json_add_text(fields, "status", status_names[info.status]);
    cJSON_AddItemToObject(fields, "scores", json_new_ints(info.scores, info.seats));
    format_to_json(&room->format, fields);
    if (format_is_party(&room->format))
        match_describe(&room->match, room->format.first_to, fields);
    else
        cJSON_AddNullToObject(fields, "match");
    if (room->owner_away)
        cJSON_AddTrueToObject(fields, "owner_away");
    if (room->kind == ROOM_REPLAY)
        describe_replay(room, fields);
}
