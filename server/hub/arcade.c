#include "server/hub/arcade.h"

#include "server/hub/bans.h"
#include "server/hub/demos.h"
#include "server/hub/ghosts.h"
#include "server/hub/history_limit.h"
#include "server/hub/naming.h"
#include "server/hub/results.h"
#include "server/hub/sleep.h"
#include "server/hub/tickets.h"
#include "server/hub/unfinished.h"
#include "server/rooms/lifecycle.h"

#include <assert.h>

static void on_changed(Room *room, unsigned what)
{
    if (room->kind == ROOM_DEMO) {
        demos_note_change(room);
        return;
    }
    journal_note_change(room, what);
    history_limit_note_change(room);
    ghosts_note_change(room);
}

static unsigned on_first_press(const Member *member)
{
    return daily_note_press(hub_of(member->context), &member->room->run, &member->person->user);
}

static unsigned on_daily_began(Room *room)
{
    return daily_begin(hub_of(room->context), &room->run);
}

static void on_run_ended(Room *room)
{
    if (room->kind == ROOM_DEMO)
        demos_note_ending(room);
    else
        results_finish(room);
}

static void on_closed(Room *room)
{
    agenda_cancel(room->context->agenda, &hub_room_of(room)->demo_restart);
    agenda_cancel(room->context->agenda, &hub_room_of(room)->limit_check);
    sleep_cancel(room);
    ghosts_cancel(room);
    journal_note_closed(room);
    hub_remove_room(room);
}

static const RoomListener listener = {on_changed,      on_first_press, on_daily_began,
                                      unfinished_keep, on_run_ended,   on_closed};

void arcade_init(Hub *hub, const HubSettings *settings, const Secrets *secrets,
                 int64_t (*calendar)(void))
{
    *hub = (Hub){.settings = *settings,
                 .calendar = calendar,
                 .secrets = *secrets,
                 .context = {&hub->agenda, &hub->secrets, &listener, .feeds.agenda = &hub->agenda}};
    Map empty = {.salt = secret_number(&hub->secrets)};
    hub->rooms_by_name = hub->tickets = hub->origins = empty;
    hub->people = (People){
        &hub->secrets, naming_note_change, {.spellings = empty, .looks = empty}, .by_user = empty};
}

void arcade_free(Hub *hub)
{
    assert(hub->sessions.count == 0);
    LIST_FOR_EACH (link, &hub->waiting)
        tickets_end(tickets_waiting_member(link));
    LIST_FOR_EACH (link, &hub->rooms)
        lifecycle_close(hub_room_at(link));
    map_clear(&hub->rooms_by_name);
    map_clear(&hub->tickets);
    people_free(&hub->people);
    map_clear(&hub->origins);
    daily_free(&hub->daily);
    accounts_free(hub);
    bans_free(hub);
    frame_free(&hub->context.feeds.spare);
    agenda_free(&hub->agenda);
}
