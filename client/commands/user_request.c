#include "client/commands/user_request.h"

#include <stdlib.h>

int user_request_send(ClientState *client, cJSON *request, const char *advice, cJSON **reply,
                      Problem *problem)
{
    int code = -1;
    *reply = client_state_ask(client, request, &code, problem);
    if (*reply)
        return EXIT_SUCCESS;
    Problem cause = *problem;
    if (code == ERROR_NOT_FOUND)
        problem_set(problem, "%s; %s", cause.text, advice);
    return code == ERROR_BAD_REQUEST ? EXIT_USAGE : EXIT_FAILURE;
}
