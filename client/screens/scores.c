/* Stored runs to choose from and watch: a game's leaderboards and the player's own runs, a tab
 * each; or a replay's branches; or the room's past rounds. */
#include "client/screens/scores.h"

#include "client/link/catalog.h"
#include "client/link/room_request.h"
#include "client/link/runs.h"
#include "client/screens/screens.h"

#include <stdio.h>
#include <string.h>

enum { ROWS_A_LEAP = 10, REFRESH_MS = 5000, RETRY_MS = 1000, DOUBLE_TAB_MS = 400 };

const cJSON *scores_selection(const Scores *scores)
{
    return cJSON_GetArrayItem(scores->runs, scores->selected);
}

bool scores_is_latest(const Scores *scores, const cJSON *run)
{
    return strcmp(json_text(run, "run", "?"), scores->latest) == 0;
}

const cJSON *scores_shown(const Scores *scores)
{
    return scores->answered ? json_get(scores->boards, "shown") : NULL;
}

static const cJSON *groups_of(const Scores *scores)
{
    return catalog_list(scores->boards, "groups");
}

static bool is_wanted(const Scores *scores, const cJSON *board)
{
    return strcmp(json_text(board, "board", "?"), json_text(scores->wanted, "board", "")) == 0 &&
           catalog_rules(board) == catalog_rules(scores->wanted);
}

ScoresPlace scores_place(const Scores *scores)
{
    ScoresPlace place = {0};
    const cJSON *group = scores->list == LIST_BOARD ? json_first(groups_of(scores)) : NULL;
    for (; group; group = group->next, place.tab++) {
        place.boards = catalog_list(group, "boards");
        place.board = 0;
        for (const cJSON *board = json_first(place.boards); board;
             board = board->next, place.board++)
            if (is_wanted(scores, board))
                return place;
    }
    return (ScoresPlace){.tab = OWN_TAB};
}

static bool has_tabs(const Screen *screen)
{
    return ((const Scores *)screen)->list <= LIST_OWN;
}

static void replace(cJSON **old, cJSON *new)
{
    cJSON_Delete(*old);
    *old = new;
}

static void select_run(Scores *scores, const char *id)
{
    int row = 0;
    for (const cJSON *run = scores->runs->child; run; run = run->next, row++)
        if (strcmp(json_text(run, "run", "?"), id) == 0)
            scores->selected = row;
}

static const char *selected_id(const Screen *screen)
{
    return json_text(scores_selection((const Scores *)screen), "run", "");
}

static void load(Scores *scores);
static void ask(Scores *scores);

static void on_runs(void *context, const cJSON *reply)
{
    Scores *scores = context;
    bool first_page = !scores->runs->child;
    scores->asking = false;
    scores->more = runs_take_page(scores->runs, reply);
    if (!link_reply_ok(reply)) {
        problem_set(&scores->refusal, "%s", link_reply_message(reply));
    } else if (scores->list == LIST_OWN && !scores->runs->child && !scores->every_game &&
               !scores->chosen) {
        scores->every_game = true;
        load(scores);
    }
    if (scores->list == LIST_ROUNDS)
        scores->selected = max_int(0, cJSON_GetArraySize(scores->runs) - 1);
    if (scores->list == LIST_ROUNDS && scores->more)
        ask(scores);
    const cJSON *nearest =
        scores->list == LIST_BRANCHES
            ? goals_nearest_fork(scores->runs, scores->screen.client->frame.info.tick)
            : NULL;
    if (first_page)
        select_run(scores, json_text(nearest, "run", scores->latest));
    screen_redraw(&scores->screen);
}

/* The selection stays with its run as others come and go. */
static void take_board(Scores *scores, const cJSON *reply)
{
    char selected[NAME_SIZE];
    snprintf(selected, sizeof selected, "%s",
             scores->runs->child ? selected_id(&scores->screen) : scores->sought);
    if (json_get(reply, "shown"))
        replace(&scores->wanted, cJSON_Duplicate(json_get(reply, "shown"), true));
    replace(&scores->runs, catalog_copy_list(reply, "runs"));
    scores->selected = max_int(0, min_int(scores->selected, cJSON_GetArraySize(scores->runs) - 1));
    select_run(scores, selected);
    scores->refusal = (Problem){0};
}

/* It stops at a key that asks the server again. */
static void press_typed(Scores *scores)
{
    while (scores->typed_count > 0 && scores->answered) {
        uint32_t key = scores->typed[0];
        memmove(scores->typed, scores->typed + 1, --scores->typed_count * sizeof key);
        screen_press(&scores->screen, (int)key);
    }
}

