#include "server/hub/tickets.h"

#include "server/hub/results.h"
#include "server/hub/sleep.h"
#include "server/rooms/events.h"
#include "server/rooms/excursions.h"
#include "server/rooms/seating.h"
#include "server/tables/calls.h"
#include "server/tables/phase.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define PLACEHOLDER_BEAT (SECOND / 4)
#define WAKING_TIME (100 * MILLISECOND)

typedef struct {
    Member member;
    Link waiting;
    Task expiry;
    Digest tourist; /* a placeholder's: the ticket of the member whom it stands for */
    Time left_at;
    bool saw_play; /* whether their game was moving at its last beat */
} Ticket;

static Ticket *ticket_of(Member *member)
{
    return CONTAINER_OF(member, Ticket, member);
}

Member *tickets_waiting_member(Link *link)
{
    return &CONTAINER_OF(link, Ticket, waiting)->member;
}

void tickets_give_up(Member *member)
{
    Room *room = member->room;
    const char *failure;
    if (!sleep_wake(room, &failure)) {
        Agenda *agenda = member->context->agenda;
        agenda_at(agenda, &ticket_of(member)->expiry,
                  agenda->now + (failure ? TICKET_LIFE : WAKING_TIME));
        return;
    }
    /* Having an id doesn't show that a run is stored, so the last to go makes sure. */
    bool unsure = !room->table.run.id[0] || room->members.count == 1;
    if (unsure && room->table.run.timeline.length > 0 && room_only_waits(room))
        results_salvage(room);
    tickets_end(member);
}

/* Calls its tourist back when their game begins. Returns whether they are still on their way. */
static bool tend_placeholder(Ticket *ticket)
{
    const Member *member = &ticket->member;
    Member *tourist =
        tickets_find(hub_of(member->context), &member->person->user, &ticket->tourist);
    if (!tourist || tourist->away_from != member->room)
        return false;
    if (member->context->agenda->now - ticket->left_at >= TICKET_LIFE ||
        excursion_has_moved_on(tourist)) {
        excursion_end(tourist);
        return false;
    }
    bool plays = member_plays(member) && phase_is_moving(member_table(member));
    if (plays && !ticket->saw_play) {
        events_recall(tourist, member->room);
        calls_send(&member->context->tables, &tourist->player, "Your turn");
    }
    ticket->saw_play = plays;
    return true;
}

static void on_expiry(Task *task)
{
    Ticket *ticket = CONTAINER_OF(task, Ticket, expiry);
    Agenda *agenda = ticket->member.context->agenda;
    if (ticket->member.is_placeholder && tend_placeholder(ticket))
        agenda_at(agenda, task, agenda->now + PLACEHOLDER_BEAT);
    else
        tickets_give_up(&ticket->member);
}

Member *tickets_issue(Hub *hub, Person *person, const Digest *ticket)
{
    Ticket *issued = must_alloc(sizeof *issued);
    *issued = (Ticket){
        .member = {.context = &hub->context, .person = person, .ticket = *ticket},
        .expiry = {.run = on_expiry, .priority = PRIORITY_CHORE},
    };
    events_init_member(&issued->member);
    *(Member **)map_ensure(&hub->tickets, ticket->text, sizeof(Member *)) = &issued->member;
    return &issued->member;
}

static bool is_former_self(const Member *other, const Member *member)
{
    return other && other != member && other->player.cut_off && other->person == member->person;
}

Member *tickets_find_former_self(const Room *room, const Member *member)
{
    if (is_former_self(room->owner, member))
        return room->owner;
    Member *entered = room_find_entered(room, member->person);
    if (is_former_self(entered, member))
        return entered;
    Link *first = table_present_players(&room->table) < room->table.players.count
                      ? room->table.players.first
                      : NULL;
    for (Link *link = first; link; link = link->next)
        if (is_former_self(room_player_at(link), member))
            return room_player_at(link);
    LIST_FOR_EACH (link, &room->queue)
        if (is_former_self(room_queued_at(link), member))
            return room_queued_at(link);
    return NULL;
}

Member *tickets_find(Hub *hub, const Digest *user, const Digest *ticket)
{
    Member **found = map_find(&hub->tickets, ticket->text);
    return found && digest_equal(&(*found)->person->user, user) ? *found : NULL;
}

static void stop_waiting(Member *member)
{
    Hub *hub = hub_of(member->context);
    Ticket *ticket = ticket_of(member);
    if (!list_holds(&hub->waiting, &ticket->waiting))
        return;
    list_remove(&hub->waiting, &ticket->waiting);
    hub_count_origin(hub, &member->origin, 0, -1);
    agenda_cancel(&hub->agenda, &ticket->expiry);
}

void tickets_end(Member *member)
{
    stop_waiting(member);
    tickets_unplug(member);
    seating_leave(member);
    events_discard_post(member);
    map_remove(&hub_of(member->context)->tickets, member->ticket.text);
    person_release(member->person);
    free(ticket_of(member));
}

