#include "server/rooms/seating.h"

#include "server/rooms/changes.h"
#include "server/rooms/events.h"
#include "server/rooms/keys.h"
#include "server/rooms/lifecycle.h"
#include "server/rooms/preview.h"
#include "server/rooms/review.h"
#include "server/rooms/time_machine.h"

#include <assert.h>

/* The lowest of the seats with the fewest players. */
static int emptiest_seat(const Room *room)
{
    int best = 0;
    for (int seat = 1; seat < room_seat_count(room); seat++)
        if (room->seats[seat].players.count < room->seats[best].players.count)
            best = seat;
    return best;
}

bool seating_has_place(const Room *room)
{
    return room->control != CONTROL_SEATS || room->seats[emptiest_seat(room)].players.count == 0;
}

static int present_players(const Room *room)
{
    int count = 0;
    for (int seat = 0; seat < room_seat_count(room); seat++)
        count += room->seats[seat].present;
    return count;
}

static Member *longest_present_player(const Room *room)
{
    if (present_players(room) == 0)
        return NULL;
    LIST_FOR_EACH (link, &room->players)
        if (!CONTAINER_OF(link, Member, in_players)->cut_off)
            return CONTAINER_OF(link, Member, in_players);
    return NULL;
}

/* Follows every change of who is here: fills the posts, and tells whoever is affected. */
static void settle(Room *room)
{
    Member *old_deputy = room->deputy;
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
        if (room->seats[seat].players.first)
            events_role(CONTAINER_OF(room->seats[seat].players.first, Member, in_seat));
    room_changed(room, CHANGED_PEOPLE);
}

static void mark_if_bot(const Member *member)
{
    if (member->bot && member->seat != NO_SEAT && run_mark(&member->room->run, MARK_BOT))
        room_changed(member->room, CHANGED_PLAY);
}

static void sit_down(Member *member, int number)
{
    Room *room = member->room;
    Seat *seat = &room->seats[number];
    member->seat = number;
    list_append(&room->players, &member->in_players);
    list_append(&seat->players, &member->in_seat);
    seat->present += !member->cut_off;
    mark_if_bot(member);
}

/* A player's hands leave the controls, for now or for good. */
static void step_away(Member *member)
{
    Room *room = member->room;
    Seat *seat = &room->seats[member->seat];
    keys_let_go(member);
    if (--seat->present == 0) {
        seat->deserted_at = room->context->agenda->now;
        controls_forget(&seat->controls);
    }
    if (present_players(room) == 0)
        time_machine_freeze(room);
}

static void stand_up(Member *member)
{
    Room *room = member->room;
    if (member->seat == NO_SEAT)
        return;
    if (!member->cut_off)
        step_away(member);
    list_remove(&room->players, &member->in_players);
    list_remove(&room->seats[member->seat].players, &member->in_seat);
    member->seat = NO_SEAT;
}

void seating_enter(Member *member, Room *room, Role role, View view)
{
    assert(member->room != room);
    seating_leave(member);
    member->room = room;
    member->view = view;
    list_append(&room->members, &member->in_room);
    if (role == ROLE_PLAY)
        sit_down(member, emptiest_seat(room));
    if (!room->owner && room->kind != ROOM_DEMO)
        room->owner = member;
    settle(room);
    events_welcome(member);
}

void seating_change(Member *member, Role role, View view)
{
    if (role != member_role(member)) {
        if (role == ROLE_PLAY)
            sit_down(member, emptiest_seat(member->room));
        else
            stand_up(member);
        events_role(member);
        settle(member->room);
    }
    if (view != member->view) {
        viewer_flush(&member->viewer);
        member->view = view;
        events_new_view(member);
        room_changed(member->room, CHANGED_DETAILS);
    }
}

void seating_leave(Member *member)
{
    Room *room = member->room;
    preview_end(member);
    if (!room)
        return;
    review_discard(member);
    viewer_detach(&member->viewer);
    stand_up(member);
    list_remove(&room->members, &member->in_room);
    member->room = NULL;
    if (room->owner == member)
        room->owner = NULL;
    if (room->members.count == 0 && room->kind != ROOM_DEMO)
        lifecycle_close(room);
    else
        settle(room);
}

void seating_set_cut_off(Member *member, bool cut_off)
{
    if (member->cut_off == cut_off)
        return;
    member->cut_off = cut_off;
    Room *room = member->room;
    if (!room || (member->seat == NO_SEAT && member != room->owner))
        return;
    if (member->seat != NO_SEAT && cut_off)
        step_away(member);
    else if (member->seat != NO_SEAT)
        room->seats[member->seat].present++;
    settle(room);
}

void seating_unplug(Member *member)
{
    preview_end(member);
    review_discard(member);
    viewer_detach(&member->viewer);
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
        settle(member->room);
    mark_if_bot(member);
    keys_let_go(member);
    events_welcome(member);
}

void seating_restore(Member *member, Room *room, int seat, bool owner)
{
    member->room = room;
    member->cut_off = true;
    list_append(&room->members, &member->in_room);
    if (seat != NO_SEAT) {
        sit_down(member, seat);
        room->seats[seat].deserted_at = room->context->agenda->now;
    }
    if (owner)
        room->owner = member;
}

static void unseat_sharers(Room *room)
{
    LIST_FOR_EACH (link, &room->players) {
        Member *member = CONTAINER_OF(link, Member, in_players);
        if (room->seats[member->seat].players.first == &member->in_seat)
            continue;
        stand_up(member);
        events_role_in_turn(member);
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
    settle(room);
}