static void on_boards(void *context, const cJSON *reply)
{
    Scores *scores = context;
    screen_redraw(&scores->screen);
    screen_wake_in(&scores->screen, link_reply_ok(reply) ? REFRESH_MS : RETRY_MS);
    if (!link_reply_ok(reply)) {
        scores->typed_count = 0;
        if (!scores->answered)
            problem_set(&scores->refusal, "%s", link_reply_message(reply));
        return;
    }
    replace(&scores->boards, cJSON_Duplicate(reply, true));
    scores->answered = true;
    if (scores->list == LIST_BOARD)
        take_board(scores, reply);
    press_typed(scores);
}

static void ask_for_boards(Scores *scores)
{
    uv_timer_stop(&scores->screen.timer);
    client_state_request(
        scores->screen.client,
        runs_boards_request(scores->game, scores->list == LIST_BOARD ? scores->wanted : NULL),
        on_boards, scores);
}

static cJSON *page_request(const Scores *scores)
{
    int offset = cJSON_GetArraySize(scores->runs);
    if (scores->list == LIST_ROUNDS)
        return runs_rounds_request(offset);
    if (scores->list == LIST_BRANCHES)
        return goals_forks_request(json_text(scores->screen.client->room, "run", ""), offset);
    return runs_page_request(scores->every_game ? NULL : scores->game, offset);
}

static void ask(Scores *scores)
{
    scores->asking = true;
    client_state_request(scores->screen.client, page_request(scores), on_runs, scores);
}

static void on_record(void *context, const cJSON *reply)
{
    Scores *scores = context;
    scores->record = cJSON_Duplicate(reply, true);
    screen_redraw(&scores->screen);
}

static void load(Scores *scores)
{
    link_forget(&scores->screen.client->reconnect.link, scores);
    replace(&scores->runs, cJSON_CreateArray());
    replace(&scores->record, NULL);
    scores->selected = 0;
    scores->refusal = (Problem){0};
    scores->answered = scores->asking = scores->more = scores->from_room = false;
    if (scores->list != LIST_BOARD)
        ask(scores);
    if (scores->list == LIST_OWN && !scores->every_game)
        client_state_request(scores->screen.client, goals_progress_request(scores->game), on_record,
                             scores);
    if (has_tabs(&scores->screen))
        ask_for_boards(scores);
}

/* Boards gain and lose runs while they are shown, and a link that dropped comes back. */
static void refresh(Screen *screen)
{
    Scores *scores = (Scores *)screen;
    if (!screen_on_top(screen) || !has_tabs(screen))
        return;
    if (scores->refusal.text[0])
        load(scores);
    else if (scores->answered)
        ask_for_boards(scores);
}

static void release(Screen *screen)
{
    Scores *scores = (Scores *)screen;
    cJSON_Delete(scores->wanted);
    cJSON_Delete(scores->boards);
    cJSON_Delete(scores->runs);
    cJSON_Delete(scores->record);
}

/* Takes over `wanted`. NULL stands for the own runs. */
static void show(Scores *scores, cJSON *wanted)
{
    replace(&scores->wanted, wanted);
    scores->list = wanted ? LIST_BOARD : LIST_OWN;
    load(scores);
}

static void show_game(Scores *scores, const cJSON *game, cJSON *wanted)
{
    const cJSON *games = scores->screen.client->games;
    scores->every_game = !game;
    scores->game = game ? catalog_find(games, "id", json_text(game, "id", "")) : games->child;
    replace(&scores->boards, NULL);
    show(scores, wanted);
}

static cJSON *name_board(const char *board, const char *day)
{
    cJSON *wanted = cJSON_CreateObject();
    json_add_text(wanted, "board", board);
    if (day)
        json_add_text(wanted, "day", day);
    return wanted;
}

void scores_click_tab(Screen *screen, int tab)
{
    Scores *scores = (Scores *)screen;
    const cJSON *group = tab == OWN_TAB ? NULL : cJSON_GetArrayItem(groups_of(scores), tab);
    show(scores, cJSON_Duplicate(json_first(catalog_list(group, "boards")), true));
}

void scores_click_filter(Screen *screen, int board)
{
    Scores *scores = (Scores *)screen;
    show(scores, cJSON_Duplicate(cJSON_GetArrayItem(scores_place(scores).boards, board), true));
}

void scores_click_run(Screen *screen, int row)
{
    Scores *scores = (Scores *)screen;
    if (scores->selected == row)
        screen_press(screen, INPUT_ENTER);
    scores->selected = row;
}

static void move(Screen *screen, int rows)
{
    Scores *scores = (Scores *)screen;
    int last = cJSON_GetArraySize(scores->runs) - 1;
    scores->selected = clamp_int(scores->selected + rows, 0, last);
    if (scores->more && !scores->asking && last - scores->selected < SCORES_MAX_HEIGHT)
        ask(scores);
}

