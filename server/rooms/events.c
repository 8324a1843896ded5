#include "server/rooms/events.h"

#include "server/cups/merit.h"
#include "server/rooms/rights.h"
#include "server/tables/calls.h"

#include <stdlib.h>

#define ANNOUNCEMENT_GAP SECOND
#define EXTRA_GAP_PER_MEMBER (MILLISECOND / 2)

enum { SMALLEST_CROWD = 64 };

typedef struct PendingEvent {
    Task delivery;
    Member *member;
    size_t size;
    char line[];
} PendingEvent;

void events_send(Member *member, cJSON *event)
{
    Outlet *outlet = member->viewer.outlet;
    Buffer line = {0};
    json_finish_line(&line, event);
    if (outlet)
        outlet->write(outlet, line.bytes, line.size);
    buffer_free(&line);
}

void events_broadcast(Room *room, cJSON *event)
{
    Buffer line = {0};
    json_finish_line(&line, event);
    stage_broadcast(&room->table.stage, &line);
    if (room->cup)
        cup_broadcast(room->cup, &line);
    buffer_free(&line);
}

void events_announce_now(Room *room)
{
    Agenda *agenda = room->context->agenda;
    agenda_cancel(agenda, &room->announcement);
    room->next_announcement =
        agenda->now + ANNOUNCEMENT_GAP + room->members.count * EXTRA_GAP_PER_MEMBER;
    events_broadcast(room, room_event(room));
}

static void on_announcement(Task *task)
{
    events_announce_now(CONTAINER_OF(task, Room, announcement));
}

void events_room_changed(Room *room)
{
    Agenda *agenda = room->context->agenda;
    room->announcement.run = on_announcement;
    if (agenda_holds(agenda, &room->announcement))
        return;
    if (agenda->now >= room->next_announcement)
        events_announce_now(room);
    else
        agenda_at(agenda, &room->announcement, room->next_announcement);
}

static MemberRole role_of(const Member *member)
{
    const Room *room = member->room;
    bool has_standing = member->entrant && room->cup->round > 0 && !cup_is_playing(room->cup);
    MemberRole role = {true,
                       member_seat(member),
                       member->place,
                       room->owner == member,
                       room->deputy == member,
                       member->entrant != NULL,
                       rights_of(member),
                       .cup_place = has_standing ? member->entrant->place : 0};
    role.view = view_has_tiles(member->viewer.view) ? member->viewer.view : VIEW_SCREEN;
    memcpy(role.looks_at, member->looks_at, PERSON_ID_SIZE);
    return role;
}

static void add_cup_fields(const Member *member, const MemberRole *role, cJSON *event)
{
    if (role->entered)
        cJSON_AddTrueToObject(event, "entered");
    if (role->looks_at[0])
        json_add_text(event, "looks_at", role->looks_at);
    if (!role->cup_place)
        return;
    char standing[STANDING_SIZE];
    merit_say_standing(member->room->cup, member->entrant, standing);
    json_add_text(event, "standing", standing);
}

static bool has_got_a_seat(const MemberRole *before, const MemberRole *now)
{
    return before->known && before->place && now->seat != NO_SEAT;
}

/* What has happened to them that they may not have asked for; or NULL. */
static const char *news_between(const MemberRole *before, const MemberRole *now)
{
    if (!before->known)
        return NULL;
    if (now->owner && !before->owner)
        return "you are now the room's owner";
    if (has_got_a_seat(before, now))
        return "your wait is over: you play";
    if (now->place && before->seat != NO_SEAT)
        return "you have given way, and are back in line";
    return now->rights & ~before->rights & RIGHT_MANAGE
               ? "the owner is away, so you can run the room"
               : NULL;
}

static void send_role(Member *member)
{
    MemberRole role = role_of(member);
    const char *news = member->news ? member->news : news_between(&member->told, &role);
    bool is_called = has_got_a_seat(&member->told, &role) && !member->room->cup;
    member->news = NULL;
    member->told = role;
    cJSON *event = protocol_message("you");
    json_add_text(event, "person", member->person->id);
    member_describe_seat(member, event);
    cJSON_AddBoolToObject(event, "owner", role.owner);
    cJSON_AddItemToObject(event, "may", protocol_words_to_json(right_names, role.rights));
    if (role.deputy)
        cJSON_AddTrueToObject(event, "deputy");
    add_cup_fields(member, &role, event);
    if (role.view != VIEW_SCREEN)
        json_add_text(event, "view", view_names[role.view]);
    if (role.place) {
        cJSON_AddTrueToObject(event, "queued");
        json_add_int(event, "place", role.place);
    }
    if (news)
        json_add_text(event, "news", news);
    events_send(member, event);
    if (is_called)
        calls_send(&member->context->tables, &member->player, "Your turn");
}

