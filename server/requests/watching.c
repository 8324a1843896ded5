/* What a watcher chooses to see. */
#include "server/hub/featured.h"
#include "server/requests/handlers.h"
#include "server/rooms/hosting.h"
#include "server/rooms/seating.h"

void handle_view(Request *request)
{
    request_require(request, "view");
    View view = request_word(request, "view", view_names, VIEW_SCREEN);
    if (!request->refused && request_defer_if_needed(request))
        seating_set_view(request->session->member, view);
}

/* In the order of their tables, and round from the last to the first. NULL if they are alone. */
static const Entrant *next_player(const Member *member, int step)
{
    const Cup *cup = member->room->cup;
    if (!cup || cup->stage != CUP_ROUND || member_table(member) == cup->screen)
        return NULL;
    Link *here = &CONTAINER_OF(member_table(member), CupTable, table)->link;
    for (Link *link = here;;) {
        link = step > 0 ? (link->next ? link->next : cup->tables.first)
                        : (link->previous ? link->previous : cup->tables.last);
        const Entrant *entrant = cup_table_at(link)->entrants[0];
        if (link == here)
            return NULL;
        if (entrant->listed && entrant->player)
            return entrant;
    }
}

/* The caller goes to another room themselves, since that may cost them something. */
static void step_on(Request *request, int step)
{
    Member *member = request->session->member;
    const Entrant *player = next_player(member, step);
    const Room *room = player ? NULL : featured_neighbour(request->hub, member, step);
    if (player)
        hosting_look(member, player->person->id);
    else if (member->room->settings.private && member->room->settings.kind != ROOM_REPLAY)
        request_refuse(request, ERROR_CONFLICT, "this room is private; leave it to watch others");
    else if (member == member->room->owner && room_count_players(member->room) > 0)
        request_refuse(request, ERROR_CONFLICT, "you host this room; leave it to watch others");
    else if (room)
        json_add_text(request->reply, "room", room->name);
    else
        request_refuse(request, ERROR_CONFLICT, "there is nothing else to watch");
}

void handle_look(Request *request)
{
    Member *member = request->session->member;
    const Cup *cup = member->room->cup;
    const char *id = request_text(request, "person", "");
    int step = request_int(request, "step", -1, 1, 0);
    if (request->refused || !request_defer_if_needed(request))
        return;
    const Entrant *entrant = cup ? standings_find(&cup->standings, id) : NULL;
    if (id[0] && step)
        request_refuse(request, ERROR_BAD_REQUEST, "'person' doesn't go with 'step'");
    else if (!cup && !step)
        request_refuse(request, ERROR_CONFLICT, "%s is no cup", room_name_for_log(member->room));
    else if (id[0] && !(entrant && entrant->listed))
        request_refuse(request, ERROR_NOT_FOUND, "there is no player '%.40s' in this cup", id);
    else if ((id[0] || step) && member_seat(member) != NO_SEAT)
        request_refuse(request, ERROR_CONFLICT, "you are playing; only a watcher can look round");
    else if (step)
        step_on(request, step);
    else
        hosting_look(member, id);
}
