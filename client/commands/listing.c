#include "client/commands/listing.h"

#include "client/commands/user_request.h"
#include "client/link/catalog.h"
#include "client/link/room_request.h"
#include "client/link/runs.h"
#include "common/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COLUMNS = 8, COLUMN_GAP = 2, MOST_STANDINGS = 100 * PAGE_ROWS };

/* A column shows an entry's `field`, or else what `add` makes of the entry. */
typedef struct {
    const char *heading, *field;
    void (*add)(Buffer *out, const cJSON *entry);
} Column;

static void add_options(Buffer *out, const cJSON *game)
{
    const cJSON *options = catalog_list(game, "options");
    const cJSON *option;
    cJSON_ArrayForEach (option, options) {
        buffer_printf(out, "%s%s=", out->size ? " " : "", json_text(option, "name", "?"));
        catalog_add_value(out, json_get(option, "default"));
    }
}

static void add_marks(Buffer *out, const cJSON *run)
{
    runs_add_marks(out, run);
    if (runs_is_unfinished(run))
        buffer_add_text(out, out->size ? ",unfinished" : "unfinished");
}

static void add_result(Buffer *out, const cJSON *standing)
{
    buffer_add_text(out, json_text(standing, "result", "-"));
}

static void add_run(Buffer *out, const cJSON *standing)
{
    buffer_add_text(out, json_text(standing, "run", "-"));
}

static const Column room_columns[MAX_COLUMNS] = {
    {"ROOM", "room", NULL},
    {"GAME", "game", NULL},
    {"PLAYERS", NULL, catalog_add_players},
    {"WATCHERS", "watchers", NULL},
    {"CONTROL", "control", NULL},
    {"STATUS", NULL, catalog_add_status},
    {"SCORE", NULL, catalog_add_scores},
};

static const Column game_columns[MAX_COLUMNS] = {
    {"GAME", "id", NULL},
    {"TITLE", "title", NULL},
    {"SEATS", "seats", NULL},
    {"OPTIONS", NULL, add_options},
};

static const Column score_columns[MAX_COLUMNS] = {
    {"RANK", "rank", NULL},
    {"PLAYERS", NULL, catalog_add_names},
    {"SCORE", NULL, catalog_add_scores},
    {"LENGTH", NULL, runs_add_length},
    {"WHEN", NULL, runs_add_time},
    {"RUN", "run", NULL},
};

static const Column run_columns[MAX_COLUMNS] = {
    {"RUN", "run", NULL},
    {"GAME", "game", NULL},
    {"SCORE", NULL, catalog_add_scores},
    {"LENGTH", NULL, runs_add_length},
    {"WHEN", NULL, runs_add_time},
    {"MARKS", NULL, add_marks},
};

static const Column standing_columns[MAX_COLUMNS] = {
    {"PLACE", "place", NULL},     {"NAME", "name", NULL}, {"POINTS", "points", NULL},
    {"RESULT", NULL, add_result}, {"RUN", NULL, add_run},
};

/* Adds a cell, or the heading for a NULL entry, and returns its width. */
static int add_cell(Buffer *out, const Column *column, const cJSON *entry)
{
    Buffer text = {0};
    if (!entry)
        buffer_add_text(&text, column->heading);
    else if (column->add)
        column->add(&text, entry);
    else
        catalog_add_value(&text, json_get(entry, column->field));
    size_t start = out->size;
    utf8_add_escaped(out, buffer_text(&text));
    buffer_free(&text);
    return utf8_columns(buffer_text(out) + start);
}

/* Widens `widths` to fit the row, and prints it if `shown`. */
static void lay_row(const Column columns[], int widths[], const cJSON *entry, bool shown)
{
    Buffer row = {0};
    int padding = 0;
    for (int i = 0; i < MAX_COLUMNS && columns[i].heading; i++) {
        buffer_printf(&row, "%*s", padding, "");
        int width = add_cell(&row, &columns[i], entry);
        widths[i] = max_int(widths[i], width);
        padding = widths[i] - width + COLUMN_GAP;
    }
    if (shown)
        puts(buffer_text(&row));
    buffer_free(&row);
}

static void print_table(const Column columns[], const cJSON *list)
{
    int widths[MAX_COLUMNS] = {0};
    for (int pass = 0; pass < 2; pass++) {
        lay_row(columns, widths, NULL, pass == 1);
        const cJSON *entry;
        cJSON_ArrayForEach (entry, list)
            lay_row(columns, widths, entry, pass == 1);
    }
}

