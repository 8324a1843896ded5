#include "server/hub/arcade.h"

#include "server/hub/bans.h"
#include "server/hub/cup_results.h"
#include "server/hub/demos.h"
#include "server/hub/ghosts.h"
#include "server/hub/history_limit.h"
#include "server/hub/naming.h"
#include "server/hub/results.h"
#include "server/hub/show.h"
#include "server/hub/sightings.h"
#include "server/hub/sleep.h"
#include "server/hub/stakes.h"
#include "server/hub/tickets.h"
#include "server/hub/unfinished.h"
#include "server/rooms/absence.h"
#include "server/rooms/lifecycle.h"
#include "server/rooms/rounds.h"

#include <assert.h>

/* A room is on the account of its owner, or else of whoever has kept it open longest. */
static void follow_owner(Room *room)
{
    Link *first = room->members.first;
    const Member *keeper = room->owner || !first ? room->owner : room_member_at(first);
    if (!keeper || digest_equal(&keeper->person->user, &room->table.payer.user))
        return;
    Payer payer = member_payer(keeper);
    hub_charge_room(room, &payer);
}

static void on_changed(Room *room, unsigned what)
{
    if (room->settings.kind == ROOM_DEMO) {
        demos_note_change(room);
        return;
    }
    if (what == CHANGED_TICK) {
        journal_note_change(room, CHANGED_PLAY);
        history_limit_note_change(room);
        return;
    }
    if (what & CHANGED_PEOPLE)
        follow_owner(room);
    if (what & CHANGED_PEOPLE && !hub_room_of(room)->sleep)
        rounds_note_people(room);
    if (what & (CHANGED_DETAILS | CHANGED_PEOPLE))
        stakes_note_room(room);
    journal_note_change(room, what);
    history_limit_note_change(room);
    absence_watch(room);
    ghosts_note_change(room);
}

static bool has_daily_seed(const Room *room)
{
    return daily_is_open_seed(hub_of(room->context), &room->table.run.timeline.setup);
}

static void on_leaving(Member *member)
{
    unfinished_keep(member, !member->player.bot);
}

static void on_run_ended(Room *room)
{
    if (room->settings.kind == ROOM_DEMO)
        demos_note_ending(room);
    else
        results_finish(room);
}

static void on_closed(Room *room)
{
    agenda_cancel(room->context->agenda, &hub_room_of(room)->demo_restart);
    agenda_cancel(room->context->agenda, &hub_room_of(room)->limit_check);
    agenda_cancel(room->context->agenda, &hub_room_of(room)->sparing);
    stakes_forget_room(room);
    sleep_cancel(room);
    ghosts_cancel(room);
    journal_note_closed(room);
    hub_remove_room(room);
}

static const RoomListener listener = {on_changed,        sightings_note_play, has_daily_seed,
                                      on_leaving,        unfinished_guard,    on_run_ended,
                                      cup_results_store, show_update,         on_closed};

void arcade_init(Hub *hub, const HubSettings *settings, const Secrets *secrets,
                 int64_t (*calendar)(void))
{
    *hub = (Hub){
        .settings = *settings,
        .calendar = calendar,
        .secrets = *secrets,
        .context = {&hub->agenda, &hub->secrets, &listener, .tables.feeds.agenda = &hub->agenda}};
    Map empty = {.salt = secret_number(&hub->secrets)};
    hub->rooms_by_stake = hub->waiting_stakes = hub->waiting_seeds = empty;
    hub->rooms_by_name = hub->tickets = hub->origins = empty;
    hub->agenda.chores.lanes = hub->agenda.low.lanes = hub->context.tables.slots = empty;
    hub->people = (People){&hub->secrets,
                           naming_note_change,
                           {.spellings = empty, .looks = empty},
                           .by_user = empty,
                           .absent.origins = empty};
}

void arcade_free(Hub *hub)
{
    assert(hub->sessions.count == 0);
    LIST_FOR_EACH (link, &hub->waiting)
        tickets_end(tickets_waiting_member(link));
    LIST_FOR_EACH (link, &hub->rooms)
        room_close(hub_room_at(link));
    map_clear(&hub->rooms_by_name);
    map_clear(&hub->tickets);
    people_free(&hub->people);
    map_clear(&hub->origins);
    daily_free(&hub->daily);
    map_clear(&hub->rooms_by_stake);
    map_clear(&hub->waiting_stakes);
    map_clear(&hub->waiting_seeds);
    accounts_free(hub);
    bans_free(hub);
    feeds_free(&hub->context.tables.feeds);
    agenda_free(&hub->agenda);
}
