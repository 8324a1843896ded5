#include "server/requests/room_entry.h"

#include "common/utf8.h"
#include "proto/validate.h"
#include "server/base/log.h"
#include "server/games/list.h"
#include "server/hub/history_limit.h"
#include "server/hub/sleep.h"
#include "server/hub/tickets.h"
#include "server/rooms/seating.h"

#include <stdio.h>
#include <string.h>

#define WAKING_POLL (5 * MILLISECOND)

const Game *room_entry_read_game(Request *request)
{
    request_require(request, "game");
    const char *id = request_text(request, "game", "");
    const Game *newest = games_find(id);
    if (newest)
        return games_find_rules(id, request_int(request, "rules", 1, newest->rules, newest->rules));
    Buffer known = {0};
    for (int i = 0; i < games_count(); i++)
        buffer_printf(&known, "%s%s", i ? ", " : "", games_at(i)->id);
    request_refuse(request, ERROR_NOT_FOUND, "there is no game '%.40s'; try %s", id,
                   buffer_text(&known));
    buffer_free(&known);
    return NULL;
}

bool room_entry_read_setup(Request *request, Setup *setup, int usual_seats)
{
    setup->game = room_entry_read_game(request);
    if (!setup->game)
        return false;
    int most = setup->game->max_seats;
    setup->seats = request_int(request, "seats", 1, most, min_int(usual_seats, most));
    const char *seed = request_valid_text(request, "seed", validate_seed);
    snprintf(setup->seed, sizeof setup->seed, "%s", seed ? seed : "");
    Problem problem;
    if (!options_from_json(setup->game, request_field(request, "options"), setup->seats,
                           &setup->options, &problem))
        request_refuse(request, ERROR_BAD_REQUEST, "%s", problem.text);
    return !request->refused;
}

/* Strangers don't steer anyone's game unasked. */
Control room_entry_usual_control(const Request *request, bool is_party)
{
    const Control *chosen = request->hub->settings.default_control;
    return chosen                                         ? *chosen
           : is_party || request->session->origin.text[0] ? CONTROL_SEATS
                                                          : CONTROL_SHARED;
}

bool room_entry_wants_party(Request *request, int seats)
{
    return request_flag(request, "party") || (request_flag(request, "auto_party") && seats > 1);
}

void room_entry_read_settings(Request *request, Settings *settings, bool becomes_party)
{
    enum { FIRST_TO = 3, COUNTDOWN = 3, LEAST_VOTE_MS = 50, MAX_TURN_MS = 60000 };
    if (becomes_party) {
        settings->control = room_entry_usual_control(request, true);
        settings->autopilot = SKILL_NORMAL;
        settings->first_to = FIRST_TO;
        settings->rotate = ROTATE_LOSERS;
        settings->countdown = COUNTDOWN;
    }
    settings->control = request_word(request, "control", control_names, settings->control);
    settings->autopilot = request_word(request, "autopilot", skill_names, settings->autopilot);
    settings->first_to = request_int(request, "first_to", 0, MAX_FIRST_TO, settings->first_to);
    settings->rotate = request_word(request, "rotate", rotation_names, settings->rotate);
    settings->countdown = request_int(request, "countdown", 0, MAX_COUNTDOWN, settings->countdown);
    settings->vote_ms = request_int(request, "vote_ms", 0, MAX_VOTE_MS, settings->vote_ms);
    settings->turn_ms = request_int(request, "turn_ms", 1, MAX_TURN_MS, settings->turn_ms);
    if (settings->vote_ms > 0 && settings->vote_ms < LEAST_VOTE_MS)
        request_refuse(request, ERROR_BAD_REQUEST, "'vote_ms' must be at least %d, or 0",
                       LEAST_VOTE_MS);
}

bool room_entry_means(const Request *request, const char *field, const Person *person)
{
    const char *id = json_text(request->fields, "person", NULL);
    return id ? strcmp(person->id, id) == 0
              : utf8_equal_folded(person->name, json_text(request->fields, field, ""));
}

