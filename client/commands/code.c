#include "client/commands/code.h"

#include "client/link/files.h"
#include "common/utf8.h"

#include <stdio.h>
#include <stdlib.h>

static void add_way_back(Buffer *line, const Identity *identity)
{
    Buffer path = {0};
    files_add_own_path(&path, identity->file.bytes);
    buffer_printf(line, "\nYour runs so far stay with who you were. To go back: mv '%s.old' '%s'",
                  path.bytes, path.bytes);
    buffer_free(&path);
}

/* A given code was used in saying hello. */
int code_command(ClientState *client, const Arguments *arguments, Problem *problem)
{
    cJSON *reply = client_state_ask(client, client_state_code_request(client), problem);
    if (!reply)
        return EXIT_FAILURE;
    Buffer line = {0};
    if (arguments->operand)
        buffer_add_text(&line, "You are now the same person as ");
    utf8_add_escaped(&line, arguments->operand ? client->name : json_text(reply, "code", "?"));
    if (arguments->operand && client->reconnect.identity.has_old_token)
        add_way_back(&line, &client->reconnect.identity);
    puts(buffer_text(&line));
    buffer_free(&line);
    cJSON_Delete(reply);
    return EXIT_SUCCESS;
}
