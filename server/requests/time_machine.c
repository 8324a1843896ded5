#include "server/tables/time_machine.h"
#include "proto/validate.h"
#include "server/requests/handlers.h"
#include "server/requests/room_entry.h"
#include "server/rooms/changes.h"
#include "server/rooms/review.h"
#include "server/rooms/rounds.h"
#include "server/tables/play.h"

static bool moves_the_room(const Member *member)
{
    return member == member->room->owner || member == member->room->deputy;
}

static void seek(Member *member, int tick)
{
    if (moves_the_room(member))
        time_machine_seek(member->room, tick);
    else
        review_seek(member, tick);
}

void handle_freeze(Request *request)
{
    Member *member = request->session->member;
    if (moves_the_room(member) || request_defer_if_needed(request))
        seek(member, review_tick_shown(member));
}

void handle_seek(Request *request)
{
    int tick = request_tick(request);
    if (!request->refused && request_defer_if_needed(request))
        seek(request->session->member, tick);
}

void handle_resume(Request *request)
{
    Member *member = request->session->member;
    if (!moves_the_room(member) && (member->review || !room_may_be_run_by(member)))
        review_return(member);
    else if (room_entry_check_growth(request))
        time_machine_resume(member->room);
}

void handle_retry(Request *request)
{
    Room *room = request->session->member->room;
    bool from_fork = request_flag(request, "from_fork");
    if (room->kind != ROOM_GAME)
        request_refuse(request, ERROR_CONFLICT, "this is a replay; fork it to play");
    if (request->refused || !request_defer_if_needed(request) || !room_entry_check_growth(request))
        return;
    time_machine_seek(room,
                      from_fork ? room->run.lineage.parent_tick : time_machine_retry_tick(room));
    time_machine_resume(room);
}

void handle_restart(Request *request)
{
    bool fresh = request_flag(request, "fresh");
    bool starts = request_flag(request, "start");
    Room *room = request->session->member->room;
    if (request->refused || !request_defer_if_needed(request))
        return;
    if (fresh && room->kind == ROOM_GAME)
        rounds_next(room);
    else
        time_machine_restart(room, fresh);
    if (starts && room->ready)
        play_start(room);
}

void handle_fork(Request *request)
{
    Member *member = request->session->member;
    Room *source = member->room;
    bool is_stored = source->kind == ROOM_REPLAY;
    bool is_secret = is_stored ? source->run.secret : source->private;
    bool private =
        request_field(request, "private") ? request_flag(request, "private") : source->private;
    RoomPlan plan = {.autopilot_skill = source->autopilot_skill,
                     .private = private || is_secret,
                     .frozen = true};
    plan.format = (Format){.vote_ms = source->format.vote_ms, .turn_ms = source->format.turn_ms};
    plan.name = request_valid_text(request, "room", validate_room_name);
    plan.control = request_word(request, "control", control_names, source->control);
    plan.clock = request_word(request, "clock", clock_names, source->clock);
    if (request->refused || !request_defer_if_needed(request) ||
        !room_entry_check_memory(request) || !room_entry_make_space(request, &plan))
        return;
    Run run;
    run_fork(&run, &source->run, review_tick_shown(member),
             is_stored ? NULL : &request->hub->secrets);
    room_changed(source, CHANGED_DETAILS);
    run_mark(&run, plan.clock != CLOCK_TIMER ? MARK_BOT : 0);
    room_entry_finish(request, room_entry_open(request, &plan, &run), ROLE_PLAY, member->view);
}
