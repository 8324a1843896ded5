#include "server/requests/costs.h"

#include "proto/validate.h"
#include "server/hub/sightings.h"
#include "server/hub/unfinished.h"
#include "server/rooms/excursions.h"
#include "server/rooms/rights.h"
#include "server/session/dispatch.h"
#include "server/tables/keys.h"
#include "server/tables/ranking.h"

#include <string.h>

static Room *room_of(const Request *request)
{
    return request->session->member->room;
}

/* The board that an unfinished run would lose by a rewind, or NO_BOARD. */
static int board_at_stake(const Room *room)
{
    const Run *run = &room->table.run;
    return ranking_is_at_stake(run, &room->settings) && table_is_unfinished(&room->table)
               ? ranking_of(run, &room->settings).board
               : NO_BOARD;
}

static bool round_counts(const Room *room)
{
    return settings_is_party(&room->settings) && table_seat_count(&room->table) > 1 &&
           !(room->table.run.marks & MARK_REWOUND);
}

static bool is_under_way(const Cup *cup)
{
    return cup->stage != CUP_WAITING && cup->stage != CUP_PODIUM;
}

/* Points wait, and so does the host's place, so going to see a run costs nothing in a break. */
static bool costs_of_leaving_cup(const Request *request, Problem *question)
{
    const Member *member = request->session->member;
    const Room *room = member->room;
    bool is_visit = strcmp(request->verb->type, "leave") != 0;
    bool is_excursion = strcmp(request->verb->type, "open") == 0 || request_field(request, "ghost");
    if (room_count_keepers(room) == 1 && !is_excursion)
        return !is_under_way(room->cup) ||
               problem_set(question, "Leave the cup in %s? That ends it.", room_name_for_log(room));
    if (!member->entrant || !(is_visit ? cup_is_playing(room->cup) : is_under_way(room->cup)))
        return true;
    return problem_set(question, "Leave the cup in %s? Your points wait for you.",
                       room_name_for_log(room));
}

/* A game that is played alone is kept, and a seat that nobody wants will still be there. */
bool costs_of_leaving(const Request *request, Problem *question)
{
    const Member *member = request->session->member;
    const Table *table = &member->room->table;
    bool midway = table->phase.now == PHASE_COUNTDOWN || table_is_unfinished(table);
    if (member->room->cup)
        return costs_of_leaving_cup(request, question);
    if (strcmp(request->verb->type, "open") == 0 && excursion_is_to_round(member))
        return !member_plays(member) || !midway || table->players.count == 1 ||
               problem_set(question, "Leave this game to watch that? Your seat waits for you.");
    if (member->place)
        return problem_set(question, "Leave, and give up your place in line?");
    if (member_plays(member) &&
        (member->room->queue.count > 0 || (midway && table->players.count > 1)))
        return problem_set(question, "Leave %sand give up your seat?", midway ? "this game, " : "");
    return true;
}

bool costs_of_join(const Request *request, Problem *question)
{
    const Room *room = hub_find_room(request->hub, json_text(request->fields, "room", ""));
    bool is_gone = !room || strcmp(json_text(request->fields, "room_id", room->id), room->id) != 0;
    return is_gone || room == room_of(request) || costs_of_leaving(request, question);
}

bool costs_of_fork(const Request *request, Problem *question)
{
    const Member *member = request->session->member;
    const Room *room = member->room;
    const Run *run = &room->table.run;
    if (room->cup)
        return cup_is_playing(room->cup) || costs_of_leaving(request, question);
    if (member->place ||
        (member_plays(member) && room->table.players.count + room->queue.count > 1))
        return problem_set(question, "Take over a copy, and give up your %s?",
                           member->place ? "place in line" : "seat");
    int board = board_at_stake(room);
    if (member_plays(member) && board != NO_BOARD)
        return problem_set(question,
                           "Take over a copy? Once you play it, neither reaches the %s board.",
                           board_names[board]);
    return sightings_seed_is_free(request->hub, &run->timeline.setup, &member->person->user,
                                  question);
}

bool costs_of_key(const Request *request, Problem *question)
{
    const Room *room = room_of(request);
    char key[KEY_SIZE];
    if (!validate_key(json_text(request->fields, "key", ""), key, question) ||
        !keys_is_hint(&room->table, key) || room->table.phase.now != PHASE_RUNNING)
        return true;
    int board = ranking_of(&room->table.run, &room->settings).board;
    return board == NO_BOARD ||
           problem_set(question, "Take a hint? This game would leave the %s board.",
                       board_names[board]);
}

bool costs_of_retry(const Request *request, Problem *question)
{
    const Room *room = room_of(request);
    if (round_counts(room) && table_is_unfinished(&room->table))
        return problem_set(question, "Go back? This round would be nobody's.");
    int board = board_at_stake(room);
    return board == NO_BOARD ||
           problem_set(question, "Go back? This game would leave the %s board.",
                       board_names[board]);
}

bool costs_of_resume(const Request *request, Problem *question)
{
    const Member *member = request->session->member;
    const Run *run = &member->room->table.run;
    return run->head.tick == run->timeline.length || !rights_resumes_room(member) ||
           costs_of_retry(request, question);
}

bool costs_of_restart(const Request *request, Problem *question)
{
    bool fresh = json_true(request->fields, "fresh");
    const Room *room = room_of(request);
    if (!fresh && round_counts(room) && room->table.run.timeline.length > 0)
        return problem_set(question, "Play this round again? It would be nobody's.");
    if (board_at_stake(room) == BOARD_DAILY)
        return problem_set(question, "Give up today's one attempt at the daily challenge?");
    return !table_is_unfinished(&room->table) ||
           problem_set(question, fresh ? "Give up this game for a new one?"
                                       : "Clear this game and start it again?");
}

static bool costs_of_sharing(const Room *room, const char *with_whom, Problem *question)
{
    return ranking_of(&room->table.run, &room->settings).board != BOARD_SOLO ||
           problem_set(question, "Let %s steer too? It would go on the crowd board.", with_whom);
}

bool costs_of_admit(const Request *request, Problem *question)
{
    return costs_of_sharing(room_of(request), "them", question);
}

bool costs_of_configure(const Request *request, Problem *question)
{
    const Room *room = room_of(request);
    bool replaces = request_field(request, "game") || request_field(request, "cup");
    if (room->cup && (replaces || json_true(request->fields, "party")))
        return !is_under_way(room->cup) ||
               problem_set(question, "Give up this cup, and everyone's points?");
    if (replaces)
        return !table_is_unfinished(&room->table) ||
               unfinished_depends_on(request->session->member) ||
               problem_set(question, "Give up this game for another?");
    int control = protocol_find_word(control_names, json_text(request->fields, "control", NULL));
    bool was_closed = room->settings.control == CONTROL_SEATS || room->settings.shared_by_default;
    bool opens = control >= 0 && control != CONTROL_SEATS;
    return !(was_closed && opens) || costs_of_sharing(room, "others", question);
}

bool costs_spare_player(Request *request)
{
    const Person *player = table_sole_player(&room_of(request)->table);
    return !player || digest_equal(&player->user, &request->session->payer.user) ||
           request_refuse(request, ERROR_CONFLICT,
                          "that could spoil %s's game, so only they may do it", player->name);
}