static void switch_tab(Screen *screen, int by)
{
    Scores *scores = (Scores *)screen;
    int tabs = 1 + cJSON_GetArraySize(groups_of(scores));
    scores_click_tab(screen, wrap_int(scores_place(scores).tab - OWN_TAB + by, tabs) + OWN_TAB);
}

static void move_up(Screen *screen)
{
    move(screen, -1);
}

static void move_down(Screen *screen)
{
    move(screen, 1);
}

static void leap_up(Screen *screen)
{
    move(screen, -ROWS_A_LEAP);
}

static void leap_down(Screen *screen)
{
    move(screen, ROWS_A_LEAP);
}

static void previous_tab(Screen *screen)
{
    switch_tab(screen, -1);
}

static void next_tab(Screen *screen)
{
    switch_tab(screen, 1);
}

/* Tab also leads here from a room, and a doubled one stays on the run's board. */
static void tab_onward(Screen *screen)
{
    if (!((Scores *)screen)->from_room || screen->app->key_gap_ms >= DOUBLE_TAB_MS)
        next_tab(screen);
}

static bool may_switch_game(const Screen *screen)
{
    const Scores *scores = (const Scores *)screen;
    return has_tabs(screen) && (scores->answered || scores->typed_count == 0);
}

static bool may_switch_tab(const Screen *screen)
{
    return may_switch_game(screen) && ((const Scores *)screen)->boards;
}

static bool on_own_game(const Screen *screen)
{
    return ((const Scores *)screen)->list == LIST_OWN && !((const Scores *)screen)->every_game;
}

static void show_every_game(Screen *screen)
{
    ((Scores *)screen)->every_game = true;
    load((Scores *)screen);
}

static void next_game(Screen *screen)
{
    Scores *scores = (Scores *)screen;
    const cJSON *game = scores->game;
    if (scores->list != LIST_OWN || !scores->every_game)
        game = game && game->next ? game->next : screen->client->games->child;
    cJSON *wanted = NULL;
    if (scores->list == LIST_BOARD) {
        wanted = name_board(json_text(scores->wanted, "board", board_names[BOARD_SOLO]),
                            json_text(scores->wanted, "day", NULL));
        cJSON_AddTrueToObject(wanted, "nearest");
    }
    scores->chosen = true;
    show_game(scores, game, wanted);
}

static bool has_filter(const Screen *screen)
{
    const Scores *scores = (const Scores *)screen;
    return json_get(scores_shown(scores), "instead") ||
           (scores_shown(scores) && cJSON_GetArraySize(scores_place(scores).boards) > 1);
}

/* From an empty board it goes straight to the one that the server points at. */
static void turn_filter(Screen *screen)
{
    Scores *scores = (Scores *)screen;
    const cJSON *instead = json_get(scores_shown(scores), "instead");
    ScoresPlace place = scores_place(scores);
    if (instead)
        show(scores, cJSON_Duplicate(instead, true));
    else
        scores_click_filter(screen, (place.board + 1) % cJSON_GetArraySize(place.boards));
}

static bool has_other_days(const Screen *screen)
{
    const cJSON *shown = scores_shown((const Scores *)screen);
    return json_get(shown, "day_before") || json_get(shown, "day_after");
}

static void turn_day(Scores *scores, const char *which)
{
    const char *day = json_text(scores_shown(scores), which, NULL);
    if (!day)
        return;
    cJSON *wanted = name_board(board_names[BOARD_DAILY], day);
    json_add_int(wanted, "rules", catalog_rules(scores->wanted));
    show(scores, wanted);
}

static void day_before(Screen *screen)
{
    turn_day((Scores *)screen, "day_before");
}

static void day_after(Screen *screen)
{
    turn_day((Scores *)screen, "day_after");
}

static bool on_run(const Screen *screen)
{
    return scores_selection((const Scores *)screen);
}

/* A branch opens where it leaves its parent. */
static void watch(Screen *screen)
{
    cJSON *request = room_request_run("open", selected_id(screen));
    ScoresList list = ((Scores *)screen)->list;
    if (list == LIST_BRANCHES)
        json_add_int(request, "tick", runs_parent_tick(scores_selection((Scores *)screen)));
    (list == LIST_ROUNDS ? room_visit : room_enter)(screen, request);
}

static bool can_race(const Screen *screen)
{
    return on_run(screen) && ((const Scores *)screen)->list != LIST_ROUNDS;
}

static void race(Screen *screen)
{
    room_enter(screen, room_request_race(selected_id(screen)));
}

static bool on_unfinished(const Screen *screen)
{
    return json_true(scores_selection((const Scores *)screen), "unfinished");
}

static void go_on(Screen *screen)
{
    room_enter(screen, room_request_run("continue", selected_id(screen)));
}

