#include "common/utf8.h"
#include "server/serve.h"

#include <stdio.h>
#include <stdlib.h>

static int fail(const Problem *problem, int status)
{
    Buffer text = {0};
    utf8_add_escaped(&text, problem->text);
    fprintf(stderr, "arcade-server: %s%s\n", buffer_text(&text),
            status == EXIT_USAGE ? " (see --help)" : "");
    buffer_free(&text);
    return status;
}

int main(int count, char *arguments[])
{
    Config config;
    Problem problem;
    if (!config_parse(&config, count, arguments, &problem))
        return fail(&problem, EXIT_USAGE);
    if (config.help)
        config_print_help();
    else if (config.version)
        puts("arcade-server " ARCADE_VERSION);
    else if (!serve(&config, &problem))
        return fail(&problem, EXIT_FAILURE);
    return EXIT_SUCCESS;
}
