#include "client/commands/code.h"

#include "common/utf8.h"

#include <stdio.h>
#include <stdlib.h>

/* A given code was used in saying hello. */
int code_command(ClientState *client, const Arguments *arguments, Problem *problem)
{
    cJSON *reply = client_state_ask(client, client_state_code_request(client), NULL, problem);
    if (!reply)
        return EXIT_FAILURE;
    Buffer line = {0};
    if (arguments->operand)
        buffer_add_text(&line, "You are now the same person as ");
    utf8_add_escaped(&line, arguments->operand ? client->name : json_text(reply, "code", "?"));
    const Identity *identity = &client->reconnect.identity;
    if (arguments->operand && identity->has_old_token)
        buffer_printf(&line, "\nYour runs so far stay with who you were. To go back: mv %s.old %s",
                      identity->file.bytes, identity->file.bytes);
    puts(buffer_text(&line));
    buffer_free(&line);
    cJSON_Delete(reply);
    return EXIT_SUCCESS;
}
