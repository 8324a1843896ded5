/* Changing a room: its settings, its owner and its game. */
#include "server/hub/kicks.h"
#include "server/hub/tickets.h"
#include "server/hub/unfinished.h"
#include "server/requests/costs.h"
#include "server/requests/cups.h"
#include "server/requests/entering.h"
#include "server/requests/handlers.h"
#include "server/requests/room_fields.h"
#include "server/rooms/events.h"
#include "server/rooms/hosting.h"
#include "server/rooms/rights.h"
#include "server/rooms/room.h"
#include "server/rooms/rounds.h"
#include "server/rooms/seating.h"

static Member *read_heir(Request *request)
{
    const Member *caller = request->session->member;
    if (!request_field(request, "owner"))
        return NULL;
    if (!(rights_of(caller) & RIGHT_MODERATE))
        request_refuse(request, ERROR_DENIED, "only the room's owner may hand it over");
    Member *heir = room_fields_read_member(request, "owner");
    if (heir && heir->player.cut_off)
        request_refuse(request, ERROR_CONFLICT, "%s is away just now", heir->person->name);
    return heir;
}

static bool leaves_cup(Request *request, const Room *room)
{
    return room->cup && (request_field(request, "game") || request_flag(request, "party"));
}

/* A cup that was a party before has kept its settings. */
static bool becomes_party(Request *request, const Room *room, int seats)
{
    if (room->cup)
        return leaves_cup(request, room) && !room->settings.first_to &&
               room->settings.rotate == ROTATE_NONE;
    return room_fields_wants_party(request, seats) && !settings_is_party(&room->settings);
}

static bool seats_will_follow_people(Request *request, const Room *room)
{
    return !request_field(request, "seats") && (room->cup || room->settings.seats_follow_people);
}

/* Unless it says, there are as many seats as before, or as there are people who want one. */
static void read_next_game(Request *request, const Room *room, Setup *setup)
{
    static const char *const details[] = {"options", "seats", "rules", "seed"};
    for (int i = 0; i < COUNT_OF(details) && !request_field(request, "game"); i++)
        if (request_field(request, details[i]))
            request_refuse(request, ERROR_BAD_REQUEST, "'%s' goes only with 'game'", details[i]);
    if (!request_field(request, "game") && leaves_cup(request, room)) {
        cJSON_DeleteItemFromObjectCaseSensitive(request->fields, "game");
        json_add_text(request->fields, "game", plan_final_game(&room->cup->plan)->id);
    }
    if (!request_field(request, "game"))
        return;
    Settings settings = room->settings;
    room_fields_read_settings(request, &settings, becomes_party(request, room, MAX_SEATS));
    int wanted =
        room->queue.count + (settings.control == CONTROL_SEATS ? room_count_players(room) : 0);
    settings.kind = ROOM_GAME;
    if (room_fields_read_setup(request, setup, max_int(table_seat_count(&room->table), wanted)) &&
        settings_is_party(&settings) && seats_will_follow_people(request, room))
        setup->seats = rounds_seats_for(setup, room->queue.count + room_count_players(room));
}

static void keep_game(Member *member)
{
    unfinished_keep_from(member);
    unfinished_keep(member, !member->player.bot);
}

static void change_game(Request *request, Setup *setup)
{
    Room *room = request->session->member->room;
    bool seed_chosen = setup->seed[0];
    if (!seed_chosen)
        setup_random_seed(setup, &request->hub->secrets);
    keep_game(request->session->member);
    if (room->cup)
        hosting_end(room);
    rounds_next_game(room, setup, seed_chosen);
}

static void apply_settings(Room *room, const Settings *settings)
{
    bool turns_lock = settings->locked != room->settings.locked;
    room->settings = *settings;
    if (turns_lock)
        kicks_follow_lock(room);
    match_set_length(&room->match, settings->first_to);
}

static void finish(Room *room, Member *heir)
{
    if (heir)
        seating_hand_over(heir);
    events_announce_now(room);
    room_changed(room, CHANGED_PLAY | CHANGED_DETAILS);
    tickets_end_unseated(room);
}

static void change_to_cup(Request *request, Room *room, Member *heir)
{
    CupPlan plan;
    Settings settings = room->settings;
    if (!cups_read_plan(request, &plan, &settings))
        return;
    if (room_count_players(room) + room->queue.count > MAX_ENTRANTS) {
        request_refuse(request, ERROR_FULL, "a cup holds %d players", MAX_ENTRANTS);
        return;
    }
    keep_game(request->session->member);
    apply_settings(room, &settings);
    hosting_begin(room, &plan);
    finish(room, heir);
}

void handle_configure(Request *request)
{
    if (!request_defer_if_needed(request))
        return;
    Room *room = request->session->member->room;
    Member *heir = read_heir(request);
    if (room->settings.kind == ROOM_REPLAY &&
        (request_field(request, "game") || request_field(request, "cup")))
        request_refuse(request, ERROR_CONFLICT, "this is a replay; its game can't change");
    if (request_field(request, "cup")) {
        change_to_cup(request, room, heir);
        return;
    }
    Setup setup = {0};
    read_next_game(request, room, &setup);
    Settings settings = room->settings;
    room_fields_read_settings(request, &settings, becomes_party(request, room, setup.seats));
    Control control = settings.control;
    if (room->cup && !setup.game && control != CONTROL_SEATS)
        request_refuse(request, ERROR_CONFLICT, "in a cup everyone has a board of their own");
    bool chooses = control != room->settings.control ||
                   (request_field(request, "control") && room->settings.shared_by_default);
    bool opens = chooses && control != CONTROL_SEATS;
    if (request->refused || (opens && !setup.game && !costs_spare_player(request)) ||
        (setup.seed[0] && !entering_check_sight(request, &setup)))
        return;
    settings.control = room->settings.control;
    if (setup.game)
        settings.seats_follow_people = seats_will_follow_people(request, room);
    apply_settings(room, &settings);
    if (setup.game)
        change_game(request, &setup);
    if (chooses)
        seating_set_control(room, control);
    finish(room, heir);
}