static const Binding bindings[] = {
    {{INPUT_UP}, move_up, NULL, NULL, NULL, NULL},
    {{INPUT_DOWN}, move_down, NULL, NULL, NULL, NULL},
    {{INPUT_PAGE_UP}, leap_up, NULL, NULL, NULL, NULL},
    {{INPUT_PAGE_DOWN}, leap_down, NULL, NULL, NULL, NULL},
    {{INPUT_ENTER}, go_on, on_unfinished, "enter", "continue", NULL},
    {{INPUT_ENTER, 'w'}, watch, on_run, "enter", "watch", NULL},
    {{'r'}, race, can_race, "r", "race", NULL},
    {{INPUT_LEFT, INPUT_BACK_TAB}, previous_tab, may_switch_tab, "←→", "board", NULL},
    {{INPUT_RIGHT}, next_tab, may_switch_tab, NULL, NULL, NULL},
    {{INPUT_TAB}, tab_onward, may_switch_tab, NULL, NULL, NULL},
    {{'v'}, turn_filter, has_filter, "v", "filter", NULL},
    {{'[', ',', '-'}, day_before, has_other_days, "[ ]", "day", NULL},
    {{']', '.', '+'}, day_after, has_other_days, NULL, NULL, NULL},
    {{'g'}, next_game, may_switch_game, "g", "next game", NULL},
    {{INPUT_ESCAPE, 'q'}, screen_close, NULL, "esc", "back", NULL},
    {{'a'}, show_every_game, on_own_game, "a", "all", NULL},
    {.run = NULL},
};

/* Keys that only look around wait for the server's answer. None opens a run that wasn't seen. */
static void type_ahead(Screen *screen, const Input *input)
{
    static const uint32_t keys[] = {INPUT_LEFT, INPUT_RIGHT, 'v', 'g', '[',
                                    ']',        ',',         '.', '-', '+'};
    Scores *scores = (Scores *)screen;
    if (input->kind != INPUT_KEY || scores->answered || !has_tabs(screen))
        return;
    for (int i = 0; i < COUNT_OF(keys); i++)
        if (keys[i] == input_plain_key(input) && scores->typed_count < SCORES_TYPE_AHEAD)
            scores->typed[scores->typed_count++] = keys[i];
}

static bool may_close(const Screen *screen)
{
    (void)screen;
    return true;
}

/* The board that has, or will have, the room's run; or NULL for a player's run that is on none. */
static cJSON *board_of_room(const ClientState *client)
{
    int board = client->frame.info.board;
    if (board == NO_BOARD && client->role == ROLE_PLAY)
        return NULL;
    cJSON *wanted = name_board(board_names[board == NO_BOARD ? BOARD_SOLO : board],
                               json_text(client->room, "day", NULL));
    json_add_int(wanted, "rules", catalog_rules(client->room));
    json_add_text(wanted, "run",
                  json_text(client->saved, "run", json_text(client->room, "run", "")));
    return wanted;
}

/* A board has only each person's best, so that row stands for a lesser run. */
static void show_room(Scores *scores)
{
    const ClientState *client = scores->screen.client;
    snprintf(scores->latest, sizeof scores->latest, "%s", json_text(client->saved, "run", ""));
    snprintf(scores->sought, sizeof scores->sought, "%s",
             json_text(json_get(client->saved, "best"), "run", json_text(client->room, "run", "")));
    show_game(scores, client_state_game(client), board_of_room(client));
    scores->from_room = true;
}

/* The player was quicker than the disk. */
static void take_event(Screen *screen, const char *type, const cJSON *event)
{
    (void)event;
    if (strcmp(type, "saved") == 0 && screen->client->saved && screen_on_top(screen) &&
        !screen->waiting && has_tabs(screen))
        show_room((Scores *)screen);
}

static const ScreenType scores_type = {.size = sizeof(Scores),
                                       .bindings = bindings,
                                       .input = type_ahead,
                                       .draw = scores_view_draw,
                                       .wake = refresh,
                                       .may_close = may_close,
                                       .revealed = refresh,
                                       .event = take_event,
                                       .release = release};

void scores_open(App *app, const cJSON *game, const char *board)
{
    show_game(screen_open(app, &scores_type), game, board ? name_board(board, NULL) : NULL);
}

void scores_open_for_room(App *app)
{
    show_room(screen_open(app, &scores_type));
}

void scores_open_branches(App *app)
{
    Scores *scores = screen_open(app, &scores_type);
    scores->game = client_state_game(app->client);
    scores->list = LIST_BRANCHES;
    load(scores);
}

void scores_open_rounds(App *app)
{
    Scores *scores = screen_open(app, &scores_type);
    scores->list = LIST_ROUNDS;
    load(scores);
}
