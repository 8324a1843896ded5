#include "server/rooms/room.h"

#include "server/rooms/events.h"
#include "server/rooms/keys.h"
#include "server/rooms/preview.h"
#include "server/rooms/review.h"
#include "server/rooms/ticker.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

enum { PRIVATE_NAME_CHARACTERS = 20 };

static void choose_name(Room *room, const RoomPlan *plan, const Game *game)
{
    if (plan->name) {
        snprintf(room->name, sizeof room->name, "%s", plan->name);
    } else if (plan->private) {
        secret_text(&room->hub->secrets, room->name, PRIVATE_NAME_CHARACTERS + 1);
    } else {
        /* Counting from the number of rooms gives short names without a long search. */
        int number = room->hub->people_rooms + 1;
        do
            snprintf(room->name, sizeof room->name, "%.20s-%d", game->id, number++);
        while (hub_find_room(room->hub, room->name));
    }
}

static void paint_present(Feed *feed, Frame *frame, bool screen, bool state)
{
    const Room *room = CONTAINER_OF(feed, Room, feed);
    room_paint(room, &room->head, frame, screen, state);
}

Room *room_new(Hub *hub, const RoomPlan *plan, const Setup *setup)
{
    Timeline timeline;
    timeline_init(&timeline, setup);
    return room_adopt(hub, plan, &timeline);
}

Room *room_adopt(Hub *hub, const RoomPlan *plan, const Timeline *timeline)
{
    Room *room = must_alloc(sizeof *room);
    *room = (Room){.hub = hub,
                   .kind = plan->kind,
                   .control = plan->control,
                   .pace = plan->pace,
                   .private = plan->private};
    choose_name(room, plan, timeline->setup.game);
    room->timeline = *timeline;
    playhead_init(&room->head, &room->timeline);
    feed_init(&room->feed, &hub->feeds, paint_present);
    ticker_init(room);
    keys_init(room);
    events_init(room);
    hub_add_room(hub, room);
    hub->people_rooms += room->kind != ROOM_DEMO;
    return room;
}

void room_free(Room *room)
{
    assert(room->members.count == 0);
    previews_close(room);
    Agenda *agenda = &room->hub->agenda;
    agenda_cancel(agenda, &room->ticker);
    agenda_cancel(agenda, &room->vote_round);
    agenda_cancel(agenda, &room->reviews_due);
    agenda_cancel(agenda, &room->announcement);
    for (int seat = 0; seat < room_seat_count(room); seat++)
        free(room->seats[seat].pilot_notes);
    room->hub->people_rooms -= room->kind != ROOM_DEMO;
    hub_remove_room(room->hub, room);
    journal_note_closed(room);
    free(room->exclusions);
    feed_free(&room->feed);
    playhead_free(&room->head);
    timeline_free(&room->timeline);
    free(room);
}

const Game *room_game(const Room *room)
{
    return room->timeline.setup.game;
}

const char *room_name_for_log(const Room *room)
{
    return room->private ? PRIVATE_ROOM : room->name;
}

int room_seat_count(const Room *room)
{
    return room->timeline.setup.seats;
}

bool room_is_turn_based(const Room *room)
{
    return timeline_hz(&room->timeline) == 0;
}

bool room_is_over(const Room *room)
{
    return timeline_outcome(&room->timeline, &room->head).status != GAME_PLAYING;
}

bool room_only_waits(const Room *room)
{
    LIST_FOR_EACH (link, &room->members)
        if (CONTAINER_OF(link, Member, in_room)->outlet)
            return false;
    return room->members.count > 0;
}

void room_publish(Room *room)
{
    feed_publish(&room->feed);
    reviews_note_change(room);
    journal_note(room);
}

void room_mark(Room *room, unsigned marks)
{
    if ((room->marks & marks) == marks)
        return;
    room->marks |= marks;
    room_publish(room);
}

FrameInfo room_info(const Room *room, const Playhead *head)
{
    GameOutcome outcome = timeline_outcome(&room->timeline, head);
    FrameInfo info = {
        .tick = head->tick,
        .length = room->timeline.length,
        .hz = timeline_hz(&room->timeline),
        .status = room->ready ? STATUS_READY : outcome_status(&outcome),
        .winner = outcome.winner,
        .mode = room->frozen                ? MODE_FROZEN
                : room->kind == ROOM_REPLAY ? MODE_REPLAY
                                            : MODE_LIVE,
        .lead_in = room->lead_in,
        .seats = room_seat_count(room),
        .marks = room->marks,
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
    const Setup *setup = &room->timeline.setup;
    FrameInfo info = room_info(room, &room->head);
    json_add_text(fields, "room", room->name);
    json_add_text(fields, "game", setup->game->id);
    json_add_text(fields, "owner", room->owner ? room->owner->name : NULL);
    json_add_text(fields, "control", control_names[room->control]);
    json_add_text(fields, "clock", pace_names[room->pace]);
    json_add_text(fields, "seed", setup->seed);
    cJSON_AddBoolToObject(fields, "demo", room->kind == ROOM_DEMO);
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
