#include "server/requests/cups.h"

#include "server/cups/cup_table.h"
#include "server/cups/stages.h"
#include "server/requests/handlers.h"
#include "server/requests/room_fields.h"
#include "server/rooms/rights.h"
#include "server/rooms/seating.h"

#include <limits.h>

#define TIME_TO_LET_GO (2 * SECOND)
#define LONGEST_MASHING_GAP (SECOND / 2)

bool cups_read_plan(Request *request, CupPlan *plan, Settings *settings)
{
    static const char *const others[] = {"game", "ghost", "seed", "options", "seats", "rules"};
    enum { COUNTDOWN = 3 };
    for (int i = 0; i < COUNT_OF(others); i++)
        if (request_field(request, others[i]))
            request_refuse(request, ERROR_BAD_REQUEST, "'%s' doesn't go with 'cup'", others[i]);
    if (request_flag(request, "daily"))
        request_refuse(request, ERROR_BAD_REQUEST, "'daily' doesn't go with 'cup'");
    ErrorCode code;
    Problem problem;
    if (!plan_from_json(plan, request_field(request, "cup"), &code, &problem))
        request_refuse(request, code, "%s", problem.text);
    if (settings->kind != ROOM_CUP && settings->clock == CLOCK_TIMER && !settings->countdown)
        settings->countdown = COUNTDOWN;
    room_fields_read_settings(request, settings, false);
    settings->control = CONTROL_SEATS;
    settings->shared_by_default = false;
    return !request->refused;
}

bool cups_allow(Request *request, const char *what)
{
    const Cup *cup = request->session->member->room->cup;
    return !cup || !cup_is_playing(cup) ||
           request_refuse(request, ERROR_DENIED, "nobody may %s during a cup's round", what);
}

static void try_again(Request *request, CupTable *table)
{
    if (table && cup_table_may_try_again(table))
        cup_table_try_again(table);
    else
        request_refuse(request, ERROR_CONFLICT,
                       table && table->table.phase.now == PHASE_OVER
                           ? "there is no more to play for in this round"
                           : "the round has started already");
}

/* Whether a `start` was meant for another try at the round that has just ended. */
static bool is_mashed(const Cup *cup, Time now)
{
    return cup->counting ||
           (cup->tables.first && !cup_is_playing(cup) &&
            (now - cup->staged_at < TIME_TO_LET_GO || now - cup->mashed_at < LONGEST_MASHING_GAP));
}

void cups_start(Request *request)
{
    const Member *member = request->session->member;
    Cup *cup = member->room->cup;
    Time now = request->hub->agenda.now;
    bool is_ignored = request_flag(request, "careful") && is_mashed(cup, now);
    if (is_ignored)
        cup->mashed_at = now;
    if (is_ignored || request->refused)
        return;
    if (cup_is_playing(cup))
        try_again(request, member->entrant ? member->entrant->table : NULL);
    else if (cup_count_present(cup, 1))
        stages_go_on(cup);
    else
        request_refuse(request, ERROR_CONFLICT, "the cup has no players yet");
}

void cups_step(Request *request, int ticks)
{
    Cup *cup = request->session->member->room->cup;
    bool has_round = cup_is_playing(cup) && !cup->counting;
    if (cup_settings(cup)->clock != CLOCK_LOCKSTEP)
        request_refuse(request, ERROR_CONFLICT, "step needs clock 'lockstep'");
    else if (!has_round && request->progress == 0)
        request_refuse(request, ERROR_CONFLICT, "no round is under way");
    if (request->refused || !has_round || !request_defer_if_needed(request))
        return;
    bool is_last = ++request->progress == ticks;
    if (stages_step(cup, is_last) && !is_last)
        request->state = REQUEST_AGAIN;
}

bool cups_hold(Request *request, bool held)
{
    const Member *member = request->session->member;
    Cup *cup = member->room->cup;
    if (!cup || cup->stage != CUP_BREAK || !(rights_of(member) & RIGHT_MANAGE))
        return false;
    if (!request_defer_if_needed(request))
        return true;
    stages_hold(cup, held);
    seating_tell_rights(member->room);
    return true;
}

static Cup *cup_of(Request *request, const Room *room)
{
    if (!room)
        request_refuse(request, ERROR_CONFLICT, "you are in no room");
    else if (!room->cup)
        request_refuse(request, ERROR_CONFLICT, "%s is no cup", room_name_for_log(room));
    return room && !request->refused ? room->cup : NULL;
}

void handle_standings(Request *request)
{
    int offset = request_int(request, "offset", 0, INT_MAX, 0);
    if (!request_defer_if_needed(request))
        return;
    Cup *cup = cup_of(request, request_field(request, "room") ? room_fields_read_room(request)
                                                              : request->session->member->room);
    if (!cup)
        return;
    standings_describe_page(&cup->standings, offset, request->reply);
    cJSON_AddItemToObject(request->reply, "cup", cup_describe(cup, false));
}