/* cJSON leaves DEL and the C1 controls raw. Our escapes for them are JSON's too. */
static void print_json(const cJSON *list)
{
    Buffer raw = {0};
    Buffer safe = {0};
    json_print(&raw, list);
    utf8_add_escaped(&safe, buffer_text(&raw));
    puts(buffer_text(&safe));
    buffer_free(&raw);
    buffer_free(&safe);
}

static void print_list(const Arguments *arguments, const Column columns[], const cJSON *list,
                       const char *if_empty)
{
    if (arguments->json)
        print_json(list);
    else if (cJSON_GetArraySize(list) == 0)
        puts(if_empty);
    else
        print_table(columns, list);
}

int listing_rooms(ClientState *client, const Arguments *arguments, Problem *problem)
{
    cJSON *reply = client_state_ask(client, protocol_message("rooms"), problem);
    if (!reply)
        return EXIT_FAILURE;
    cJSON *rooms = catalog_copy_list(reply, "rooms");
    int count = cJSON_GetArraySize(rooms);
    int total = json_int(reply, "total", count);
    print_list(arguments, room_columns, rooms, "No rooms yet. Start one with 'arcade play GAME'.");
    if (!arguments->json && total > count)
        printf("and %d more\n", total - count);
    cJSON_Delete(rooms);
    cJSON_Delete(reply);
    return EXIT_SUCCESS;
}

/* The table has the rules that `play` takes. The JSON is what any program would be told. */
int listing_games(ClientState *client, const Arguments *arguments, Problem *problem)
{
    if (!arguments->json) {
        print_list(arguments, game_columns, client->games, "This server has no games.");
        return EXIT_SUCCESS;
    }
    cJSON *reply = client_state_ask(client, protocol_message("games"), problem);
    if (!reply)
        return EXIT_FAILURE;
    cJSON *games = catalog_copy_list(reply, "games");
    print_json(games);
    cJSON_Delete(games);
    cJSON_Delete(reply);
    return EXIT_SUCCESS;
}

static void print_board(cJSON *runs)
{
    int rank = 0;
    for (cJSON *run = runs->child; run; run = run->next)
        cJSON_AddNumberToObject(run, "rank", ++rank);
    print_table(score_columns, runs);
}

/* Each version of the rules has a board. They need headings unless only `first` has runs. */
static void print_boards(const cJSON *first, cJSON *runs)
{
    int newest = catalog_rules(first);
    if (catalog_rules(runs->child->prev) == newest) {
        print_board(runs);
        return;
    }
    if (catalog_rules(runs->child) != newest)
        puts("No runs under the current rules yet.\n");
    while (runs->child) {
        int rules = catalog_rules(runs->child);
        cJSON *board = cJSON_CreateArray();
        while (runs->child && catalog_rules(runs->child) == rules)
            cJSON_AddItemToArray(board, cJSON_DetachItemFromArray(runs, 0));
        if (rules == newest)
            puts("Current rules");
        else
            printf("Earlier rules (v%d)\n", rules);
        print_board(board);
        printf("%s", runs->child ? "\n" : "");
        cJSON_Delete(board);
    }
}

/* Adds the command that prints that board, unless it is there already. */
static void add_command(Buffer *out, const cJSON *game, const cJSON *board)
{
    const char *day = json_text(board, "day", NULL);
    Buffer raw = {0};
    Buffer line = {0};
    buffer_printf(&raw, "  arcade scores %s --%s %s", json_text(game, "id", "?"),
                  day ? "day" : "board", day ? day : json_text(board, "board", "?"));
    utf8_add_escaped(&line, buffer_text(&raw));
    buffer_add_text(&line, "\n");
    if (!strstr(buffer_text(out), buffer_text(&line)))
        buffer_add_text(out, buffer_text(&line));
    buffer_free(&raw);
    buffer_free(&line);
}

static int print_other_boards(ClientState *client, const cJSON *game, Problem *problem)
{
    cJSON *reply = client_state_ask(client, runs_boards_request(game, NULL), problem);
    if (!reply)
        return EXIT_FAILURE;
    Buffer commands = {0};
    for (const cJSON *group = json_first(json_get(reply, "groups")); group; group = group->next)
        for (const cJSON *board = json_first(json_get(group, "boards")); board; board = board->next)
            if (json_true(board, "has_runs"))
                add_command(&commands, game, board);
    printf("No runs on this board yet.%s\n%s", commands.size ? " These have some:" : "",
           buffer_text(&commands));
    buffer_free(&commands);
    cJSON_Delete(reply);
    return EXIT_SUCCESS;
}

