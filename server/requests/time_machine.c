#include "server/rooms/time_machine.h"
#include "proto/validate.h"
#include "server/requests/handlers.h"
#include "server/requests/room_entry.h"
#include "server/rooms/review.h"

#include <math.h>

static bool moves_the_room(const Member *member)
{
    return member == member->room->owner || member == member->room->deputy;
}

static void seek(Member *member, int tick)
{
    if (moves_the_room(member))
        machine_seek(member->room, tick);
    else
        review_seek(member, tick);
}

void handle_freeze(Request *request)
{
    Member *member = request->session->member;
    if (moves_the_room(member) || request_take_turn(request))
        seek(member, review_shown(member)->tick);
}

void handle_seek(Request *request)
{
    request_require(request, "tick");
    /* Any whole number will do, since it is clamped. */
    double tick = cJSON_GetNumberValue(request_field(request, "tick"));
    double clamped = tick < 0 ? 0 : tick < MAX_RUN_TICKS ? tick : MAX_RUN_TICKS;
    if (!isfinite(tick) || clamped != (int)clamped)
        request_refuse(request, ERROR_BAD_REQUEST, "'tick' must be a whole number");
    if (!request->refused && request_take_turn(request))
        seek(request->session->member, (int)clamped);
}

void handle_resume(Request *request)
{
    Member *member = request->session->member;
    if (moves_the_room(member))
        machine_resume(member->room);
    else
        review_return(member);
}

void handle_restart(Request *request)
{
    bool fresh = request_flag(request, "fresh");
    if (!request->refused && request_take_turn(request))
        machine_restart(request->session->member->room, fresh);
}

void handle_fork(Request *request)
{
    Member *member = request->session->member;
    const Room *source = member->room;
    RoomPlan plan = {.private = source->private};
    plan.name = request_valid_text(request, "room", validate_room_name);
    plan.control = request_word(request, "control", control_names, source->control);
    plan.pace = request_word(request, "clock", pace_names, source->pace);
    if (request->refused || !request_take_turn(request) || !entry_clear_way(request, &plan))
        return;
    Room *fork = machine_fork(source, review_shown(member)->tick, &plan);
    entry_finish(request, fork, ROLE_PLAY, member->view);
}
