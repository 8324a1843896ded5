/* Which of a game's leaderboards there are to choose from, and what they are called. Clients draw
 * this as it comes. */

#include "proto/validate.h"
#include "server/games/list.h"
#include "server/requests/handlers.h"
#include "server/requests/room_fields.h"
#include "server/store/run_lists.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_IN_A_GROUP = 3, WORDS_SIZE = 128 };

typedef struct {
    const char *title;
    int count;
    Board boards[MOST_IN_A_GROUP];
} Group;

static const Group groups[] = {
    {"solo", 1, {BOARD_SOLO}},
    {"daily", 1, {BOARD_DAILY}},
    {"team", 1, {BOARD_TEAM}},
    {"other", 3, {BOARD_CROWD, BOARD_BOT, BOARD_REWOUND}},
};

static const char *const abouts[] = {
    [BOARD_SOLO] = "one player, one try, no help",
    [BOARD_DAILY] = "one seed for everyone",
    [BOARD_CROWD] = "steered by several people at once",
    [BOARD_BOT] = "played by programs",
    [BOARD_REWOUND] = "with the time machine's help",
    [BOARD_TEAM] = "friends side by side, by their total",
};

typedef struct {
    int board; /* or NO_BOARD */
    int rules;
    char day[DAY_SIZE];
    bool has_runs;
    const Group *group;
} Choice;

typedef struct {
    Job job;
    const Game *newest;
    char today[DAY_SIZE];
    char run[RUN_ID_SIZE + 1]; /* whose board to show, if it is on one */
    bool nearest;
    Choice shown;

    Choice *choices; /* every board of every version, in order, and the main board first */
    int count;
    cJSON *reply;
} Survey;

static void free_survey(Job *job)
{
    Survey *survey = (Survey *)job;
    free(survey->choices);
    cJSON_Delete(survey->reply);
    free(survey);
}

static BoardKey key_of(const Survey *survey, const Choice *choice)
{
    return (BoardKey){survey->newest->id, choice->rules, board_names[choice->board], choice->day};
}

static bool has_runs(Database *database, const Survey *survey, const Choice *choice)
{
    BoardKey key = key_of(survey, choice);
    return boards_has_runs(database, &key);
}

static bool is_shown(const Survey *survey, const Choice *choice)
{
    return choice->board == survey->shown.board && choice->rules == survey->shown.rules;
}

/* A daily board stands for its latest day that has runs. */
static void add_choice(Database *database, Survey *survey, Choice choice)
{
    if (choice.board == BOARD_DAILY)
        memcpy(choice.day, survey->today, DAY_SIZE);
    BoardKey key = key_of(survey, &choice);
    choice.has_runs = boards_has_runs(database, &key);
    char before[DAY_SIZE];
    if (!choice.has_runs && choice.day[0] && boards_day_before(database, &key, before)) {
        memcpy(choice.day, before, DAY_SIZE);
        choice.has_runs = true;
    }
    if (is_shown(survey, &choice))
        survey->shown.group = choice.group;
    survey->choices[survey->count++] = choice;
}

static void find_choices(Database *database, Survey *survey)
{
    for (const Group *group = groups; group < groups + COUNT_OF(groups); group++)
        for (int rules = survey->newest->rules; rules >= 1; rules--)
            for (int i = 0; i < group->count; i++)
                add_choice(database, survey,
                           (Choice){.board = group->boards[i], .rules = rules, .group = group});
}

/* The first with runs that is the board shown, under any rules; or with `in_group`, of its group.
 */
static const Choice *find_like_shown(const Survey *survey, bool in_group)
{
    for (const Choice *each = survey->choices; each < survey->choices + survey->count; each++)
        if (each->has_runs &&
            (in_group ? each->group == survey->shown.group : each->board == survey->shown.board))
            return each;
    return NULL;
}

static void move_to_nearest(Survey *survey)
{
    if (survey->shown.has_runs || is_shown(survey, &survey->choices[0]))
        return;
    const Choice *like = find_like_shown(survey, false);
    like = like ? like : find_like_shown(survey, true);
    survey->shown = like ? *like : survey->choices[0];
}

/* Where the runs are that someone may have expected on the empty board that is shown. */
static bool find_instead(Database *database, const Survey *survey, Choice *instead)
{
    *instead = survey->shown;
    for (instead->rules = survey->newest->rules; instead->rules >= 1; instead->rules--)
        if (has_runs(database, survey, instead))
            return true;
    const Choice *like = find_like_shown(survey, false);
    if (like)
        *instead = *like;
    return like;
}

static const char *name_rules(const Survey *survey, int rules, char words[WORDS_SIZE])
{
    if (rules == survey->newest->rules)
        return "current rules";
    snprintf(words, WORDS_SIZE, "earlier rules (v%d)", rules);
    return words;
}

static cJSON *describe(const Choice *choice, cJSON *fields)
{
    json_add_text(fields, "board", board_names[choice->board]);
    json_add_int(fields, "rules", choice->rules);
    if (choice->day[0])
        json_add_text(fields, "day", choice->day);
    return fields;
}

static bool is_offered(const Survey *survey, const Choice *choice)
{
    return choice->has_runs || choice == survey->choices || is_shown(survey, choice);
}

