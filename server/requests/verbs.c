#include "server/requests/verbs.h"

#include "server/base/log.h"
#include "server/hub/tickets.h"
#include "server/requests/costs.h"
#include "server/requests/handlers.h"
#include "server/rooms/events.h"
#include "server/rooms/seating.h"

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

/* Each of those moves waits for the connection's share of the loop. */
static bool takes_turns(const Request *request)
{
    const Member *member = request->session->member;
    return member && (member_plays(member) || member->entrant) &&
           member->room->settings.clock == CLOCK_TURNS;
}

static const Verb verbs[] = {
    {"key", handle_key, NEEDS_ROOM, .right = RIGHT_STEER, .is_harmless = costs_of_key,
     .may_overtake = true, .always_counts = is_release},
    {"beat", handle_beat, NEEDS_NOTHING, .may_overtake = true, .always_counts = always},
    {"hello", handle_hello, .needs = NEEDS_NOTHING},
    {"ping", handle_ping, .needs = NEEDS_HELLO},
    {"rename", handle_rename, .needs = NEEDS_HELLO},
    {"code", handle_code, .needs = NEEDS_HELLO},
    {"games", handle_games, .needs = NEEDS_HELLO},
    {"rooms", handle_rooms, .needs = NEEDS_HELLO},
    {"stats", handle_stats, .needs = NEEDS_HELLO},
    {"create", handle_create, NEEDS_HELLO, .is_harmless = costs_of_leaving},
    {"join", handle_join, NEEDS_HELLO, .is_harmless = costs_of_join},
    {"preview", handle_preview, .needs = NEEDS_HELLO},
    {"leave", handle_leave, NEEDS_ROOM, .is_harmless = costs_of_leaving},
    {"continue", handle_continue, NEEDS_HELLO, .is_harmless = costs_of_leaving},
    {"unfinished", handle_unfinished, .needs = NEEDS_HELLO},
    {"dismiss", handle_dismiss, .needs = NEEDS_HELLO},
    {"say", handle_say, .needs = NEEDS_ROOM},
    {"click", handle_click, NEEDS_ROOM, .right = RIGHT_STEER},
    {"move", handle_move, NEEDS_ROOM, .right = RIGHT_STEER, .is_free = takes_turns},
    {"start", handle_start, NEEDS_ROOM, .right = RIGHT_START},
    {"step", handle_step, NEEDS_ROOM, .right = RIGHT_MANAGE},
    {"configure", handle_configure, NEEDS_ROOM, .right = RIGHT_MANAGE,
     .is_harmless = costs_of_configure},
    {"freeze", handle_freeze, .needs = NEEDS_ROOM},
    {"seek", handle_seek, .needs = NEEDS_ROOM},
    {"playback", handle_playback, .needs = NEEDS_ROOM},
    {"resume", handle_resume, NEEDS_ROOM, .is_harmless = costs_of_resume},
    {"fork", handle_fork, NEEDS_ROOM, .is_harmless = costs_of_fork},
    {"retry", handle_retry, NEEDS_ROOM, .right = RIGHT_REWIND, .is_harmless = costs_of_retry},
    {"restart", handle_restart, NEEDS_ROOM, .right = RIGHT_MANAGE, .is_harmless = costs_of_restart},
    {"kick", handle_kick, NEEDS_ROOM, .right = RIGHT_MODERATE},
    {"unkick", handle_unkick, NEEDS_ROOM, .right = RIGHT_MODERATE},
    {"mute", handle_mute, NEEDS_ROOM, .right = RIGHT_MODERATE},
    {"unmute", handle_unmute, NEEDS_ROOM, .right = RIGHT_MODERATE},
    {"admit", handle_admit, NEEDS_ROOM, .right = RIGHT_MODERATE, .is_harmless = costs_of_admit},
    {"decline", handle_decline, NEEDS_ROOM, .right = RIGHT_MODERATE},
    {"people", handle_people, NEEDS_ROOM, .automatic = true},
    {"recent_chat", handle_recent_chat, NEEDS_ROOM, .automatic = true},
    {"standings", handle_standings, .needs = NEEDS_HELLO},
    {"look", handle_look, .needs = NEEDS_ROOM},
    {"view", handle_view, NEEDS_ROOM, .automatic = true},
    {"invite", handle_invite, NEEDS_ROOM, .automatic = true},
    {"network", handle_network, .needs = NEEDS_HELLO},
    {"par", handle_par, NEEDS_ROOM, .automatic = true},
    {"save", handle_save, .needs = NEEDS_ROOM},
    {"scores", handle_scores, .needs = NEEDS_HELLO},
    {"boards", handle_boards, .needs = NEEDS_HELLO},
    {"runs", handle_runs, .needs = NEEDS_HELLO},
    {"forks", handle_forks, .needs = NEEDS_HELLO},
    {"rounds", handle_rounds, .needs = NEEDS_ROOM},
    {"progress", handle_progress, .needs = NEEDS_HELLO},
    {"open", handle_open, NEEDS_HELLO, .is_harmless = costs_of_leaving},
    {"download", handle_download, .needs = NEEDS_HELLO},
    {.type = NULL},
};

static void catch_up(Session *session)
{
    events_catch_up(session->member);
}

static void set_cut_off(Session *session, bool cut_off)
{
    seating_set_cut_off(session->member, cut_off);
}

static void on_retired(Session *session)
{
    if (!session->member)
        return;
    log_line("%s disconnected", session->member->person->name);
    tickets_disconnect(session->member);
}

const Service arcade_service = {verbs, catch_up, set_cut_off, on_retired};