/* Of one person's members, it prefers one in the queue, and then one with a connection. */
Member *room_entry_read_member(Request *request, const char *field)
{
    const char *who = request_text(request, "person", request_text(request, field, NULL));
    if (!who)
        request_refuse(request, ERROR_BAD_REQUEST, "'person' or '%s' is missing", field);
    Member *found = NULL;
    LIST_FOR_EACH (link, &request->session->member->room->members) {
        Member *member = CONTAINER_OF(link, Member, in_room);
        if (found ? member->person == found->person && (member->place || !found->viewer.outlet)
                  : room_entry_means(request, field, member->person))
            found = member;
    }
    if (!found && who)
        request_refuse(request, ERROR_NOT_FOUND, "there is nobody called '%.60s' here", who);
    return request->refused ? NULL : found;
}

bool room_entry_await_waking(Request *request, Room *room)
{
    const char *failure;
    if (sleep_wake(room, &failure))
        return true;
    if (failure)
        return request_refuse(request, ERROR_STORAGE, "%s", failure);
    request_delay(request, request->hub->agenda.now + WAKING_POLL);
    return false;
}

bool room_entry_check_memory(Request *request)
{
    Payer payer = member_payer(request->session->member);
    Problem refusal;
    return accounts_admit(request->hub, &payer, &refusal) ||
           request_refuse(request, ERROR_LIMIT, "%s; leave a room, or try later", refusal.text);
}

bool room_entry_check_growth(Request *request)
{
    Problem refusal;
    return history_limit_allows(request->session->member->room, &refusal) ||
           request_refuse(request, ERROR_LIMIT, "%s; save this game, and start another",
                          refusal.text);
}

static Room *longest_waiting_room(const Hub *hub)
{
    LIST_FOR_EACH (link, &hub->waiting) {
        const Member *member = tickets_waiting_member(link);
        /* Looking from each room's first member alone visits every room once. */
        if (member->room->members.first == &member->in_room && room_only_waits(member->room))
            return member->room;
    }
    return NULL;
}

static bool gives_way_to(const Room *room, const Member *caller)
{
    return room_only_waits(room) && room->owner &&
           digest_equal(&room->owner->person->user, &caller->person->user);
}

bool room_entry_make_space(Request *request, const char *name, const Settings *settings)
{
    Hub *hub = request->hub;
    const Member *caller = request->session->member;
    Room *obstacle = name && !settings->private ? hub_find_room(hub, name) : NULL;
    if (obstacle && !gives_way_to(obstacle, caller))
        return request_refuse(request, ERROR_CONFLICT, "there is a room '%s' already",
                              obstacle->name);
    bool frees_own = caller->room && caller->room->settings.kind != ROOM_DEMO &&
                     caller->room->members.count == 1;
    if (!obstacle && hub->users_rooms - frees_own >= hub->settings.max_rooms) {
        obstacle = longest_waiting_room(hub);
        if (!obstacle)
            return request_refuse(request, ERROR_FULL, "the server has no space for another room");
    }
    if ((obstacle && !room_entry_await_waking(request, obstacle)) ||
        !request_allow_creation(request))
        return false;
    if (obstacle)
        tickets_abandon_room(obstacle);
    return true;
}

Room *room_entry_open(Request *request, const char *name, const Settings *settings, const Run *run)
{
    Payer payer = member_payer(request->session->member);
    return hub_open_room(request->hub, settings->private ? NULL : name, settings, run, &payer);
}

void room_entry_finish(Request *request, Room *room, int seat, View view)
{
    Member *member = request->session->member;
    if (room->members.count == 0 && room->settings.kind == ROOM_GAME)
        log_line("%s opened %s to play %s", member->person->name, room_name_for_log(room),
                 table_game(&room->table)->id);
    seating_move(member, room, seat, view);
    request_report_place(request);
}
