#include "client/commands/download.h"

#include "client/commands/user_request.h"
#include "client/link/files.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Far more than the longest run's file, but an end to what a false server can send. */
enum { MAX_FILE_BYTES = 512 << 20 };

static cJSON *request_part(const Arguments *arguments, const char *format, int part)
{
    cJSON *request = client_state_run_request("download", arguments->operand);
    json_add_int(request, "part", part);
    json_add_text(request, "format", format);
    if (arguments->from_ms)
        json_add_int(request, "from_ms", arguments->from_ms);
    if (arguments->to_ms)
        json_add_int(request, "to_ms", arguments->to_ms);
    return request;
}

int download_run(ClientState *client, const Arguments *arguments, Problem *problem)
{
    const char *ending = strrchr(arguments->second_operand, '.');
    const char *format = ending && strcasecmp(ending, ".cast") == 0 ? "cast" : "replay";
    Buffer text = {0};
    int status = EXIT_SUCCESS;
    bool more = true;
    for (int part = 0; more && status == EXIT_SUCCESS; part++) {
        cJSON *request = request_part(arguments, format, part);
        cJSON *reply;
        status = user_request_send(client, request, "'arcade runs' shows yours", &reply, problem);
        const char *piece = json_text(reply, format, "");
        buffer_add_text(&text, piece);
        more = json_true(reply, "more");
        if (reply && (!piece[0] || text.size > MAX_FILE_BYTES)) {
            problem_set(problem, "the server sent no %s, or one without end", format);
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
