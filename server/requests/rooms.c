/* Making a room, entering one, and looking into one from the lobby. */
#include "proto/validate.h"
#include "server/hub/sightings.h"
#include "server/hub/stakes.h"
#include "server/hub/tickets.h"
#include "server/requests/cups.h"
#include "server/requests/entering.h"
#include "server/requests/handlers.h"
#include "server/requests/room_fields.h"
#include "server/requests/stored_runs.h"
#include "server/rooms/hosting.h"
#include "server/rooms/preview.h"
#include "server/rooms/rounds.h"
#include "server/rooms/seating.h"
#include "server/session/dispatch.h"
#include "server/tables/play.h"
#include "server/tables/seats.h"
#include <string.h>

/* The setup has no seed unless the caller chose one, or it is that of the challenge of that `day`.
 */
static void begin_run(Request *request, Run *run, Setup *setup, const char *day)
{
    const Digest *user = &request->session->payer.user;
    bool seed_chosen = setup->seed[0] && !day;
    if (!setup->seed[0])
        setup_random_seed(setup, &request->hub->secrets);
    run_begin(run, setup, seed_chosen);
    if (day)
        run_make_daily(run, day, user);
    if (day && daily_is_spent(request->hub, day, setup->game, user))
        run_mark_rewound(run, REWOUND_BY_SPENDING);
}

/* Turns the request into one that goes back to the caller's attempt, if that is under way. */
static bool returns_to_attempt(Request *request, const Setup *setup)
{
    const Digest *user = &request->session->payer.user;
    const Room *room = stakes_find_room(request->hub, setup, user);
    const char *run = stakes_find_waiting(request->hub, setup, user);
    if (!room && !run)
        return false;
    cJSON *fields = protocol_message(room ? "join" : "continue");
    json_add_text(fields, room ? "room" : "run", room ? room->name : run);
    json_add_text(fields, "role", role_names[ROLE_PLAY]);
    cJSON_AddTrueToObject(fields, "queue_if_full");
    json_add_text(fields, "view", request_text(request, "view", NULL));
    dispatch_instead(request, fields);
    return true;
}

/* Gives the setup its seed. False if the request is refused, or has become another. */
static bool read_daily(Request *request, Setup *setup, char day[DAY_SIZE])
{
    bool continues = request_flag(request, "continue");
    room_fields_read_day(request, day);
    daily_seed(setup, day);
    if (request->refused || (continues && returns_to_attempt(request, setup)))
        return false;
    return !daily_is_spent(request->hub, day, setup->game, &request->session->payer.user) ||
           entering_check_sight(request, setup);
}

/* The ghost decides the setup, so the request may name at most its game and rules. */
static Loading *read_ghost(Request *request, Setup *setup)
{
    static const char *const its_own[] = {"seed", "options", "seats"};
    for (int i = 0; i < COUNT_OF(its_own); i++)
        if (request_field(request, its_own[i]))
            request_refuse(request, ERROR_BAD_REQUEST, "a race takes its '%s' from the ghost",
                           its_own[i]);
    if (request_flag(request, "daily"))
        request_refuse(request, ERROR_BAD_REQUEST, "give 'ghost' or 'daily', not both");
    Loading *ghost = stored_runs_find(request, "ghost", NULL);
    if (!ghost)
        return NULL;
    const Game *game = ghost->rebuild.timeline.setup.game;
    if (strcmp(request_text(request, "game", game->id), game->id) != 0 ||
        request_int(request, "rules", 1, INT32_MAX, game->rules) != game->rules)
        request_refuse(request, ERROR_BAD_REQUEST, "that run is of %s, under rules %d", game->id,
                       game->rules);
    *setup = ghost->rebuild.timeline.setup;
    return !request->refused && stored_runs_play_through(request, ghost) ? ghost : NULL;
}

static void create_cup(Request *request, const char *name, Settings *settings, Role role, View view)
{
    CupPlan plan;
    if (!cups_read_plan(request, &plan, settings))
        return;
    settings->kind = ROOM_CUP;
    if (!entering_check_memory(request) || !entering_make_space(request, name, settings))
        return;
    Setup setup = hosting_screen_setup(&plan, &request->hub->secrets);
    Run run;
    run_begin(&run, &setup, true);
    Room *room = entering_open(request, name, settings, &run);
    hosting_begin(room, &plan);
    entering_finish(request, room, role == ROLE_PLAY ? 0 : NO_SEAT, view);
}

static bool leaves_seats_to_the_party(Request *request, const Setup *setup)
{
    bool has_several =
        request_flag(request, "auto_party") ? setup->seats > 1 : request_flag(request, "party");
    return has_several && !request_field(request, "seats");
}

