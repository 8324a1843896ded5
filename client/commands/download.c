#include "client/commands/download.h"

#include "client/commands/user_request.h"
#include "client/link/files.h"
#include "client/link/room_request.h"
#include "client/link/run_file.h"

#include <stdlib.h>
#include <string.h>

/* Far more than the longest run's file, but an end to what a false server can send. */
enum { MAX_FILE_BYTES = 512 << 20 };

static cJSON *request_part(const Arguments *arguments, const char *format, int part)
{
    cJSON *request = room_request_run("download", arguments->operand);
    json_add_int(request, "part", part);
    json_add_text(request, "format", format);
    if (arguments->from_ms || (arguments->has_from && strcmp(format, "gif") == 0))
        json_add_int(request, "from_ms", arguments->from_ms);
    if (arguments->to_ms)
        json_add_int(request, "to_ms", arguments->to_ms);
    return request;
}

int download_run(ClientState *client, const Arguments *arguments, Problem *problem)
{
    const char *format = run_file_format(arguments->second_operand, problem);
    Buffer file = {0};
    int status = EXIT_SUCCESS;
    bool more = true;
    for (int part = 0; more && status == EXIT_SUCCESS; part++) {
        cJSON *request = request_part(arguments, format, part);
        cJSON *reply;
        status = user_request_send(client, request, "'arcade runs' shows yours", &reply, problem);
        more = json_true(reply, "more");
        if (reply && (!run_file_add(&file, reply, format) || file.size > MAX_FILE_BYTES)) {
            problem_set(problem, "the server sent no %s, or one without end", format);
            status = EXIT_FAILURE;
        }
        cJSON_Delete(reply);
    }
    if (status == EXIT_SUCCESS && !files_save(arguments->second_operand, &file, problem))
        status = EXIT_FAILURE;
    buffer_free(&file);
    return status;
}
