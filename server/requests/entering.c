#include "server/requests/entering.h"

#include "server/base/log.h"
#include "server/hub/history_limit.h"
#include "server/hub/sightings.h"
#include "server/hub/sleep.h"
#include "server/hub/tickets.h"
#include "server/rooms/excursions.h"
#include "server/rooms/seating.h"

bool entering_await_waking(Request *request, Room *room)
{
    const char *failure;
    if (sleep_wake(room, &failure))
        return true;
    if (failure)
        return request_refuse(request, ERROR_STORAGE, "%s", failure);
    request_wait_among(request, sleep_waiters(room));
    return false;
}

bool entering_check_memory(Request *request)
{
    Payer payer = member_payer(request->session->member);
    Problem refusal;
    return accounts_admit(request->hub, &payer, &refusal) ||
           request_refuse(request, ERROR_LIMIT, "%s; leave a room, or try later", refusal.text);
}

bool entering_check_growth(Request *request)
{
    Problem refusal;
    return history_limit_allows(request->session->member->room, &refusal) ||
           request_refuse(request, ERROR_LIMIT, "%s; save this game, and start another",
                          refusal.text);
}

bool entering_check_sight(Request *request, const Setup *setup)
{
    Problem question;
    return sightings_seed_is_free(request->hub, setup, &request->session->payer.user, &question) ||
           request_ask_first(request, &question);
}

bool entering_check_stored_sight(Request *request, const Loading *loading)
{
    return !run_stored_shows_more(loading->about, &request->session->payer.user) ||
           entering_check_sight(request, &loading->rebuild.timeline.setup);
}

static Room *longest_waiting_room(const Hub *hub)
{
    LIST_FOR_EACH (link, &hub->waiting) {
        const Member *member = tickets_waiting_member(link);
        /* Looking from each room's first member alone visits every room once. */
        if (member->room->members.first == &member->in_room && room_only_waits(member->room))
            return member->room;
    }
    return NULL;
}

static bool gives_way_to(const Room *room, const Member *caller)
{
    return room_only_waits(room) && room->owner &&
           digest_equal(&room->owner->person->user, &caller->person->user);
}

bool entering_make_space(Request *request, const char *name, const Settings *settings)
{
    Hub *hub = request->hub;
    const Member *caller = request->session->member;
    Room *obstacle = name && !settings->private ? hub_find_room(hub, name) : NULL;
    if (obstacle && !gives_way_to(obstacle, caller))
        return request_refuse(request, ERROR_CONFLICT, "there is a room '%s' already",
                              obstacle->name);
    /* A room may stay open, for an excursion. */
    bool frees_own = caller->room && caller->room->settings.kind != ROOM_DEMO &&
                     !caller->room->cup &&
                     !(settings->kind == ROOM_REPLAY && excursion_is_to_round(caller)) &&
                     room_count_keepers(caller->room) == 1;
    if (!frees_own && !request_check_load(request))
        return false;
    if (!obstacle && hub->users_rooms - frees_own >= hub->settings.max_rooms) {
        obstacle = longest_waiting_room(hub);
        if (!obstacle)
            return request_refuse(request, ERROR_FULL, "the server has no space for another room");
    }
    if ((obstacle && !entering_await_waking(request, obstacle)) || !request_allow_creation(request))
        return false;
    if (obstacle)
        tickets_abandon_room(obstacle);
    return true;
}

Room *entering_open(Request *request, const char *name, const Settings *settings, const Run *run)
{
    Payer payer = member_payer(request->session->member);
    if (request_field(request, "room") && name && settings->private)
        request->session->member->news =
            "a private room gets a name that nobody can guess, not the one given";
    load_count_new_room(hub_load(request->hub), request->hub->users_rooms);
    return hub_open_room(request->hub, settings->private ? NULL : name, settings, run, &payer);
}

void entering_finish(Request *request, Room *room, int seat, View view)
{
    Member *member = request->session->member;
    if (room->members.count == 0 && (room->settings.kind == ROOM_GAME || room->cup))
        log_line("%s opened %s to play %s", member->person->name, room_name_for_log(room),
                 room->cup ? "a cup" : table_game(&room->table)->id);
    seating_move(member, room, seat, view);
    sightings_note_arrival(member);
    request_report_place(request);
}
