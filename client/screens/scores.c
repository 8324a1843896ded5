/* Stored runs to choose from and watch: a game's leaderboards, and the player's own, a tab each. */
#include "client/screens/scores.h"

#include "client/link/catalog.h"
#include "client/link/runs.h"
#include "client/screens/screens.h"

#include <stdio.h>
#include <string.h>

/* A friend in the east may be up to two days ahead. */
enum { ROWS_A_LEAP = 10, MOST_DAYS_APART = 2 };

const cJSON *scores_selection(const Scores *scores)
{
    return cJSON_GetArrayItem(scores->runs, scores->selected);
}

bool scores_is_latest(const Scores *scores, const cJSON *run)
{
    return strcmp(json_text(run, "run", "?"), scores->latest) == 0;
}

static void load(Scores *scores);
static void ask(Scores *scores);

static void on_runs(void *context, const cJSON *reply)
{
    Scores *scores = context;
    bool first_page = !scores->runs->child;
    scores->asking = false;
    scores->more = runs_take_page(scores->runs, reply) && scores->tab <= OWN_TAB;
    if (!link_reply_ok(reply))
        problem_set(&scores->refusal, "%s", link_reply_message(reply));
    if (scores->tab == OWN_TAB && !scores->runs->child && !scores->every_game && !scores->chosen) {
        scores->every_game = true;
        load(scores);
    }
    if (scores->tab == ROUNDS_TAB)
        scores->selected = max_int(0, cJSON_GetArraySize(scores->runs) - 1);
    if (scores->tab == ROUNDS_TAB && scores->more)
        ask(scores);
    const cJSON *nearest =
        scores->tab == BRANCHES_TAB
            ? goals_nearest_fork(scores->runs, scores->screen.client->frame.info.tick)
            : NULL;
    int row = 0;
    for (const cJSON *run = scores->runs->child; first_page && run; run = run->next, row++)
        if (scores_is_latest(scores, run) || run == nearest)
            scores->selected = row;
    screen_redraw(&scores->screen);
}

const cJSON *scores_newest_rules(const Scores *scores)
{
    return catalog_find(scores->screen.client->games, "id", json_text(scores->game, "id", ""));
}

const char *scores_day(const Scores *scores, char day[DAY_SIZE])
{
    return scores->days_ago ? runs_local_day(scores->days_ago, day) : NULL;
}

static cJSON *page_request(const Scores *scores)
{
    char day[DAY_SIZE];
    int offset = cJSON_GetArraySize(scores->runs);
    if (scores->tab == ROUNDS_TAB)
        return runs_rounds_request(offset);
    if (scores->tab == BRANCHES_TAB)
        return goals_forks_request(json_text(scores->screen.client->room, "run", ""), offset);
    if (scores->tab == OWN_TAB)
        return runs_page_request(scores->every_game ? NULL : scores->game, offset);
    return runs_board_request(scores->game, board_names[scores->tab], scores_day(scores, day),
                              true);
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
    cJSON_Delete(scores->runs);
    scores->runs = cJSON_CreateArray();
    scores->selected = 0;
    scores->refusal = (Problem){0};
    cJSON_Delete(scores->record);
    scores->record = NULL;
    scores->every_game |= !scores->game;
    ask(scores);
    if (scores->tab == OWN_TAB && !scores->every_game)
        client_state_request(scores->screen.client, goals_progress_request(scores->game), on_record,
                             scores);
}

static void release(Screen *screen)
{
    cJSON_Delete(((Scores *)screen)->runs);
    cJSON_Delete(((Scores *)screen)->record);
}

