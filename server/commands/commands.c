#include "server/commands/commands.h"

#include "common/utf8.h"

#include <stdio.h>

int command_fail(const Problem *problem, int status)
{
    Buffer text = {0};
    utf8_add_escaped(&text, problem->text);
    fprintf(stderr, "arcade-server: %s%s\n", buffer_text(&text),
            status == EXIT_USAGE ? " (see --help)" : "");
    buffer_free(&text);
    return status;
}
