#include "client/commands/download.h"

#include "client/commands/user_request.h"
#include "client/link/files.h"

#include <stdlib.h>

int download_run(ClientState *client, const Arguments *arguments, Problem *problem)
{
    cJSON *request = protocol_message("download");
    json_add_text(request, "run", arguments->operand);
    cJSON *reply;
    int status = user_request_send(client, request, "'arcade runs' shows yours", &reply, problem);
    if (!reply)
        return status;
    const char *replay = json_text(reply, "replay", NULL);
    bool saved = replay ? files_save(arguments->second_operand, replay, problem)
                        : problem_set(problem, "the server sent no replay");
    cJSON_Delete(reply);
    return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}
