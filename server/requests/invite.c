/* Bringing others in: a room's link, and opening a local server to the network. */
#include "server/requests/handlers.h"
#include "server/session/entrance.h"
#include "server/session/invitation.h"

static bool is_own_user(const Request *request, Problem *problem)
{
    const Entrance *entrance = request->hub->entrance;
    Session *session = request->session;
    if (!entrance || session->origin.text[0] || session->is_kiosk)
        return problem_set(problem, "only the user who runs the server may open or close it, from "
                                    "its own machine");
    return entrance->is_own_user(session, problem);
}

void handle_invite(Request *request)
{
    const Hub *hub = request->hub;
    const Room *room = request->session->member->room;
    if (!request_defer_if_needed(request))
        return;
    if (session_is_relayed(request->session) && !hub->settings.web_url_is_public)
        invitation_add_path(request, room->name, room_takes_players(room));
    else
        invitation_add(request, room->name, room_takes_players(room));
    bool may_open = hub->entrance && hub->entrance->reach != REACH_NETWORK &&
                    is_own_user(request, &(Problem){0});
    cJSON_AddBoolToObject(request->reply, "may_open", may_open);
}

void handle_network(Request *request)
{
    Entrance *entrance = request->hub->entrance;
    request_require(request, "open");
    bool open = request_flag(request, "open");
    Problem problem;
    if (request->refused)
        return;
    if (!is_own_user(request, &problem))
        request_refuse(request, ERROR_DENIED, "%s", problem.text);
    else if (!entrance->set_open(entrance, open, &problem))
        request_refuse(request, ERROR_CONFLICT, "%s", problem.text);
}
