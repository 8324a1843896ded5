#include "client/commands/download.h"

#include "client/commands/user_request.h"
#include "client/link/files.h"

#include <stdlib.h>

/* Far more than the longest run's file, but an end to what a false server can send. */
enum { MAX_FILE_BYTES = 512 << 20 };

int download_run(ClientState *client, const Arguments *arguments, Problem *problem)
{
    Buffer text = {0};
    int status = EXIT_SUCCESS;
    bool more = true;
    for (int part = 0; more && status == EXIT_SUCCESS; part++) {
        cJSON *request = protocol_message("download");
        json_add_text(request, "run", arguments->operand);
        json_add_int(request, "part", part);
        cJSON *reply;
        status = user_request_send(client, request, "'arcade runs' shows yours", &reply, problem);
        const char *piece = json_text(reply, "replay", "");
        buffer_add_text(&text, piece);
        more = json_true(reply, "more");
        if (reply && (!piece[0] || text.size > MAX_FILE_BYTES)) {
            problem_set(problem, "the server sent no replay, or one without end");
            status = EXIT_FAILURE;
        }
        cJSON_Delete(reply);
    }
    if (status == EXIT_SUCCESS &&
        !files_save(arguments->second_operand, buffer_text(&text), problem))
        status = EXIT_FAILURE;
    buffer_free(&text);
    return status;
}
