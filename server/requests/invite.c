/* Bringing others in: a room's link, and opening a local server to the network. */
#include "server/requests/handlers.h"

void handle_invite(Request *request)
{
    request_refuse(request, ERROR_NOT_FOUND, "this server has no page");
}

void handle_network(Request *request)
{
    request_refuse(request, ERROR_DENIED, "only the user who runs the server may open it");
}
