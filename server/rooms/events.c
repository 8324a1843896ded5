#include "server/rooms/events.h"

#include "server/rooms/pending_event.h"
#include "server/rooms/review.h"
#include "server/tables/ahead.h"

#define ANNOUNCEMENT_GAP SECOND
#define EXTRA_GAP_PER_MEMBER (MILLISECOND / 2)

enum { SMALLEST_CROWD = 64, NAMES_IN_EVENT = 20 };

static cJSON *list_queue(const Room *room)
{
    cJSON *names = cJSON_CreateArray();
    Link *link = room->queue.first;
    for (int i = 0; link && i < NAMES_IN_EVENT; i++, link = link->next)
        cJSON_AddItemToArray(names,
                             cJSON_CreateString(CONTAINER_OF(link, Member, in_seat)->person->name));
    return names;
}

/* Those among the first to arrive, so that a crowd costs no more. */
static cJSON *list_audience(const Room *room)
{
    cJSON *names = cJSON_CreateArray();
    Link *link = room->members.first;
    for (int i = 0; link && i < NAMES_IN_EVENT; i++, link = link->next) {
        const Member *member = CONTAINER_OF(link, Member, in_room);
        if (member->seat == NO_SEAT && !member->queued && member->outlet)
            cJSON_AddItemToArray(names, cJSON_CreateString(member->person->name));
    }
    return names;
}

cJSON *events_describe_room(const Room *room)
{
    cJSON *event = protocol_message("room");
    room_describe(room, event);
    if (room->queue.count > 0)
        cJSON_AddItemToObject(event, "queue", list_queue(room));
    if (format_is_party(&room->format)) {
        cJSON_AddItemToObject(event, "audience", list_audience(room));
    }
    return event;
}

void events_broadcast(Room *room, cJSON *event)
{
    Buffer line = {0};
    json_finish_line(&line, event);
    feed_broadcast(&room->feed, &line);
    LIST_FOR_EACH (link, &room->reviews)
        feed_broadcast(&CONTAINER_OF(link, Review, in_room)->feed, &line);
    for (int seat = 0; seat < room_seat_count(room); seat++)
        if (room->seats[seat].ahead)
            feed_broadcast(&room->seats[seat].ahead->feed, &line);
    buffer_free(&line);
}

static void announce(Task *task)
{
    Room *room = CONTAINER_OF(task, Room, announcement);
    room->next_announcement =
        room->context->agenda->now + ANNOUNCEMENT_GAP + room->members.count * EXTRA_GAP_PER_MEMBER;
    events_broadcast(room, events_describe_room(room));
}

void events_init(Room *room)
{
    room->announcement = (Task){.run = announce};
}

void events_room_changed(Room *room)
{
    Agenda *agenda = room->context->agenda;
    if (agenda_holds(agenda, &room->announcement))
        return;
    if (agenda->now >= room->next_announcement)
        announce(&room->announcement);
    else
        agenda_at(agenda, &room->announcement, room->next_announcement);
}

void events_announce_now(Room *room)
{
    agenda_cancel(room->context->agenda, &room->announcement);
    announce(&room->announcement);
}

static MemberRole role_of(const Member *member)
{
    return (MemberRole){member->seat, member->room->owner == member, member->room->deputy == member,
                        member->queued};
}

static void send_role(Member *member)
{
    MemberRole role = member->told = role_of(member);
    cJSON *event = protocol_message("you");
    json_add_text(event, "person", member->person->id);
    member_describe_seat(member, event);
    cJSON_AddBoolToObject(event, "owner", role.owner);
    if (role.deputy)
        cJSON_AddTrueToObject(event, "deputy");
    if (role.queued)
        cJSON_AddTrueToObject(event, "queued");
    member_send(member, event);
}

/* Whoever steers must see each frame at once: a seat's first player, and the time machine's. */
static void choose_promptness(Member *member)
{
    const Room *room = member->room;
    bool first =
        member->seat != NO_SEAT && room->seats[member->seat].players.first == &member->in_seat;
    reader_set_prompt(&member->reader, first || member == room->owner || member == room->deputy);
}

static void send_role_if_changed(Member *member)
{
    MemberRole now = role_of(member);
    const MemberRole *told = &member->told;
    if (now.seat != told->seat || now.owner != told->owner || now.deputy != told->deputy ||
        now.queued != told->queued)
        send_role(member);
}

void events_role(Member *member)
{
    if (!member || !member->reader.feed)
        return;
    choose_promptness(member);
    if (!member->outlet->behind)
        send_role_if_changed(member);
}

static void attach(Member *member)
{
    Feed *feed = member->review  ? &member->review->feed
                 : member->ahead ? &member->ahead->feed
                                 : &member->room->feed;
    reader_detach(&member->reader);
    reader_attach(&member->reader, feed, member->outlet, member->view);
    choose_promptness(member);
}

void events_welcome(Member *member)
{
    if (!member->outlet)
        return;
    attach(member);
    member_send(member, events_describe_room(member->room));
    send_role(member);
    reader_flush(&member->reader);
    pending_event_deliver(member);
}

void events_new_view(Member *member)
{
    attach(member);
    if (!member->outlet->behind)
        reader_flush(&member->reader);
}

static void on_update(Task *task)
{
    Member *member = CONTAINER_OF(task, Member, update);
    if (!member->room)
        return;
    events_role(member);
    if (!member->outlet->behind)
        reader_flush(&member->reader);
}

void events_role_soon(Member *member)
{
    if (!member->outlet)
        return;
    member->update.run = on_update;
    if (member->room->members.count < SMALLEST_CROWD)
        on_update(&member->update);
    else
        agenda_soon(member->context->agenda, &member->update);
}

void events_new_view_soon(Member *member)
{
    attach(member);
    events_role_soon(member);
}

void events_catch_up(Member *member)
{
    if (member->reader.feed && member->reader.missed)
        member_send(member, events_describe_room(member->room ? member->room : member->previewed));
    if (member->reader.feed && member->room)
        send_role_if_changed(member);
    reader_flush(&member->reader);
    pending_event_deliver(member);
}

void events_left(Member *member, const char *reason)
{
    cJSON *event = protocol_message("left");
    json_add_text(event, "reason", reason);
    member_send(member, event);
}

void events_renamed(Member *member)
{
    cJSON *event = protocol_message("renamed");
    json_add_text(event, "name", member->person->name);
    member_send(member, event);
}
