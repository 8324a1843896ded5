#include "common/address.h"

#include <stdio.h>
#include <string.h>

enum { LAST_PORT = 65535 };

bool address_parse(const char *text, int default_port, Address *address, Problem *problem)
{
    const char *host = text;
    const char *colon = strchr(text, ':');
    size_t size = strlen(text);
    if (text[0] == '[') {
        const char *bracket = strchr(text, ']');
        if (!bracket || (bracket[1] && bracket[1] != ':'))
            return problem_set(problem, "'%s' should look like [::1] or [::1]:PORT", text);
        host = text + 1;
        size = bracket - host;
        colon = bracket[1] ? bracket + 1 : NULL;
    } else if (colon && strchr(colon + 1, ':')) {
        colon = NULL;
    } else if (colon) {
        size = colon - text;
    }
    if (size == 0 || size >= sizeof address->host)
        return problem_set(problem, "'%s' should look like HOST or HOST:PORT", text);
    int port = default_port;
    if (colon && !parse_int(colon + 1, 0, LAST_PORT, &port))
        return problem_set(problem, "the port in '%s' must be a number up to %d", text, LAST_PORT);
    snprintf(address->host, sizeof address->host, "%.*s", (int)size, host);
    address->port = port;
    return true;
}

const char *address_format(const Address *address, char text[ADDRESS_TEXT_SIZE])
{
    snprintf(text, ADDRESS_TEXT_SIZE, strchr(address->host, ':') ? "[%s]:%d" : "%s:%d",
             address->host, address->port);
    return text;
}
