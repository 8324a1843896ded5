#include "server/requests/table.h"

#include "server/requests/handlers.h"

#include <string.h>

/* Refusing one would leave a key stuck down. */
static bool is_release(const Request *request)
{
    return strcmp(json_text(request->fields, "event", ""), "release") == 0;
}

/* Refusing a beat would have a live reader taken for dead. */
static bool always(const Request *request)
{
    (void)request;
    return true;
}

const Verb request_table[] = {
    {"key", handle_key, NEEDS_ROOM, .may_overtake = true, .always_counts = is_release},
    {"beat", handle_beat, NEEDS_NOTHING, .may_overtake = true, .always_counts = always},
    {"hello", handle_hello, .needs = NEEDS_NOTHING},
    {"ping", handle_ping, .needs = NEEDS_HELLO},
    {"code", handle_code, .needs = NEEDS_HELLO},
    {"games", handle_games, .needs = NEEDS_HELLO},
    {"rooms", handle_rooms, .needs = NEEDS_HELLO},
    {"stats", handle_stats, .needs = NEEDS_HELLO},
    {"create", handle_create, .needs = NEEDS_HELLO},
    {"join", handle_join, .needs = NEEDS_HELLO},
    {"preview", handle_preview, .needs = NEEDS_HELLO},
    {"leave", handle_leave, .needs = NEEDS_ROOM},
    {"say", handle_say, .needs = NEEDS_ROOM},
    {"click", handle_click, .needs = NEEDS_ROOM},
    {"step", handle_step, .needs = NEEDS_OWNER},
    {"configure", handle_configure, .needs = NEEDS_OWNER},
    {"freeze", handle_freeze, .needs = NEEDS_ROOM},
    {"seek", handle_seek, .needs = NEEDS_ROOM},
    {"resume", handle_resume, .needs = NEEDS_ROOM},
    {"fork", handle_fork, .needs = NEEDS_ROOM},
    {"restart", handle_restart, .needs = NEEDS_OWNER},
    {"kick", handle_kick, .needs = NEEDS_OWNER},
    {"save", handle_save, .needs = NEEDS_ROOM},
    {"scores", handle_scores, .needs = NEEDS_HELLO},
    {"runs", handle_runs, .needs = NEEDS_HELLO},
    {"open", handle_open, .needs = NEEDS_HELLO},
    {"download", handle_download, .needs = NEEDS_HELLO},
    {.type = NULL},
};
