#include "server/rooms/member.h"

#include "server/hub/names.h"
#include "server/rooms/pending_event.h"
#include "server/rooms/preview.h"
#include "server/rooms/review.h"
#include "server/rooms/seating.h"

#include <stdlib.h>

#define TICKET_LIFE (600 * SECOND)

void member_give_up(Member *member)
{
    Room *room = member->room;
    if (!room->record.id[0] && room->timeline.length > 0 && room_only_waits(room))
        results_salvage(room);
    member_free(member);
}

static void on_expiry(Task *task)
{
    member_give_up(CONTAINER_OF(task, Member, expiry));
}

Member *member_new(Hub *hub, const Digest *person, const Digest *ticket)
{
    Member *member = must_alloc(sizeof *member);
    *member = (Member){.hub = hub,
                       .person = *person,
                       .ticket = *ticket,
                       .seat = NO_SEAT,
                       .expiry = {.run = on_expiry, .low_priority = true}};
    *(Member **)table_ensure(&hub->tickets, ticket->text, sizeof(Member *)) = member;
    return member;
}

Member *member_find(Hub *hub, const Digest *person, const Digest *ticket)
{
    Member **found = table_find(&hub->tickets, ticket->text);
    return found && digest_equal(&(*found)->person, person) ? *found : NULL;
}

static void stop_waiting(Member *member)
{
    Hub *hub = member->hub;
    if (!list_holds(&hub->waiting, &member->waiting))
        return;
    list_remove(&hub->waiting, &member->waiting);
    hub_count_origin(hub, &member->origin, 0, -1);
    agenda_cancel(&hub->agenda, &member->expiry);
}

void member_free(Member *member)
{
    stop_waiting(member);
    member_unplug(member);
    seating_leave(member);
    pending_event_discard(member);
    table_remove(&member->hub->tickets, member->ticket.text);
    free(member);
}

void member_connect(Member *member, Outlet *outlet, const Origin *origin, const char *name)
{
    stop_waiting(member);
    member->outlet = outlet;
    member->origin = *origin;
    names_claim(&member->hub->names, name, &member->person, member->name);
    seating_return(member);
}

void member_unplug(Member *member)
{
    if (!member->outlet)
        return;
    preview_end(member);
    review_discard(member);
    viewer_detach(&member->viewer);
    agenda_cancel(&member->hub->agenda, &member->update);
    names_release(&member->hub->names, member->name);
    member->outlet = NULL;
    if (member->room && member->room->owner == member)
        room_publish(member->room); /* a `step` that is cut short has shown nothing yet */
}

void member_await(Member *member)
{
    Hub *hub = member->hub;
    list_append(&hub->waiting, &member->waiting);
    hub_count_origin(hub, &member->origin, 0, 1);
    agenda_at(&hub->agenda, &member->expiry, hub->agenda.now + TICKET_LIFE);
    seating_set_cut_off(member, true);
}

void member_disconnect(Member *member)
{
    Hub *hub = member->hub;
    if (!member->room || (member->seat == NO_SEAT && member->room->owner != member)) {
        member_free(member);
        return;
    }
    member_unplug(member);
    member_await(member);
    if (hub->waiting.count > hub->settings.max_clients + hub->settings.max_rooms)
        member_give_up(CONTAINER_OF(hub->waiting.first, Member, waiting));
}

Role member_role(const Member *member)
{
    return member->seat == NO_SEAT ? ROLE_WATCH : ROLE_PLAY;
}

void member_send(Member *member, cJSON *event)
{
    Buffer line = {0};
    json_finish_line(&line, event);
    if (member->outlet)
        member->outlet->write(member->outlet, line.bytes, line.size);
    buffer_free(&line);
}

void member_describe_seat(const Member *member, cJSON *fields)
{
    json_add_text(fields, "role", role_names[member_role(member)]);
    cJSON_AddItemToObject(fields, "seat", protocol_seat_to_json(member->seat));
}
