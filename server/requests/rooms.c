#include "proto/validate.h"
#include "server/hub/kicks.h"
#include "server/requests/handlers.h"
#include "server/requests/room_entry.h"
#include "server/rooms/play.h"
#include "server/rooms/preview.h"
#include "server/rooms/seating.h"

#include <stdio.h>

static bool read_setup(Request *request, Setup *setup)
{
    setup->game = room_entry_read_game(request);
    if (!setup->game)
        return false;
    setup->seats = request_int(request, "seats", 1, setup->game->max_seats, 1);
    const char *seed = request_valid_text(request, "seed", validate_seed);
    snprintf(setup->seed, sizeof setup->seed, "%s", seed ? seed : "");
    Problem problem;
    if (!options_from_json(setup->game, request_field(request, "options"), setup->seats,
                           &setup->options, &problem))
        request_refuse(request, ERROR_BAD_REQUEST, "%s", problem.text);
    return !request->refused;
}

/* The setup has no seed unless the caller chose one. */
static void begin_run(Request *request, Run *run, Setup *setup, bool daily)
{
    Hub *hub = request->hub;
    const Digest *person = &request->session->member->person;
    bool seed_chosen = setup->seed[0];
    char day[DAY_SIZE];
    daily_today(hub, day);
    if (daily)
        daily_seed(setup, day);
    else if (!seed_chosen)
        setup_random_seed(setup, &hub->secrets);
    run_begin(run, setup, seed_chosen);
    if (!daily)
        return;
    run_make_daily(run, day, person);
    if (!daily_attempt(hub, day, setup->game, person))
        run_mark(run, MARK_REWOUND);
}

void handle_create(Request *request)
{
    if (!request_defer_if_needed(request))
        return;
    Hub *hub = request->hub;
    RoomPlan plan = {0};
    plan.name = request_valid_text(request, "room", validate_room_name);
    plan.control = request_word(request, "control", control_names, hub->settings.default_control);
    plan.pace = request_word(request, "clock", pace_names, PACE_TIMER);
    plan.skill = request_word(request, "autopilot", skill_names, SKILL_HARD);
    plan.private = request_flag(request, "private");
    Role role = request_word(request, "role", role_names, ROLE_PLAY);
    View view = request_word(request, "view", view_names, VIEW_SCREEN);
    bool daily = request_flag(request, "daily");
    if (daily && request_field(request, "seed"))
        request_refuse(request, ERROR_BAD_REQUEST, "give 'seed' or 'daily', not both");
    Setup setup = {0};
    if (!read_setup(request, &setup) || !room_entry_check_memory(request) ||
        !room_entry_make_space(request, &plan))
        return;

    Run run;
    begin_run(request, &run, &setup, daily);
    Room *room = room_entry_open(request, &plan, &run);
    play_begin(room, role == ROLE_PLAY);
    room_entry_finish(request, room, role, view);
}

static bool may_play(Request *request, const Room *room)
{
    if (room->kind != ROOM_GAME)
        return request_refuse(request, ERROR_DENIED,
                              "a %s takes no players; watch it, and fork it to take over",
                              room->kind == ROOM_DEMO ? "demo" : "replay");
    if (!seating_has_place(room))
        return request_refuse(request, ERROR_FULL, "every seat in '%s' is taken; you can watch",
                              room->name);
    return true;
}

/* The required `room` field, if the caller may go there. */
static Room *read_room(Request *request)
{
    const Member *member = request->session->member;
    request_require(request, "room");
    const char *name = request_valid_text(request, "room", validate_room_name);
    Room *room = request->refused ? NULL : hub_find_room(request->hub, name);
    if (!room)
        request_refuse(request, ERROR_NOT_FOUND, "there is no room '%s'", name ? name : "");
    else if (room != member->room && kicks_is_excluded(room, member))
        request_refuse(request, ERROR_DENIED, "you were kicked out of '%s'", room->name);
    return request->refused || !room_entry_await_waking(request, room) ? NULL : room;
}

void handle_join(Request *request)
{
    Member *member = request->session->member;
    Role role = request_word(request, "role", role_names, ROLE_WATCH);
    View view = request_word(request, "view", view_names, VIEW_SCREEN);
    Room *room = read_room(request);
    if (!room)
        return;
    bool own = room == member->room;
    if (own && !request_field(request, "role"))
        role = member_role(member);
    if (own && !request_field(request, "view"))
        view = member->view;
    bool sits_down = role == ROLE_PLAY && !(own && member->seat != NO_SEAT);
    if (sits_down && !may_play(request, room))
        return;
    if (own) {
        seating_change(member, role, view);
        request_report_place(request);
    } else {
        room_entry_finish(request, room, role, view);
    }
}

void handle_preview(Request *request)
{
    Member *member = request->session->member;
    View view = request_word(request, "view", view_names, VIEW_SCREEN);
    if (member->room)
        request_refuse(request, ERROR_CONFLICT, "leave your room before you preview another");
    Room *room = request_field(request, "room") ? read_room(request) : NULL;
    if (room)
        preview_begin(member, room, view);
    else if (!request->refused && request->state == REQUEST_DONE)
        preview_end(member);
}

void handle_leave(Request *request)
{
    seating_leave(request->session->member);
}
