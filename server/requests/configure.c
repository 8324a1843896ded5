/* Changing a room: its settings, its owner and its game. */
#include "server/hub/kicks.h"
#include "server/hub/tickets.h"
#include "server/hub/unfinished.h"
#include "server/requests/costs.h"
#include "server/requests/entering.h"
#include "server/requests/handlers.h"
#include "server/requests/room_fields.h"
#include "server/rooms/events.h"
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

static bool becomes_party(Request *request, const Room *room, int seats)
{
    return room_fields_wants_party(request, seats) && !settings_is_party(&room->settings);
}

/* Unless it says, there are as many seats as before, or as there are people who want one. */
static void read_next_game(Request *request, const Room *room, Setup *setup)
{
    static const char *const details[] = {"options", "seats", "rules", "seed"};
    for (int i = 0; i < COUNT_OF(details) && !request_field(request, "game"); i++)
        if (request_field(request, details[i]))
            request_refuse(request, ERROR_BAD_REQUEST, "'%s' goes only with 'game'", details[i]);
    if (!request_field(request, "game"))
        return;
    if (room->settings.kind != ROOM_GAME)
        request_refuse(request, ERROR_CONFLICT, "this is a replay; its game can't change");
    Settings settings = room->settings;
    room_fields_read_settings(request, &settings, becomes_party(request, room, MAX_SEATS));
    int wanted =
        room->queue.count + (settings.control == CONTROL_SEATS ? room->table.players.count : 0);
    room_fields_read_setup(request, setup, max_int(table_seat_count(&room->table), wanted));
}

void handle_configure(Request *request)
{
    if (!request_defer_if_needed(request))
        return;
    Room *room = request->session->member->room;
    Member *heir = read_heir(request);
    Setup setup = {0};
    read_next_game(request, room, &setup);
    Settings settings = room->settings;
    room_fields_read_settings(request, &settings, becomes_party(request, room, setup.seats));
    Control control = settings.control;
    bool chooses = control != room->settings.control ||
                   (request_field(request, "control") && room->settings.shared_by_default);
    bool opens = chooses && control != CONTROL_SEATS;
    if (request->refused || (opens && !setup.game && !costs_spare_player(request)) ||
        (setup.seed[0] && !entering_check_sight(request, &setup)))
        return;
    bool turns_lock = settings.locked != room->settings.locked;
    settings.control = room->settings.control;
    room->settings = settings;
    if (turns_lock)
        kicks_follow_lock(room);
    match_set_length(&room->match, settings.first_to);
    if (setup.game) {
        bool seed_chosen = setup.seed[0];
        if (!seed_chosen)
            setup_random_seed(&setup, &request->hub->secrets);
        unfinished_keep_from(request->session->member);
        unfinished_keep(request->session->member, !request->session->member->player.bot);
        rounds_next_game(room, &setup, seed_chosen);
    }
    if (chooses)
        seating_set_control(room, control);
    if (heir)
        seating_hand_over(heir);
    events_announce_now(room);
    room_changed(room, CHANGED_PLAY | CHANGED_DETAILS);
    tickets_end_unseated(room);
}
