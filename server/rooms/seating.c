#include "server/rooms/seating.h"

#include "server/cups/entrants.h"
#include "server/cups/stages.h"
#include "server/rooms/door.h"
#include "server/rooms/events.h"
#include "server/rooms/excursions.h"
#include "server/rooms/lifecycle.h"
#include "server/rooms/preview.h"
#include "server/rooms/rights.h"
#include "server/tables/keys.h"
#include "server/tables/ranking.h"
#include "server/tables/seats.h"

/* A second terminal on the server's machine shares a game, but only while its player is there. */
static bool is_stranger(const Room *room, const Member *member)
{
    const Person *player = table_sole_player(&room->table);
    return member->origin.text[0] || (player && table_present_players(&room->table) == 0 &&
                                      !digest_equal(&player->user, &member->person->user));
}

/* Sharing costs a player their rank, so unless they chose it, a stranger has to ask. */
bool seating_has_place(const Room *room, const Member *member)
{
    const Settings *settings = &room->settings;
    bool must_ask = settings->shared_by_default && is_stranger(room, member) &&
                    ranking_is_for_one(&room->table.run, settings);
    return (settings->control != CONTROL_SEATS && !must_ask) || seats_any_free(&room->table);
}

static Member *longest_present_player(const Room *room)
{
    if (table_present_players(&room->table) == 0)
        return NULL;
    LIST_FOR_EACH (link, &room->table.players)
        if (!room_player_at(link)->player.cut_off)
            return room_player_at(link);
    return NULL;
}

/* The longest present, and if possible one who is connected. NULL if there are no players. */
static Member *find_heir(const Room *room)
{
    const List *entered = room_entered(room);
    LIST_FOR_EACH (link, entered)
        if (entrant_is_present(standings_entered_at(link)))
            return room_entered_at(link);
    if (entered->first)
        return room_entered_at(entered->first);
    Member *present = longest_present_player(room);
    return present || !room->table.players.first ? present
                                                 : room_player_at(room->table.players.first);
}

/* A break isn't held for an owner who has gone. */
static void settle_cup(Room *room)
{
    stages_note_people(room->cup);
    if (!room->owner || (room->owner_away && room->owner->player.cut_off))
        stages_hold(room->cup, false);
}

void seating_tell_rights(Room *room)
{
    if (room->players_rights == rights_of_players(room))
        return;
    room->players_rights = rights_of_players(room);
    LIST_FOR_EACH (link, &room->table.players)
        events_update_soon(room_player_at(link));
    LIST_FOR_EACH (link, room_entered(room))
        events_update_soon(room_entered_at(link));
}

/* Whoever comes to move the whole room is shown where it stands. */
static void appoint(Member *member)
{
    if (member && rights_of(member) & ~member->told.rights & RIGHT_REWIND)
        viewer_return(&member->viewer);
    events_role(member);
}

void seating_settle(Room *room)
{
    Member *old_deputy = room->deputy;
    queue_fill_seats(room);
    room->context->listener->seated(room);
    room->owner_away &= room->owner != NULL;
    if (room->cup)
        settle_cup(room);
    if (!room->owner)
        room->owner = find_heir(room);
    room->deputy = room->owner && room->owner->player.cut_off ? longest_present_player(room) : NULL;
    events_role(old_deputy);
    appoint(room->deputy);
    appoint(room->owner);
    for (int seat = 0; seat < table_seat_count(&room->table); seat++)
        events_role(room_first_player(room, seat));
    LIST_FOR_EACH (link, &room->queue)
        events_role(room_queued_at(link));
    seating_tell_rights(room);
    room_changed(room, CHANGED_PEOPLE);
}

static void add_member(Member *member, Room *room)
{
    member->room = room;
    member->viewer.stage = &room->table.stage;
    member->active_at = room->context->agenda->now;
    member->knows_rounds = member->has_queued = member->lent_table = member->told.known = false;
    member->looks_at[0] = '\0';
    list_append(&room->members, &member->in_room);
    door_note_arrival(member);
}

static void give_room(Room *room, Member *heir)
{
    Member *old = room->owner;
    room->owner = heir;
    room->owner_away = false;
    if (heir)
        heir->active_at = room->context->agenda->now;
    events_role(old);
}

static void welcome_host_back(Member *member)
{
    Room *room = member->room;
    if (strcmp(room->absent_host.person, member->person->id) != 0 ||
        (room->absent_host.played && !member->entrant))
        return;
    room->absent_host = (AbsentHost){0};
    give_room(room, member);
}

/* A host who goes to see a replay leaves the break held, in their heir's hands. */
static void leave_room(Member *member, bool for_another)
{
    Room *room = member->room;
    preview_end(member);
    if (!room)
        return;
    bool is_host = room->cup && room->owner == member;
    if (is_host && !room->absent_host.person[0]) {
        memcpy(room->absent_host.person, member->person->id, PERSON_ID_SIZE);
        room->absent_host.played = member->entrant;
    }
    viewer_detach(&member->viewer);
    room->context->listener->leaving(member);
    door_note_leaving(member);
    queue_stand_up(member);
    list_remove(&room->members, &member->in_room);
    member->room = NULL;
    member->player.table = NULL;
    if (room->owner == member)
        room->owner = NULL;
    if (is_host && for_another)
        give_room(room, find_heir(room));
    if (room_is_deserted(room))
        room_close(room);
    else
        seating_settle(room);
}

