#include "client/commands/user_request.h"

#include "common/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool agrees(const char *question)
{
    Buffer prompt = {0};
    utf8_add_escaped(&prompt, question);
    fprintf(stderr, "%s [y/N] ", buffer_text(&prompt));
    buffer_free(&prompt);
    char answer[NAME_SIZE];
    return read(STDIN_FILENO, answer, sizeof answer) > 0 && (answer[0] == 'y' || answer[0] == 'Y');
}

/* NULL if the user won't pay what it costs. A script has nobody to ask. */
static cJSON *ask_carefully(Link *link, cJSON *request)
{
    cJSON *careful = cJSON_Duplicate(request, true);
    cJSON_AddBoolToObject(careful, "careful", isatty(STDIN_FILENO) && isatty(STDERR_FILENO));
    cJSON *reply = link_ask(link, careful);
    if (link_reply_has_cost(reply)) {
        bool agreed = agrees(link_reply_message(reply));
        cJSON_Delete(reply);
        reply = agreed ? link_ask(link, cJSON_Duplicate(request, true)) : NULL;
    }
    cJSON_Delete(request);
    return reply;
}

int user_request_send(ClientState *client, cJSON *request, const char *advice, cJSON **reply,
                      Problem *problem)
{
    *reply = ask_carefully(&client->reconnect.link, request);
    if (link_reply_ok(*reply))
        return EXIT_SUCCESS;
    int code = *reply ? link_reply_code(*reply) : ERROR_CONFLICT;
    if (code == ERROR_NOT_FOUND)
        problem_set(problem, "%s; %s", link_reply_message(*reply), advice);
    else
        problem_set(problem, "%s", *reply ? link_reply_message(*reply) : "nothing was done");
    cJSON_Delete(*reply);
    *reply = NULL;
    return code == ERROR_BAD_REQUEST ? EXIT_USAGE : EXIT_FAILURE;
}