void scores_click_tab(Screen *screen, int tab)
{
    ((Scores *)screen)->tab = tab;
    load((Scores *)screen);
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
    int tabs = 1;
    while (board_names[tabs - 1])
        tabs++;
    scores->tab = wrap_int(scores->tab - OWN_TAB + by, tabs) + OWN_TAB;
    load(scores);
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

static void last_tab(Screen *screen)
{
    switch_tab(screen, -1);
}

static void next_tab(Screen *screen)
{
    switch_tab(screen, 1);
}

static bool on_board(const Screen *screen)
{
    const Scores *scores = (const Scores *)screen;
    return scores->tab > OWN_TAB && scores->game;
}

static bool has_tabs(const Screen *screen)
{
    return ((const Scores *)screen)->tab >= OWN_TAB;
}

static bool on_own_game(const Screen *screen)
{
    return ((const Scores *)screen)->tab == OWN_TAB && !((const Scores *)screen)->every_game;
}

static void show_every_game(Screen *screen)
{
    ((Scores *)screen)->every_game = true;
    load((Scores *)screen);
}

static void next_game(Screen *screen)
{
    Scores *scores = (Scores *)screen;
    const cJSON *newest = scores_newest_rules(scores);
    if (scores->tab != OWN_TAB || !scores->every_game)
        scores->game = newest && newest->next ? newest->next : screen->client->games->child;
    scores->every_game = false;
    scores->chosen = true;
    load(scores);
}

static bool has_versions(const Screen *screen)
{
    return on_board(screen) && catalog_rules(scores_newest_rules((const Scores *)screen)) > 1;
}

static void earlier_rules(Screen *screen)
{
    Scores *scores = (Scores *)screen;
    const cJSON *earlier = catalog_earlier(screen->client->games, scores->game);
    scores->game = earlier ? earlier : scores_newest_rules(scores);
    load(scores);
}

static bool on_daily(const Screen *screen)
{
    return ((const Scores *)screen)->tab == BOARD_DAILY;
}

static void turn_day(Screen *screen, int back)
{
    Scores *scores = (Scores *)screen;
    scores->days_ago = max_int(min_int(0, scores->days_ago), scores->days_ago + back);
    load(scores);
}

static void day_before(Screen *screen)
{
    turn_day(screen, 1);
}

static void day_after(Screen *screen)
{
    turn_day(screen, -1);
}

static bool on_run(const Screen *screen)
{
    return scores_selection((const Scores *)screen);
}

static const char *selected_id(const Screen *screen)
{
    return json_text(scores_selection((const Scores *)screen), "run", "");
}

/* A branch opens where it leaves its parent. */
static void watch(Screen *screen)
{
    cJSON *request = client_state_run_request("open", selected_id(screen));
    int tab = ((Scores *)screen)->tab;
    if (tab == BRANCHES_TAB)
        json_add_int(request, "tick", runs_parent_tick(scores_selection((Scores *)screen)));
    (tab == ROUNDS_TAB ? room_visit : room_enter)(screen, request);
}

static bool can_race(const Screen *screen)
{
    return on_run(screen) && ((const Scores *)screen)->tab != ROUNDS_TAB;
}

static void race(Screen *screen)
{
    room_enter(screen, client_state_race_request(selected_id(screen)));
}

static bool on_unfinished(const Screen *screen)
{
    return json_true(scores_selection((const Scores *)screen), "unfinished");
}

static void go_on(Screen *screen)
{
    room_enter(screen, client_state_run_request("continue", selected_id(screen)));
}

static const Binding bindings[] = {
    {{INPUT_UP}, move_up, NULL, NULL, NULL, NULL},
    {{INPUT_DOWN}, move_down, NULL, NULL, NULL, NULL},
    {{INPUT_PAGE_UP}, leap_up, NULL, NULL, NULL, NULL},
    {{INPUT_PAGE_DOWN}, leap_down, NULL, NULL, NULL, NULL},
    {{INPUT_ENTER}, go_on, on_unfinished, "enter", "continue", NULL},
    {{INPUT_ENTER, 'w'}, watch, on_run, "enter", "watch", NULL},
    {{'r'}, race, can_race, "r", "race", NULL},
    {{INPUT_LEFT, INPUT_BACK_TAB}, last_tab, has_tabs, "←→", "board", NULL},
    {{INPUT_RIGHT, INPUT_TAB}, next_tab, has_tabs, NULL, NULL, NULL},
    {{'[', ',', '-'}, day_before, on_daily, "[ ]", "day", NULL},
    {{']', '.', '+'}, day_after, on_daily, NULL, NULL, NULL},
    {{'g'}, next_game, has_tabs, "g", "next game", NULL},
    {{INPUT_ESCAPE, 'q'}, screen_close, NULL, "esc", "back", NULL},
    {{'a'}, show_every_game, on_own_game, "a", "all", NULL},
    {{'v'}, earlier_rules, has_versions, "v", "rules", NULL},
    {.run = NULL},
};

/* The tab that has, or will have, the room's run. */
static int tab_of_room(const ClientState *client)
{
    int board = client->frame.info.board;
    return board != NO_BOARD ? board : client->role == ROLE_PLAY ? OWN_TAB : BOARD_SOLO;
}

/* A daily run counts for its room's day, even if midnight has passed. */
static int days_since_room(const cJSON *room)
{
    char day[DAY_SIZE];
    for (int days = -MOST_DAYS_APART; days <= MOST_DAYS_APART; days++)
        if (strcmp(runs_local_day(days, day), json_text(room, "day", "")) == 0)
            return days;
    return 0;
}

static void show_room(Scores *scores)
{
    const ClientState *client = scores->screen.client;
    scores->game = client_state_game(client);
    scores->tab = tab_of_room(client);
    scores->days_ago = days_since_room(client->room);
    snprintf(scores->latest, sizeof scores->latest, "%s", json_text(client->saved, "run", ""));
    load(scores);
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
                                       .draw = scores_view_draw,
                                       .event = take_event,
                                       .release = release};

void scores_open(App *app, const cJSON *game, const char *board)
{
    Scores *scores = screen_open(app, &scores_type);
    scores->game = game;
    scores->tab = protocol_find_word(board_names, board);
    load(scores);
}

void scores_open_for_room(App *app)
{
    show_room(screen_open(app, &scores_type));
}

void scores_open_branches(App *app)
{
    Scores *scores = screen_open(app, &scores_type);
    scores->game = client_state_game(app->client);
    scores->tab = BRANCHES_TAB;
    load(scores);
}

void scores_open_rounds(App *app)
{
    Scores *scores = screen_open(app, &scores_type);
    scores->tab = ROUNDS_TAB;
    load(scores);
}