void handle_create(Request *request)
{
    if (!request_defer_if_needed(request))
        return;
    const char *name = request_valid_text(request, "room", validate_room_name);
    Settings settings = {.control = room_fields_usual_control(request, false)};
    settings.shared_by_default = room_fields_leaves_control(request);
    settings.clock = request_word(request, "clock", clock_names, CLOCK_TIMER);
    settings.private = request_flag(request, "private");
    Role role = request_word(request, "role", role_names, ROLE_PLAY);
    View view = request_word(request, "view", view_names, VIEW_SCREEN);
    if (request_field(request, "cup")) {
        create_cup(request, name, &settings, role, view);
        return;
    }
    bool daily = request_flag(request, "daily");
    if (daily && request_field(request, "seed"))
        request_refuse(request, ERROR_BAD_REQUEST, "give 'seed' or 'daily', not both");
    Setup setup = {0};
    bool races = request_field(request, "ghost");
    Loading *ghost = races ? read_ghost(request, &setup) : NULL;
    if (!(races ? ghost != NULL : room_fields_read_setup(request, &setup, 1)))
        return;
    settings.seats_follow_people = !races && !daily && leaves_seats_to_the_party(request, &setup);
    if (settings.seats_follow_people)
        setup.seats = rounds_seats_for(&setup, 1);
    room_fields_read_settings(request, &settings, room_fields_wants_party(request, setup.seats));
    char day[DAY_SIZE];
    if (daily ? !read_daily(request, &setup, day)
              : setup.seed[0] && !entering_check_sight(request, &setup))
        return;
    if (request->refused || !entering_check_memory(request) ||
        !entering_make_space(request, name, &settings))
        return;

    Run run;
    begin_run(request, &run, &setup, daily ? day : NULL);
    if (ghost)
        run_set_ghost(&run, ghost->id, ghost_new(&ghost->rebuild.timeline, &ghost->label));
    Room *room = entering_open(request, name, &settings, &run);
    play_begin(&room->table, role == ROLE_PLAY);
    entering_finish(request, room, role == ROLE_PLAY ? 0 : NO_SEAT, view);
}

static Room *read_room(Request *request)
{
    Room *room = room_fields_read_room(request);
    return room && entering_await_waking(request, room) ? room : NULL;
}

static bool may_play(Request *request, const Room *room, const Member *member)
{
    if (room->cup)
        return cup_admits(room->cup, member->person) ||
               request_refuse(request, ERROR_FULL, "the cup is full; you can watch");
    if (room->settings.kind != ROOM_GAME)
        return request_refuse(request, ERROR_DENIED,
                              "a %s takes no players; watch it, and fork it to take over",
                              room->settings.kind == ROOM_DEMO ? "demo" : "replay");
    return run_admits(&room->table.run, &member->person->user) ||
           request_refuse(request, ERROR_DENIED,
                          "a daily attempt is one person's; others can watch it");
}

/* For someone who has no seat in that room. */
static void seek_seat(Request *request, Room *room, View view, bool queues, bool queues_if_full)
{
    Member *member = request->session->member;
    bool own = room == member->room;
    rounds_count_seats(room, !(own && member->place));
    bool waits =
        queues ? !seats_any_free(&room->table) : queues_if_full && !seating_has_place(room, member);
    if (waits && room->queue.count >= MAX_QUEUE && !(own && member->place))
        request_refuse(request, ERROR_FULL, "the queue is full; you can watch");
    else if (waits)
        seating_move(member, room, IN_QUEUE, view);
    else if (!seating_has_place(room, member))
        request_refuse(request, ERROR_FULL, "every seat is taken; you can watch");
    else
        seating_move(member, room, EMPTIEST_SEAT, view);
}

/* Whatever place and rights the same person has under another ticket become the caller's. */
static void take_place_of(Member *former, Member *member, View view)
{
    former->news = "you have gone on in another window";
    seating_take_over(member, former, view);
    if (!former->viewer.outlet)
        tickets_end(former);
}

/* A person has one table in a cup, so it comes with them to any new window. */
static Member *find_former(const Room *room, const Member *member, Role role, bool reclaims)
{
    Member *entered = role == ROLE_PLAY ? room_find_entered(room, member->person) : NULL;
    bool returns = role == ROLE_PLAY || member->away_from == room;
    return entered    ? entered
           : reclaims ? tickets_find_other_self(room, member)
           : returns  ? tickets_find_former_self(room, member)
                      : NULL;
}

void handle_join(Request *request)
{
    Member *member = request->session->member;
    Role role = request_word(request, "role", role_names, ROLE_WATCH);
    View view = request_word(request, "view", view_names, VIEW_SCREEN);
    bool queues = request_flag(request, "queue");
    bool queues_if_full = request_flag(request, "queue_if_full");
    bool reclaims = request_flag(request, "reclaim");
    Room *room = read_room(request);
    bool own = room == member->room;
    bool is_seated = own && (member_plays(member) || member->entrant);
    if (!room || (role == ROLE_PLAY && !is_seated && !may_play(request, room, member)))
        return;
    Problem question;
    if (!own && !sightings_room_is_free(room, member, &question) &&
        !request_ask_first(request, &question))
        return;
    if (own && !request_field(request, "view"))
        view = member->viewer.view;
    Member *former = is_seated ? NULL : find_former(room, member, role, reclaims);
    bool has_place = former && member_takes_part(former);
    if (role == ROLE_PLAY && !is_seated && !has_place)
        seek_seat(request, room, view, queues, queues_if_full);
    else if (!former)
        seating_move(member, room,
                     role == ROLE_WATCH && request_field(request, "role") ? NO_SEAT : STAY_PUT,
                     view);
    if (former && !request->refused)
        take_place_of(former, member, view);
    if (request->refused)
        return;
    if (!own)
        sightings_note_arrival(member);
    request_report_place(request);
}

void handle_preview(Request *request)
{
    Member *member = request->session->member;
    View view = request_word(request, "view", view_names, VIEW_SCREEN);
    if (member->room)
        request_refuse(request, ERROR_CONFLICT, "leave your room before you preview another");
    Room *room = request_field(request, "room") ? read_room(request) : NULL;
    if (room && !sightings_room_is_free(room, member, &(Problem){0}))
        request_refuse(request, ERROR_DENIED, "no preview: you have yet to play this seed");
    else if (room)
        preview_begin(member, room, view);
    else if (!request->refused && request->state == REQUEST_DONE)
        preview_end(member);
}