/* Returns whether they are new to it. */
static bool arrive(Member *member, Room *room)
{
    if (member->room == room)
        return false;
    excursion_note_departure(member, room);
    leave_room(member, true);
    if (room->settings.kind == ROOM_REPLAY && room->owner &&
        !digest_equal(&room->owner->person->user, &member->person->user))
        run_hide_parent(&room->table.run);
    add_member(member, room);
    excursion_note_arrival(member);
    if (!room->owner && room->settings.kind != ROOM_DEMO)
        room->owner = member;
    return true;
}

/* A player is shown no board but their own. */
static View fitting_view(const Member *member, View view)
{
    return view_has_tiles(view) && member_takes_part(member) ? VIEW_SCREEN : view;
}

void seating_set_view(Member *member, View view)
{
    Viewer *viewer = &member->viewer;
    if (fitting_view(member, view) == viewer->view)
        return;
    viewer_flush(viewer);
    viewer->view = fitting_view(member, view);
    viewer_attach(viewer, viewer->stage);
    events_role(member);
    viewer_flush(viewer);
    room_changed(member->room, CHANGED_DETAILS);
}

static void finish_move(Member *member, bool is_new, View view)
{
    if (is_new)
        member->viewer.view = fitting_view(member, view);
    welcome_host_back(member);
    events_role(member);
    viewer_flush(&member->viewer);
    seating_settle(member->room);
    if (is_new)
        events_welcome(member);
    else
        seating_set_view(member, view);
    room_changed(member->room, CHANGED_AUDIENCE);
}

void seating_move(Member *member, Room *room, int where, View view)
{
    bool is_new = arrive(member, room);
    if (where == IN_QUEUE)
        queue_join(member);
    else if (where == NO_SEAT)
        queue_stand_up(member);
    else if (where != STAY_PUT)
        queue_sit_down(member, where);
    finish_move(member, is_new, view);
}

void seating_take_over(Member *member, Member *former, View view)
{
    Room *room = former->room;
    bool is_new = arrive(member, room);
    former->lent_table = former->entrant;
    if (member_takes_part(former))
        queue_take_place(member, former);
    if (room->owner == former)
        give_room(room, member);
    events_role(former);
    viewer_flush(&former->viewer);
    finish_move(member, is_new, view);
}

void seating_hand_over(Member *heir)
{
    heir->room->absent_host = (AbsentHost){0};
    give_room(heir->room, heir);
    seating_settle(heir->room);
}

void seating_leave(Member *member)
{
    leave_room(member, false);
    excursion_end(member);
}

void seating_set_cut_off(Member *member, bool cut_off)
{
    Room *room = member->room;
    if (member->player.cut_off == cut_off)
        return;
    member->cut_off_at = member->context->agenda->now;
    seats_set_cut_off(&member->player, cut_off);
    if (!room || (!member_takes_part(member) && member != room->owner))
        return;
    if (member->entrant) {
        entrants_seat_latecomer(room->cup, member->entrant);
        events_role(member);
    }
    room->owner_away &= cut_off || member != room->owner;
    seating_settle(room);
}

void seating_unplug(Member *member)
{
    preview_end(member);
    viewer_detach(&member->viewer);
    agenda_cancel(member->context->agenda, &member->update);
    member->viewer.outlet = NULL;
    member->player.round_trip_ms = 0;
    /* A `step` that is cut short has shown nothing yet. */
    if (member->room && rights_of(member) & RIGHT_MANAGE)
        room_changed(member->room, CHANGED_PLAY);
}

void seating_return(Member *member)
{
    seating_set_cut_off(member, false);
    if (!member->room)
        return;
    keys_let_go(&member->player);
    room_changed(member->room, CHANGED_PEOPLE);
    events_welcome(member);
}

void seating_restore(Member *member, Room *room, int seat, bool owner)
{
    add_member(member, room);
    member->cut_off_at = member->active_at;
    seats_set_cut_off(&member->player, true);
    if (seat != NO_SEAT)
        queue_sit_down(member, seat);
    if (owner)
        room->owner = member;
}

/* Outside a party, only those who have waited for a seat before want to wait for one. */
static void unseat_sharers(Room *room)
{
    LIST_FOR_EACH (link, &room->table.players) {
        Member *member = room_player_at(link);
        if (!member->player.in_seat.previous)
            continue;
        queue_stand_up(member);
        if (settings_is_party(&room->settings) || member->has_queued)
            queue_join(member);
        events_update_soon(member);
    }
}

void seating_set_control(Room *room, Control control)
{
    keys_release_all(&room->table);
    room->settings.control = control;
    room->settings.shared_by_default = false;
    if (control == CONTROL_SEATS)
        unseat_sharers(room);
    else
        queue_seat_all(room);
    room_changed(room, CHANGED_PLAY);
    seating_settle(room);
}
