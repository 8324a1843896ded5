#include "client/link/listings.h"

#include "client/link/catalog.h"

#include <string.h>

/* For how many seconds a room that stands still is worth looking at. */
enum { PARTY_BREAK = 300, PAUSE = 120, BETWEEN_GAMES = 20, MOVING = 2 };

bool listings_is_deserted(const cJSON *room)
{
    return json_true(room, "deserted");
}

void listings_add_status(Buffer *out, const cJSON *room)
{
    buffer_add_text(out, listings_is_deserted(room) ? "waiting" : json_text(room, "status", "?"));
}

static bool is_party(const cJSON *room)
{
    return cJSON_IsObject(json_get(room, "match"));
}

static bool is_midway(const cJSON *room)
{
    return strcmp(json_text(room, "status", ""), status_names[STATUS_PLAYING]) == 0;
}

/* A server that says neither of these has them guessed from the seats. */
static bool is_lively(const cJSON *room)
{
    int patience = is_party(room) ? PARTY_BREAK : is_midway(room) ? PAUSE : BETWEEN_GAMES;
    return json_int(room, "present", catalog_count_players(room)) > 0 &&
           json_int(room, "still_seconds", 0) < patience;
}

static bool is_under_way(const cJSON *room)
{
    return is_lively(room) && is_midway(room);
}

static bool is_moving(const cJSON *room)
{
    return is_under_way(room) && json_int(room, "still_seconds", 0) < MOVING;
}

static bool is_attended(const cJSON *room)
{
    return !listings_is_deserted(room);
}

/* From `room` on. */
static const cJSON *find(const cJSON *room, bool (*suits)(const cJSON *room))
{
    while (room && !suits(room))
        room = room->next;
    return room;
}

/* By name, since our own watching changes their order in the list. */
static const cJSON *demo_after(const cJSON *rooms, const char *name)
{
    const cJSON *next = NULL;
    const cJSON *room;
    cJSON_ArrayForEach (room, rooms) {
        const char *own = json_text(room, "room", "");
        if (catalog_is_demo(room) && strcmp(own, name) > 0 &&
            (!next || strcmp(own, json_text(next, "room", "")) < 0))
            next = room;
    }
    return next;
}

const cJSON *listings_choose(const cJSON *rooms, const char *current, bool finished)
{
    const cJSON *first = cJSON_GetArrayItem(rooms, 0);
    const cJSON *here = catalog_find(rooms, "room", current);
    if (is_lively(here) && (is_party(here) || is_midway(here)))
        return here;
    const cJSON *room = find(first, is_moving);
    room = room ? room : find(first, is_under_way);
    if (room || is_lively(here))
        return room ? room : here;
    room = find(first, is_lively);
    if (room || (catalog_is_demo(here) && !finished))
        return room ? room : here;
    room = catalog_is_demo(here) ? demo_after(rooms, current) : find(first, catalog_is_demo);
    room = room ? room : demo_after(rooms, "");
    return room ? room : here ? here : find(first, is_attended);
}
