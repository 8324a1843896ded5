#include "server/errands/subject.h"

#include "server/hub/sightings.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

bool subject_is_open(const Hub *hub)
{
    return !hub->settings.password.text[0];
}

Room *subject_find_room(const Hub *hub, const char *name)
{
    Room *room = subject_is_open(hub) ? hub_find_room(hub, name) : NULL;
    return room && !room->settings.private && !room->settings.locked ? room : NULL;
}

bool subject_spoils_nothing(const Hub *hub, const Loading *loading)
{
    return sightings_is_free_to_all(hub, &loading->rebuild.timeline.setup,
                                    run_stored_shows_more(loading->about, &(Digest){0}));
}

/* A time may have a colon, which some senders escape. */
static void unescape_colons(char *value)
{
    for (char *at = value; (at = strchr(at, '%')) && strncasecmp(at, "%3a", 3) == 0; at++) {
        *at = ':';
        memmove(at + 1, at + 3, strlen(at + 3) + 1);
    }
}

bool subject_parameter(const ErrandOrder *order, const char *name, char value[PARAMETER_SIZE])
{
    for (const char *at = order->query; *at; at += strcspn(at, "&")) {
        size_t size = strcspn(++at, "=&");
        if (size != strlen(name) || strncmp(at, name, size) != 0)
            continue;
        at += size + (at[size] == '=');
        size = strcspn(at, "&");
        bool fits = size < PARAMETER_SIZE;
        snprintf(value, PARAMETER_SIZE, "%.*s", fits ? (int)size : 1, fits ? at : "?");
        unescape_colons(value);
        return true;
    }
    return false;
}
