#include "server/rooms/machine.h"
#include "server/session/handlers.h"

void handle_freeze(Request *request)
{
    machine_freeze(request->session->member->room);
}

void handle_resume(Request *request)
{
    machine_resume(request->session->member->room);
}

void handle_restart(Request *request)
{
    bool fresh = request_flag(request, "fresh");
    if (!request->refused && request_take_turn(request))
        machine_restart(request->session->member->room, fresh);
}