void tickets_connect(Member *member, Outlet *outlet, const Origin *origin)
{
    stop_waiting(member);
    member->viewer.outlet = outlet;
    member->origin = member->person->origin = *origin;
    list_append(&member->person->connections, &member->in_person);
    seating_return(member);
}

void tickets_unplug(Member *member)
{
    if (!member->viewer.outlet)
        return;
    list_remove(&member->person->connections, &member->in_person);
    seating_unplug(member);
}

void tickets_await(Member *member)
{
    Hub *hub = hub_of(member->context);
    list_append(&hub->waiting, &ticket_of(member)->waiting);
    hub_count_origin(hub, &member->origin, 0, 1);
    agenda_at(&hub->agenda, &ticket_of(member)->expiry, hub->agenda.now + TICKET_LIFE);
    seating_set_cut_off(member, true);
}

static bool has_a_place_to_keep(const Member *member)
{
    return member->room && (member_takes_part(member) || member->room->owner == member);
}

Member *tickets_find_other_self(const Room *room, const Member *member)
{
    Member *found = tickets_find_former_self(room, member);
    for (Link *link = member->person->connections.first; link && !found; link = link->next) {
        Member *other = CONTAINER_OF(link, Member, in_person);
        if (other != member && other->room == room && has_a_place_to_keep(other))
            found = other;
    }
    return found;
}

/* The same person on another connection, in line behind them or put out of a cup by them: a link
 * opened twice. */
static Member *find_waiting_twin(const Member *member)
{
    if (!member_takes_part(member))
        return NULL;
    LIST_FOR_EACH (link, &member->person->connections) {
        Member *twin = CONTAINER_OF(link, Member, in_person);
        bool waits = member->entrant ? twin->lent_table : twin->place > member->place;
        if (twin->room == member->room && waits && !twin->player.cut_off)
            return twin;
    }
    return NULL;
}

/* The longest held for that address. A user who has several there gives one up before others do. */
static Member *find_surplus(const Hub *hub, const Member *latest)
{
    Member *longest = NULL;
    LIST_FOR_EACH (link, &hub->waiting) {
        Member *member = tickets_waiting_member(link);
        if (strcmp(member->origin.text, latest->origin.text) != 0)
            continue;
        if (member != latest && digest_equal(&member->person->user, &latest->person->user))
            return member;
        longest = longest ? longest : member;
    }
    return longest;
}

/* Held places never keep anyone out: past a limit, an older one is given up. */
static void limit_waiting(Hub *hub, const Member *latest)
{
    if (hub_count_origin(hub, &latest->origin, 0, 0).tickets > hub->settings.max_per_address)
        tickets_give_up(find_surplus(hub, latest));
    else if (hub->waiting.count >
             hub->settings.max_clients + hub->relayed + hub->settings.max_rooms)
        tickets_give_up(tickets_waiting_member(hub->waiting.first));
}

void tickets_disconnect(Member *member)
{
    Hub *hub = hub_of(member->context);
    if (!has_a_place_to_keep(member)) {
        tickets_end(member);
        return;
    }
    tickets_unplug(member);
    tickets_await(member);
    Member *twin = find_waiting_twin(member);
    if (twin) {
        seating_take_over(twin, member, twin->viewer.view);
        tickets_end(member);
    } else {
        limit_waiting(hub, member);
    }
}

void tickets_leave_placeholder(Member *member)
{
    Hub *hub = hub_of(member->context);
    if (!has_a_place_to_keep(member))
        return;
    Digest nobodys;
    secret_text(&hub->secrets, nobodys.text, sizeof nobodys.text);
    Member *placeholder = tickets_issue(hub, person_hold(member->person), &nobodys);
    placeholder->is_placeholder = true;
    placeholder->origin = member->origin;
    placeholder->player.bot = member->player.bot;
    ticket_of(placeholder)->tourist = member->ticket;
    ticket_of(placeholder)->left_at = hub->agenda.now;
    ticket_of(placeholder)->saw_play = phase_is_moving(member_table(member));
    seating_take_over(placeholder, member, member->viewer.view);
    tickets_await(placeholder);
    agenda_at(&hub->agenda, &ticket_of(placeholder)->expiry, hub->agenda.now + PLACEHOLDER_BEAT);
}

void tickets_abandon_room(Room *room)
{
    assert(room_only_waits(room));
    results_salvage(room);
    LIST_FOR_EACH (link, &room->members)
        tickets_end(room_member_at(link));
}

void tickets_end_unseated(Room *room)
{
    LIST_FOR_EACH (link, &room->members) {
        Member *member = room_member_at(link);
        if (!member->viewer.outlet && !has_a_place_to_keep(member))
            tickets_end(member);
    }
}
