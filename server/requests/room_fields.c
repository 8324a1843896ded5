#include "server/requests/room_fields.h"

#include "common/utf8.h"
#include "proto/validate.h"
#include "server/games/list.h"
#include "server/rooms/door.h"

#include <stdio.h>
#include <string.h>

const Game *room_fields_read_game(Request *request)
{
    request_require(request, "game");
    const char *id = request_text(request, "game", "");
    const Game *newest = games_find(id);
    if (newest)
        return games_find_rules(id, request_int(request, "rules", 1, newest->rules, newest->rules));
    Problem unknown;
    games_explain_unknown(id, &unknown);
    request_refuse(request, ERROR_NOT_FOUND, "%s", unknown.text);
    return NULL;
}

bool room_fields_read_setup(Request *request, Setup *setup, int usual_seats)
{
    setup->game = room_fields_read_game(request);
    if (!setup->game)
        return false;
    int most = setup->game->max_seats;
    int least = max_int(1, setup->game->min_seats);
    setup->seats = request_int(request, "seats", least, most, clamp_int(usual_seats, least, most));
    const char *seed = request_valid_text(request, "seed", validate_seed);
    snprintf(setup->seed, sizeof setup->seed, "%s", seed ? seed : "");
    const char *day = daily_day_of(setup);
    if (day && daily_is_to_come(request->hub, day))
        request_refuse(request, ERROR_BAD_REQUEST, "that is the seed of a daily challenge to come");
    Problem problem;
    if (!options_from_json(setup->game, request_field(request, "options"), setup->seats,
                           &setup->options, &problem))
        return request_refuse(request, ERROR_BAD_REQUEST, "%s", problem.text);
    if (!request_field(request, "seats"))
        setup->seats = max_int(setup->seats, game_min_seats(setup->game, &setup->options));
    if (!setup_check_seats(setup, &problem))
        request_refuse(request, ERROR_BAD_REQUEST, "%s", problem.text);
    return !request->refused;
}

Room *room_fields_read_room(Request *request)
{
    const Member *member = request->session->member;
    request_require(request, "room");
    const char *name = request_valid_text(request, "room", validate_room_name);
    Room *room = request->refused ? NULL : hub_find_room(request->hub, name);
    const char *id = request_text(request, "room_id", NULL);
    Problem refusal;
    if (id && (!room || strcmp(id, room->id) != 0))
        request_refuse(request, ERROR_NOT_FOUND, "that room has closed");
    else if (!room)
        request_refuse(request, ERROR_NOT_FOUND, "there is no room '%s'", name ? name : "");
    else if (!door_admits(room, member, &refusal))
        request_refuse(request, ERROR_DENIED, "%s", refusal.text);
    return request->refused ? NULL : room;
}

void room_fields_read_day(Request *request, char day[DAY_SIZE])
{
    const char *given = request_valid_text(request, "day", validate_day);
    daily_today(request->hub, day);
    if (!given || request->refused)
        return;
    if (daily_is_open(request->hub, given))
        snprintf(day, DAY_SIZE, "%s", given);
    else
        request_refuse(request, ERROR_BAD_REQUEST,
                       "it isn't %s anywhere; the server's date is %s, so check your clock", given,
                       day);
}

bool room_fields_leaves_control(const Request *request)
{
    return !request_field(request, "control") && !request->hub->settings.default_control;
}

/* Strangers don't steer anyone's game unasked. */
Control room_fields_usual_control(const Request *request, bool is_party)
{
    const Control *chosen = request->hub->settings.default_control;
    return chosen                                         ? *chosen
           : is_party || request->session->origin.text[0] ? CONTROL_SEATS
                                                          : CONTROL_SHARED;
}

bool room_fields_wants_party(Request *request, int seats)
{
    return request_flag(request, "party") || (request_flag(request, "auto_party") && seats > 1);
}

void room_fields_read_settings(Request *request, Settings *settings, bool becomes_party)
{
    enum { FIRST_TO = 3, COUNTDOWN = 3, LEAST_VOTE_MS = 50, MAX_TURN_MS = 60000 };
    if (becomes_party) {
        settings->control = room_fields_usual_control(request, true);
        settings->autopilot = SKILL_NORMAL;
        settings->first_to = FIRST_TO;
        settings->rotate = ROTATE_LOSERS;
        settings->countdown = COUNTDOWN;
    }
    settings->control = request_word(request, "control", control_names, settings->control);
    settings->autopilot = request_word(request, "autopilot", skill_names, settings->autopilot);
    if (request_field(request, "locked"))
        settings->locked = request_flag(request, "locked");
    settings->first_to = request_int(request, "first_to", 0, MAX_FIRST_TO, settings->first_to);
    settings->rotate = request_word(request, "rotate", rotation_names, settings->rotate);
    settings->countdown = request_int(request, "countdown", 0, MAX_COUNTDOWN, settings->countdown);
    settings->vote_ms = request_int(request, "vote_ms", 0, MAX_VOTE_MS, settings->vote_ms);
    settings->turn_ms = request_int(request, "turn_ms", 1, MAX_TURN_MS, settings->turn_ms);
    settings->max_hz = request_int(request, "max_hz", 0, MAX_PACE_HZ, settings->max_hz);
    if (settings->vote_ms > 0 && settings->vote_ms < LEAST_VOTE_MS)
        request_refuse(request, ERROR_BAD_REQUEST, "'vote_ms' must be at least %d, or 0",
                       LEAST_VOTE_MS);
}

bool room_fields_means(const Request *request, const char *field, const Person *person)
{
    const char *id = json_text(request->fields, "person", NULL);
    return id ? strcmp(person->id, id) == 0
              : utf8_equal_folded(person->name, json_text(request->fields, field, ""));
}

/* Of one person's members, it prefers one in the queue, and then one with a connection. */
Member *room_fields_read_member(Request *request, const char *field)
{
    const char *who = request_text(request, "person", request_text(request, field, NULL));
    if (!who)
        request_refuse(request, ERROR_BAD_REQUEST, "'person' or '%s' is missing", field);
    Member *found = NULL;
    LIST_FOR_EACH (link, &request->session->member->room->members) {
        Member *member = room_member_at(link);
        if (found ? member->person == found->person && (member->place || !found->viewer.outlet)
                  : room_fields_means(request, field, member->person))
            found = member;
    }
    if (!found && who)
        request_refuse(request, ERROR_NOT_FOUND, "there is nobody called '%.60s' here", who);
    return request->refused ? NULL : found;
}
