#include "server/rooms/seating.h"

#include "server/rooms/changes.h"
#include "server/rooms/events.h"
#include "server/rooms/lifecycle.h"
#include "server/rooms/preview.h"
#include "server/rooms/review.h"
#include "server/rooms/seats.h"
#include "server/tables/keys.h"

#include <assert.h>

bool seating_has_place(const Room *room)
{
    return room->control != CONTROL_SEATS || seats_any_free(room);
}

static Member *longest_present_player(const Room *room)
{
    if (room_present_players(room) == 0)
        return NULL;
    LIST_FOR_EACH (link, &room->players)
        if (!CONTAINER_OF(link, Member, in_players)->cut_off)
            return CONTAINER_OF(link, Member, in_players);
    return NULL;
}

void seating_settle(Room *room)
{
    Member *old_deputy = room->deputy;
    seats_fill(room);
    room->owner_away &= room->owner != NULL;
    if (!room->owner && room->players.first) {
        Member *heir = longest_present_player(room);
        room->owner = heir ? heir : CONTAINER_OF(room->players.first, Member, in_players);
    }
    room->deputy = room->owner && room->owner->cut_off ? longest_present_player(room) : NULL;
    review_return(room->owner);
    review_return(room->deputy);
    events_role(old_deputy);
    events_role(room->deputy);
    events_role(room->owner);
    for (int seat = 0; seat < room_seat_count(room); seat++)
        events_role(room_first_player(room, seat));
    bool names_are_drawn = format_is_party(&room->format);
    room_changed(room, CHANGED_PEOPLE | (names_are_drawn ? CHANGED_PLAY : 0));
}

void seating_change_view(Member *member, View view)
{
    if (view == member->view)
        return;
    reader_flush(&member->reader);
    member->view = view;
    events_new_view(member);
    room_changed(member->room, CHANGED_DETAILS);
}

static void arrive(Member *member, Room *room, View view)
{
    assert(member->room != room);
    seating_leave(member);
    member->room = room;
    member->view = view;
    member->active_at = room->context->agenda->now;
    member->moved_until = 0;
    member->vote = (Vote){0};
    list_append(&room->members, &member->in_room);
}

static void welcome(Member *member)
{
    Room *room = member->room;
    if (!room->owner && room->kind != ROOM_DEMO)
        room->owner = member;
    seating_settle(room);
    events_welcome(member);
}

static void finish_move(Member *member, bool is_new, View view)
{
    if (is_new) {
        welcome(member);
        return;
    }
    events_role(member);
    seating_settle(member->room);
    seating_change_view(member, view);
}

void seating_enter_seat(Member *member, Room *room, int seat, View view)
{
    arrive(member, room, view);
    if (seat != NO_SEAT)
        seats_sit_down(member, seat);
    welcome(member);
}

void seating_enter(Member *member, Room *room, Role role, View view)
{
    seating_enter_seat(member, room, role == ROLE_PLAY ? seats_emptiest(room) : NO_SEAT, view);
}

void seating_queue(Member *member, Room *room, View view)
{
    bool is_new = member->room != room;
    if (is_new)
        arrive(member, room, view);
    seats_join_queue(member);
    finish_move(member, is_new, view);
}

void seating_take_over(Member *member, Member *former, View view)
{
    Room *room = former->room;
    bool is_new = member->room != room;
    if (is_new)
        arrive(member, room, view);
    seats_stand_up(member);
    if (former->queued)
        list_replace(&room->queue, &former->in_seat, &member->in_seat);
    member->queued = former->queued;
    former->queued = false;
    if (former->seat != NO_SEAT)
        seats_sit_down(member, former->seat);
    seats_stand_up(former);
    if (room->owner == former) {
        room->owner = member;
        room->owner_away = false;
    }
    events_role(former);
    finish_move(member, is_new, view);
}

void seating_admit(Member *member)
{
    Room *room = member->room;
    int owners = room->owner->seat;
    seats_sit_down(member, owners != NO_SEAT ? owners : seats_emptiest(room));
    events_role(member);
    seating_settle(room);
}

void seating_hand_over(Member *heir)
{
    Room *room = heir->room;
    Member *old = room->owner;
    room->owner = heir;
    room->owner_away = false;
    heir->active_at = room->context->agenda->now;
    events_role(old);
    seating_settle(room);
}

void seating_change(Member *member, Role role, View view)
{
    if (role != member_role(member) || member->queued) {
        if (role == ROLE_PLAY)
            seats_sit_down(member, seats_emptiest(member->room));
        else
            seats_stand_up(member);
        events_role(member);
        seating_settle(member->room);
    }
    seating_change_view(member, view);
}

void seating_leave(Member *member)
{
    Room *room = member->room;
    preview_end(member);
    if (!room)
        return;
    review_discard(member);
    reader_detach(&member->reader);
    room->context->listener->leaving(member);
    seats_stand_up(member);
    list_remove(&room->members, &member->in_room);
    member->room = NULL;
    if (room->owner == member)
        room->owner = NULL;
    if (room->members.count == 0 && room->kind != ROOM_DEMO)
        lifecycle_close(room);
    else
        seating_settle(room);
}

void seating_set_cut_off(Member *member, bool cut_off)
{
    if (member->cut_off == cut_off)
        return;
    member->cut_off = cut_off;
    Room *room = member->room;
    if (!room || (member->seat == NO_SEAT && member != room->owner && !member->queued))
        return;
    if (member->seat != NO_SEAT && cut_off)
        seats_step_away(member);
    else if (member->seat != NO_SEAT)
        room->seats[member->seat].present++;
    seating_settle(room);
}

void seating_unplug(Member *member)
{
    preview_end(member);
    review_discard(member);
    reader_detach(&member->reader);
    agenda_cancel(member->context->agenda, &member->update);
    member->outlet = NULL;
    member->round_trip_ms = 0;
    /* A `step` that is cut short has shown nothing yet. */
    if (member->room && member->room->owner == member)
        room_changed(member->room, CHANGED_PLAY);
}

void seating_return(Member *member)
{
    if (!member->room) {
        member->cut_off = false;
        return;
    }
    /* The new connection may have another name, or be a bot's. */
    if (member->cut_off)
        seating_set_cut_off(member, false);
    else
        seating_settle(member->room);
    seats_mark_if_bot(member);
    keys_let_go(member);
    events_welcome(member);
}

void seating_restore(Member *member, Room *room, int seat, bool owner)
{
    member->room = room;
    member->cut_off = true;
    list_append(&room->members, &member->in_room);
    member->active_at = room->context->agenda->now;
    if (seat != NO_SEAT)
        seats_sit_down(member, seat);
    if (owner)
        room->owner = member;
}

static void unseat_sharers(Room *room)
{
    LIST_FOR_EACH (link, &room->players) {
        Member *member = CONTAINER_OF(link, Member, in_players);
        if (room->seats[member->seat].players.first == &member->in_seat)
            continue;
        seats_stand_up(member);
        events_role_soon(member);
    }
}

void seating_set_control(Room *room, Control control)
{
    if (room->control == control)
        return;
    keys_release_all(room);
    room->control = control;
    if (control == CONTROL_SEATS)
        unseat_sharers(room);
    room_changed(room, CHANGED_PLAY);
    seating_settle(room);
}