int listing_scores(ClientState *client, const Arguments *arguments, Problem *problem)
{
    const cJSON *first =
        catalog_choose_game(client->games, arguments->operand, arguments->rules, problem);
    if (!first)
        return EXIT_USAGE;
    const char *board = arguments->day ? board_names[BOARD_DAILY] : arguments->board;
    cJSON *runs = cJSON_CreateArray();
    int status = EXIT_SUCCESS;
    for (const cJSON *game = first; game && status == EXIT_SUCCESS;
         game = arguments->rules ? NULL : catalog_earlier(client->games, game)) {
        cJSON *request = runs_board_request(game, board, arguments->day, !arguments->all);
        cJSON *reply;
        status = user_request_send(client, request, "see 'arcade --help'", &reply, problem);
        runs_take_page(runs, reply);
        cJSON_Delete(reply);
    }
    if (status == EXIT_SUCCESS && arguments->json)
        print_json(runs);
    else if (status == EXIT_SUCCESS && runs->child)
        print_boards(first, runs);
    else if (status == EXIT_SUCCESS)
        status = print_other_boards(client, first, problem);
    cJSON_Delete(runs);
    return status;
}

int listing_runs(ClientState *client, const Arguments *arguments, Problem *problem)
{
    const cJSON *game = NULL;
    if (arguments->operand &&
        !(game = catalog_choose_game(client->games, arguments->operand, 0, problem)))
        return EXIT_USAGE;
    cJSON *runs = cJSON_CreateArray();
    bool answered = true;
    for (bool more = true; more;) {
        cJSON *reply =
            client_state_ask(client, runs_page_request(game, cJSON_GetArraySize(runs)), problem);
        answered = reply;
        more = runs_take_page(runs, reply);
        cJSON_Delete(reply);
    }
    if (answered)
        print_list(arguments, run_columns, runs,
                   "No runs yet. Every game that you finish is kept.");
    cJSON_Delete(runs);
    return answered ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* The featured room if that is a cup, or else the only one that is. */
static bool find_cup(ClientState *client, char name[ROOM_NAME_SIZE], Problem *problem)
{
    cJSON *reply = client_state_ask(client, protocol_message("rooms"), problem);
    if (!reply)
        return false;
    const cJSON *rooms = catalog_list(reply, "rooms");
    const cJSON *featured = catalog_find(rooms, "room", json_text(reply, "featured", ""));
    const cJSON *room;
    int count = 0;
    cJSON_ArrayForEach (room, rooms) {
        if (catalog_cup(room) && (room == featured || !catalog_cup(featured))) {
            snprintf(name, ROOM_NAME_SIZE, "%s", json_text(room, "room", ""));
            count++;
        }
    }
    cJSON_Delete(reply);
    return count == 1 ||
           problem_set(problem, count ? "there are several cups; name one that 'arcade list' shows"
                                      : "no cup is listed; start one with 'arcade cup'");
}

/* Moves a reply's rows to `rows`. Returns whether there are more to ask for. */
static bool take_standings(cJSON *rows, cJSON *reply)
{
    cJSON *page = json_get(reply, "standings");
    bool has_any = json_first(page);
    while (json_first(page))
        cJSON_AddItemToArray(rows, cJSON_DetachItemFromArray(page, 0));
    return has_any &&
           cJSON_GetArraySize(rows) < min_int(json_int(reply, "total", 0), MOST_STANDINGS);
}

int listing_standings(ClientState *client, const Arguments *arguments, Problem *problem)
{
    char found[ROOM_NAME_SIZE];
    if (!arguments->operand && !find_cup(client, found, problem))
        return EXIT_FAILURE;
    const char *room = arguments->operand ? arguments->operand : found;
    cJSON *rows = cJSON_CreateArray();
    int status = EXIT_SUCCESS;
    for (bool more = true; more;) {
        cJSON *request = room_request_standings(room, cJSON_GetArraySize(rows));
        cJSON *reply;
        status =
            user_request_send(client, request, "'arcade list' shows the rooms", &reply, problem);
        more = take_standings(rows, reply);
        cJSON_Delete(reply);
    }
    if (status == EXIT_SUCCESS)
        print_list(arguments, standing_columns, rows, "Nobody has entered yet.");
    cJSON_Delete(rows);
    return status;
}