static void send_role_if_changed(Member *member)
{
    MemberRole now = role_of(member);
    const MemberRole *told = &member->told;
    if (now.seat != told->seat || now.place != told->place || now.rights != told->rights ||
        now.owner != told->owner || now.deputy != told->deputy || now.entered != told->entered ||
        now.cup_place != told->cup_place || now.view != told->view ||
        strcmp(now.looks_at, told->looks_at) != 0)
        send_role(member);
}

/* Whoever steers must see each frame at once: a seat's first player, and whoever runs the room. */
static void choose_promptness(Member *member)
{
    bool first = member_plays(member) && !member->player.in_seat.previous;
    viewer_set_prompt(&member->viewer,
                      first || member == member->room->owner || member == member->room->deputy);
}

void events_role(Member *member)
{
    if (!member || !member->viewer.reader.feed)
        return;
    choose_promptness(member);
    if (!member->viewer.outlet->behind)
        send_role_if_changed(member);
}

void events_welcome(Member *member)
{
    if (!member->viewer.outlet)
        return;
    choose_promptness(member);
    viewer_attach(&member->viewer, member->viewer.stage);
    events_send(member, room_event(member->room));
    send_role(member);
    reader_flush(&member->viewer.reader);
    events_deliver_post(member);
}

static void on_update(Task *task)
{
    Member *member = CONTAINER_OF(task, Member, update);
    if (member->room && member->is_between_feeds)
        events_send(member, room_event(member->room));
    member->is_between_feeds = false;
    if (member->room)
        events_role(member);
    viewer_flush(&member->viewer);
}

void events_update_soon(Member *member)
{
    if (member->room->members.count < SMALLEST_CROWD)
        on_update(&member->update);
    else if (member->viewer.outlet)
        agenda_soon(member->context->agenda, &member->update);
}

/* A feed skips events until it has sent its first frame, which in a crowd is not at once. */
static void on_returned(Viewer *viewer)
{
    Member *member = CONTAINER_OF(viewer, Member, viewer);
    member->is_between_feeds = member->room->members.count >= SMALLEST_CROWD;
    events_update_soon(member);
    member->context->listener->changed(member->room, CHANGED_AUDIENCE);
}

void events_init_member(Member *member)
{
    member->update.run = on_update;
    member->viewer.returned = on_returned;
    member->player = (Player){member->person, &member->viewer, .seat = NO_SEAT};
}

void events_catch_up(Member *member)
{
    Reader *reader = &member->viewer.reader;
    if (reader->feed && reader->missed)
        events_send(member, room_event(member->room ? member->room : member->previewed));
    if (reader->feed && member->room)
        send_role_if_changed(member);
    reader_flush(reader);
    events_deliver_post(member);
}

void events_recall(Member *member, const Room *room)
{
    cJSON *event = protocol_message("recall");
    json_add_text(event, "room_id", room->id);
    events_send(member, event);
}

void events_left(Member *member, const char *reason)
{
    cJSON *event = protocol_message("left");
    json_add_text(event, "reason", reason);
    events_send(member, event);
}

static void on_delivery(Task *task)
{
    events_deliver_post(CONTAINER_OF(task, PendingEvent, delivery)->member);
}

void events_post(Member *member, const Buffer *line)
{
    events_deliver_post(member);
    events_discard_post(member);
    PendingEvent *event = member->pending_event = must_alloc(sizeof *event + line->size);
    *event = (PendingEvent){.delivery = {.run = on_delivery}, .member = member, .size = line->size};
    memcpy(event->line, line->bytes, line->size);
    agenda_soon(member->context->agenda, &event->delivery);
}

void events_deliver_post(Member *member)
{
    Outlet *outlet = member->viewer.outlet;
    if (!member->pending_event || !outlet || outlet->behind)
        return;
    viewer_flush(&member->viewer);
    outlet->write(outlet, member->pending_event->line, member->pending_event->size);
    events_discard_post(member);
}

void events_discard_post(Member *member)
{
    if (member->pending_event)
        agenda_cancel(member->context->agenda, &member->pending_event->delivery);
    free(member->pending_event);
    member->pending_event = NULL;
}
