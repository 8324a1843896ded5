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

static void add_to_credits(Credits *credits, const Digest *person, const char *name)
{
    for (int i = 0; i < credits->count; i++)
        if (strcmp(credits->names[i], name) == 0)
            return;
    if (credits->count == MAX_RUN_NAMES)
        return;
    credits->people[credits->count] = *person;
    snprintf(credits->names[credits->count++], NAME_SIZE, "%s", name);
}

Credits room_credits(const Room *room)
{
    Credits credits = {0};
    for (int seat = 0; seat < room_seat_count(room); seat++) {
        bool pressed = false;
        for (int i = 0; i < room->run.contributor_count; i++) {
            const Contributor *contributor = &room->run.contributors[i];
            pressed |= contributor->seat == seat;
            if (contributor->seat == seat)
                add_to_credits(&credits, &contributor->person, contributor->name);
        }
        Link *first = room->seats[seat].players.first;
        const Member *sitter = first ? CONTAINER_OF(first, Member, in_seat) : NULL;
        if (sitter && !pressed)
            add_to_credits(&credits, &sitter->person, sitter->name);
    }
    return credits;
}

FrameInfo room_info(const Room *room, const Playhead *head)
{
    GameOutcome outcome = timeline_outcome(&room->run.timeline, head);
    FrameInfo info = {
        .tick = head->tick,
        .length = room->run.timeline.length,
        .hz = timeline_hz(&room->run.timeline),
        .status = room->ready ? STATUS_READY : outcome_status(&outcome),
        .winner = outcome.winner,
        .mode = room->frozen                ? MODE_FROZEN
                : room->kind == ROOM_REPLAY ? MODE_REPLAY
                                            : MODE_LIVE,
        .lead_in = room->lead_in,
        .seats = room_seat_count(room),
        .marks = room->run.marks,
        .voting = room->control == CONTROL_VOTE,
    };
    for (int seat = 0; seat < info.seats; seat++) {
        info.scores[seat] = outcome.scores[seat];
        if (info.voting)
            info.votes[seat] = room->seats[seat].ballot.last_round;
    }
    return info;
}

void room_paint(const Room *room, const Playhead *head, Frame *frame, bool screen, bool state)
{
    frame->info = room_info(room, head);
    if (screen)
        room_game(room)->draw(head->state, &frame->canvas);
    if (screen && room->ready && room_game(room)->draw_ready)
        room_game(room)->draw_ready(head->state, &frame->canvas);
    if (state) {
        frame->state = cJSON_CreateObject();
        room_game(room)->describe(head->state, frame->state);
    }
}

static void describe_seat(const Seat *seat, cJSON *fields)
{
    Link *first = seat->players.first;
    json_add_text(fields, "name", first ? CONTAINER_OF(first, Member, in_seat)->name : NULL);
    json_add_int(fields, "count", seat->players.count);
}

static void describe_replay(const Room *room, cJSON *fields)
{
    Credits credits = room_credits(room);
    cJSON_AddTrueToObject(fields, "replay");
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
    json_add_text(fields, "owner", room->owner ? room->owner->name : NULL);
    json_add_text(fields, "control", control_names[room->control]);
    json_add_text(fields, "clock", pace_names[room->pace]);
    json_add_text(fields, "seed", setup->seed);
    cJSON_AddBoolToObject(fields, "demo", room->kind == ROOM_DEMO);
    json_add_text(fields, "autopilot", setup->game->autopilot ? skill_names[room->skill] : NULL);
    cJSON_AddBoolToObject(fields, "private", room->private);
    cJSON_AddItemToObject(fields, "options", options_to_json(setup->game, &setup->options));
    cJSON *seats = cJSON_AddArrayToObject(fields, "seats");
    for (int seat = 0; seat < setup->seats; seat++)
        describe_seat(&room->seats[seat], json_append_object(seats));
    json_add_int(fields, "watchers", room->members.count - room->players.count);
    json_add_text(fields, "status", status_names[info.status]);
    cJSON_AddItemToObject(fields, "scores", json_new_ints(info.scores, info.seats));
    if (room->kind == ROOM_REPLAY)
        describe_replay(room, fields);
}