/* What sets it apart in its group, which is nothing if the group's title says it all. */
static void add_title(const Survey *survey, const Choice *choice, int offered, cJSON *fields)
{
    char rules[WORDS_SIZE];
    bool is_earlier = choice->rules < survey->newest->rules;
    bool names_board = choice->group->count > 1;
    Buffer title = {0};
    if (names_board)
        buffer_printf(&title, "%s%s", board_names[choice->board], is_earlier ? ", " : "");
    if (is_earlier || (!names_board && offered > 1))
        buffer_add_text(&title, name_rules(survey, choice->rules, rules));
    json_add_text(fields, "title", title.size ? buffer_text(&title) : NULL);
    buffer_free(&title);
}

static void add_group(const Survey *survey, const Group *group, cJSON *list)
{
    const Choice *end = survey->choices + survey->count;
    int offered = 0;
    for (const Choice *each = survey->choices; each < end; each++)
        offered += each->group == group && is_offered(survey, each);
    if (!offered)
        return;
    cJSON *fields = json_append_object(list);
    json_add_text(fields, "title", group->title);
    cJSON *boards = cJSON_AddArrayToObject(fields, "boards");
    for (const Choice *each = survey->choices; each < end; each++) {
        if (each->group != group || !is_offered(survey, each))
            continue;
        const Choice *listed = !each->has_runs && is_shown(survey, each) ? &survey->shown : each;
        cJSON *board = describe(listed, json_append_object(boards));
        add_title(survey, listed, offered, board);
        cJSON_AddBoolToObject(board, "has_runs", listed->has_runs);
    }
}

static void add_days(Database *database, const Survey *survey, cJSON *shown)
{
    BoardKey key = key_of(survey, &survey->shown);
    char day[DAY_SIZE];
    if (boards_day_before(database, &key, day))
        json_add_text(shown, "day_before", day);
    if (boards_day_after(database, &key, day) && strcmp(day, survey->today) <= 0)
        json_add_text(shown, "day_after", day);
}

static void explain_emptiness(Database *database, const Survey *survey, cJSON *shown)
{
    Choice instead;
    if (!find_instead(database, survey, &instead)) {
        json_add_text(shown, "note", "No runs here yet.");
        return;
    }
    char rules[WORDS_SIZE];
    bool same_day = strcmp(instead.day, survey->shown.day) == 0;
    json_add_text(shown, "note",
                  !same_day ? "No runs on this day."
                  : survey->shown.rules < survey->newest->rules
                      ? "No runs under these rules."
                      : "No runs under the current rules yet. The earlier scores are all kept.");
    json_add_text(describe(&instead, cJSON_AddObjectToObject(shown, "instead")), "title",
                  same_day ? name_rules(survey, instead.rules, rules) : instead.day);
}

static void add_shown(Database *database, const Survey *survey)
{
    const Choice *choice = &survey->shown;
    cJSON *shown = describe(choice, cJSON_AddObjectToObject(survey->reply, "shown"));
    char about[WORDS_SIZE];
    snprintf(about, sizeof about, "%s%s", abouts[choice->board],
             choice->rules < survey->newest->rules ? "; the rules have changed since" : "");
    json_add_text(shown, "about", about);
    if (choice->day[0])
        add_days(database, survey, shown);
    BoardKey key = key_of(survey, choice);
    cJSON *runs = cJSON_AddArrayToObject(survey->reply, "runs");
    run_lists_board(database, &key, true, &survey->job.payer.user, runs);
    if (!runs->child)
        explain_emptiness(database, survey, shown);
}

static void take_survey(Job *job, Database *database)
{
    Survey *survey = (Survey *)job;
    Choice own = {0};
    own.board = boards_locate(database, survey->newest->id, survey->run, &own.rules, own.day);
    if (own.board != NO_BOARD && own.rules <= survey->newest->rules)
        survey->shown = own;
    find_choices(database, survey);
    if (survey->shown.board != NO_BOARD) {
        survey->shown.has_runs = has_runs(database, survey, &survey->shown);
        if (survey->nearest)
            move_to_nearest(survey);
        add_shown(database, survey);
    }
    cJSON *list = cJSON_AddArrayToObject(survey->reply, "groups");
    for (int i = 0; i < COUNT_OF(groups); i++)
        add_group(survey, &groups[i], list);
}

static void reply_with_survey(Request *request)
{
    cJSON *reply = ((Survey *)request->job)->reply;
    while (reply->child) {
        cJSON *field = cJSON_DetachItemViaPointer(reply, reply->child);
        cJSON_AddItemToObject(request->reply, field->string, field);
    }
}

void handle_boards(Request *request)
{
    const Game *game = room_fields_read_game(request);
    int board = request_word(request, "board", board_names, NO_BOARD);
    const char *day = request_valid_text(request, "day", validate_day);
    const char *today = request_valid_text(request, "today", validate_day);
    const char *run = request_text(request, "run", "");
    bool nearest = request_flag(request, "nearest");
    if (request->refused || !request_await_own_writes(request))
        return;
    Survey *survey = must_alloc(sizeof *survey);
    *survey = (Survey){.job = {.work = take_survey, .release = free_survey},
                       .newest = games_find(game->id),
                       .nearest = nearest,
                       .shown = {.board = board, .rules = game->rules},
                       .reply = cJSON_CreateObject()};
    survey->choices = must_alloc(sizeof(Choice) * COUNT_OF(abouts) * survey->newest->rules);
    snprintf(survey->run, sizeof survey->run, "%s", run);
    daily_today(request->hub, survey->today);
    if (today)
        snprintf(survey->today, DAY_SIZE, "%s", today);
    if (board == BOARD_DAILY)
        snprintf(survey->shown.day, DAY_SIZE, "%s", day ? day : survey->today);
    request_await(request, &survey->job, reply_with_survey);
    store_read(request->hub->store, &survey->job);
}
