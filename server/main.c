#include "server/commands/commands.h"
#include "server/serve.h"

#include <stdio.h>
#include <stdlib.h>

int main(int count, char *arguments[])
{
    Config config;
    Problem problem;
    if (!config_parse(&config, count, arguments, &problem))
        return command_fail(&problem, EXIT_USAGE);
    if (config.help)
        config_print_help();
    else if (config.version)
        puts("arcade-server " ARCADE_VERSION);
    else if (config.command == COMMAND_VERIFY)
        return command_verify(&config);
    else if (config.command == COMMAND_CAST)
        return command_cast(&config);
    else if (config.command == COMMAND_ADMIN)
        return command_admin(&config);
    else if (!serve(&config, &problem))
        return command_fail(&problem, EXIT_FAILURE);
    return EXIT_SUCCESS;
}
