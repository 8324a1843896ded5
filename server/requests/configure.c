/* Changing a room: its settings, its owner and its game. */
#include "server/hub/tickets.h"
#include "server/hub/unfinished.h"
#include "server/requests/handlers.h"
#include "server/requests/room_entry.h"
#include "server/rooms/changes.h"
#include "server/rooms/events.h"
#include "server/rooms/rounds.h"
#include "server/rooms/seating.h"

#include <string.h>

static Member *read_heir(Request *request)
{
    const Member *caller = request->session->member;
    if (!request_field(request, "owner"))
        return NULL;
    if (caller != caller->room->owner)
        request_refuse(request, ERROR_DENIED, "only the room's owner may hand it over");
    Member *heir = room_entry_read_member(request, "owner");
    if (heir && heir->cut_off)
        request_refuse(request, ERROR_CONFLICT, "%s is away just now", heir->person->name);
    return heir;
}

/* Unless it says, there are as many seats as before, or as there are people who want one. */
static void read_next_game(Request *request, const Room *room, Control control, Setup *setup)
{
    static const char *const details[] = {"options", "seats", "rules", "seed"};
    for (int i = 0; i < COUNT_OF(details) && !request_field(request, "game"); i++)
        if (request_field(request, details[i]))
            request_refuse(request, ERROR_BAD_REQUEST, "'%s' goes only with 'game'", details[i]);
    if (!request_field(request, "game"))
        return;
    if (room->kind != ROOM_GAME)
        request_refuse(request, ERROR_CONFLICT, "this is a replay; its game can't change");
    int wanted = room->queue.count + (control == CONTROL_SEATS ? room->players.count : 0);
    room_entry_read_setup(request, setup, max_int(room_seat_count(room), wanted));
}

void handle_configure(Request *request)
{
    if (!request_defer_if_needed(request))
        return;
    Room *room = request->session->member->room;
    Control control = request_word(request, "control", control_names, room->control);
    Skill autopilot_skill = request_word(request, "autopilot", skill_names, room->autopilot_skill);
    Format format = room_entry_read_format(request, &room->format);
    Member *heir = read_heir(request);
    Setup setup = {0};
    read_next_game(request, room, control, &setup);
    if (request->refused)
        return;

    bool news = autopilot_skill != room->autopilot_skill ||
                memcmp(&format, &room->format, sizeof format) != 0;
    room->autopilot_skill = autopilot_skill;
    room->format = format;
    if (setup.game) {
        bool seed_chosen = setup.seed[0];
        if (!seed_chosen)
            setup_random_seed(&setup, &request->hub->secrets);
        if (request->session->member->keeps)
            unfinished_keep(request->session->member);
        rounds_next_game(room, &setup, seed_chosen);
    }
    seating_set_control(room, control);
    if (heir)
        seating_hand_over(heir);
    if (news) {
        room_changed(room, CHANGED_PLAY | CHANGED_DETAILS);
        events_announce_now(room);
    }
    tickets_end_unseated(room);
}
