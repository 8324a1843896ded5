/* The first screen: the games to start, the rooms to enter, and a preview of the chosen one. */
#include "client/screens/lobby.h"

#include "client/link/catalog.h"
#include "client/link/room_request.h"
#include "client/link/runs.h"
#include "client/screens/screens.h"
#include "client/screens/theme.h"

#include <stdio.h>
#include <string.h>

enum { REFRESH_MS = 1000, RESTING_REFRESH_MS = 5000 };

const cJSON *lobby_entries(const Lobby *lobby, List list)
{
    return list == LIST_GAMES   ? lobby->screen.client->games
           : list == LIST_ROOMS ? lobby->rooms
                                : lobby->unfinished;
}

static const cJSON *selection(const Lobby *lobby, List list)
{
    return cJSON_GetArrayItem(lobby_entries(lobby, list), lobby->selected[list]);
}

const cJSON *lobby_game(const Lobby *lobby)
{
    const cJSON *room = lobby->list == LIST_GAMES ? NULL : selection(lobby, lobby->list);
    return room ? catalog_find(lobby->screen.client->games, "id", json_text(room, "game", ""))
                : selection(lobby, LIST_GAMES);
}

/* A game is best shown by its demo, which never waits for anyone. */
const cJSON *lobby_room(const Lobby *lobby)
{
    if (lobby->list == LIST_ROOMS)
        return selection(lobby, LIST_ROOMS);
    const char *game = json_text(lobby_game(lobby), "id", "");
    const cJSON *room;
    cJSON_ArrayForEach (room, lobby->rooms)
        if (catalog_is_demo(room) && strcmp(json_text(room, "game", ""), game) == 0)
            return room;
    return catalog_find(lobby->rooms, "game", game);
}

static void preview(Lobby *lobby, const char *room)
{
    if (strncmp(room, lobby->previewed, sizeof lobby->previewed - 1) == 0)
        return;
    snprintf(lobby->previewed, sizeof lobby->previewed, "%s", room);
    client_state_preview(lobby->screen.client, room[0] ? room : NULL);
}

/* Frames cost both ends work, so they flow only while someone may be looking. */
static void tend_preview(Screen *screen)
{
    Lobby *lobby = (Lobby *)screen;
    bool wanted = lobby->has_window && !app_is_unattended(screen->app);
    if (screen->client->reconnect.state != RECONNECT_UP)
        lobby->previewed[0] = '\0';
    else if (!screen->waiting)
        preview(lobby, wanted ? json_text(lobby_room(lobby), "room", "") : "");
}

/* For another screen, which may enter a room, or stay open for hours. */
static App *step_aside(Screen *screen)
{
    preview((Lobby *)screen, "");
    return screen->app;
}

static void enter(Screen *screen, cJSON *request)
{
    ((Lobby *)screen)->has_moved = false;
    step_aside(screen);
    room_enter(screen, request);
}

static void take_event(Screen *screen, const char *type, const cJSON *event)
{
    (void)event;
    if (strcmp(type, "left") == 0)
        ((Lobby *)screen)->previewed[0] = '\0';
}

/* The selection stays with its room as the order changes. */
static void on_rooms(void *context, const cJSON *reply)
{
    Lobby *lobby = context;
    lobby->asking = false;
    screen_wake_in(&lobby->screen,
                   app_is_unattended(lobby->screen.app) ? RESTING_REFRESH_MS : REFRESH_MS);
    if (!link_reply_ok(reply))
        return;
    cJSON *rooms = catalog_copy_list(reply, "rooms");
    const char *name = json_text(selection(lobby, LIST_ROOMS), "room", "");
    int count = 0;
    int *selected = &lobby->selected[LIST_ROOMS];
    const cJSON *room;
    cJSON_ArrayForEach (room, rooms) {
        if (lobby->list == LIST_ROOMS && strcmp(json_text(room, "room", ""), name) == 0)
            *selected = count;
        count++;
    }
    *selected = clamp_int(*selected, 0, count - 1);
    cJSON_Delete(lobby->rooms);
    lobby->rooms = rooms;
    lobby->total = json_int(reply, "total", count);
    screen_redraw(&lobby->screen);
}

static void refresh(Screen *screen)
{
    Lobby *lobby = (Lobby *)screen;
    if (lobby->asking || !screen_on_top(screen))
        return;
    lobby->asking = true;
    client_state_request(screen->client, protocol_message("rooms"), on_rooms, lobby);
}

/* It is chosen for the user, unless they were quicker. */
static void on_unfinished(void *context, const cJSON *reply)
{
    Lobby *lobby = context;
    const cJSON *game = runs_unfinished(reply);
    cJSON_Delete(lobby->unfinished);
    lobby->unfinished = cJSON_CreateArray();
    if (game)
        cJSON_AddItemToArray(lobby->unfinished, cJSON_Duplicate(game, true));
    if (game && !lobby->has_moved)
        lobby->list = LIST_UNFINISHED;
    else if (!game && lobby->list == LIST_UNFINISHED)
        lobby->list = LIST_GAMES;
    screen_redraw(&lobby->screen);
}

static void look_for_unfinished(Screen *screen)
{
    client_state_request(screen->client, protocol_message("unfinished"), on_unfinished, screen);
}

static void on_revealed(Screen *screen)
{
    look_for_unfinished(screen);
    refresh(screen);
}

static void release(Screen *screen)
{
    cJSON_Delete(((Lobby *)screen)->unfinished);
    cJSON_Delete(((Lobby *)screen)->rooms);
}

static void draw(Screen *screen, Area whole)
{
    lobby_view_draw((Lobby *)screen, whole);
}

static bool in_games(const Screen *screen)
{
    return ((const Lobby *)screen)->list == LIST_GAMES;
}

static bool on_game(const Screen *screen)
{
    return in_games(screen) && selection((const Lobby *)screen, LIST_GAMES);
}

static bool on_room(const Screen *screen)
{
    return ((const Lobby *)screen)->list == LIST_ROOMS &&
           selection((const Lobby *)screen, LIST_ROOMS);
}

static bool on_unfinished_game(const Screen *screen)
{
    return ((const Lobby *)screen)->list == LIST_UNFINISHED;
}

static bool on_stored_game(const Screen *screen)
{
    return on_unfinished_game(screen) &&
           json_text(selection((const Lobby *)screen, LIST_UNFINISHED), "run", NULL);
}

static bool on_own_room(const Screen *screen)
{
    return on_room(screen) &&
           json_true(selection((const Lobby *)screen, LIST_ROOMS), "waits_for_you");
}

static bool on_cup(const Screen *screen)
{
    return on_room(screen) && catalog_cup(selection((const Lobby *)screen, LIST_ROOMS));
}

static bool on_open_room(const Screen *screen)
{
    return on_room(screen) &&
           (on_own_room(screen) ||
            json_true(selection((const Lobby *)screen, LIST_ROOMS), "takes_players"));
}

/* Past one list's end lies the next. */
static void move(Lobby *lobby, int rows)
{
    int row = lobby->selected[lobby->list] + rows;
    int count = 0;
    for (List list = 0; list < LIST_COUNT; list++) {
        row += list == lobby->list ? count : 0;
        count += cJSON_GetArraySize(lobby_entries(lobby, list));
    }
    row = wrap_int(row, max_int(1, count));
    for (List list = 0; list < LIST_COUNT && row >= 0; list++) {
        int size = cJSON_GetArraySize(lobby_entries(lobby, list));
        if (row < size) {
            lobby->list = list;
            lobby->selected[list] = row;
        }
        row -= size;
    }
    lobby->has_moved = true;
}

static void click(Lobby *lobby, List list, int row)
{
    bool again = lobby->list == list && lobby->selected[list] == row;
    lobby->list = list;
    lobby->selected[list] = row;
    lobby->has_moved = true;
    if (again)
        screen_press(&lobby->screen, INPUT_ENTER);
}

void lobby_click_unfinished(Screen *screen, int row)
{
    click((Lobby *)screen, LIST_UNFINISHED, row);
}

void lobby_click_game(Screen *screen, int row)
{
    click((Lobby *)screen, LIST_GAMES, row);
}

void lobby_click_room(Screen *screen, int row)
{
    click((Lobby *)screen, LIST_ROOMS, row);
}

static void move_up(Screen *screen)
{
    move((Lobby *)screen, -1);
}

static void move_down(Screen *screen)
{
    move((Lobby *)screen, 1);
}

static void switch_list(Screen *screen)
{
    ((Lobby *)screen)->list = in_games(screen) ? LIST_ROOMS : LIST_GAMES;
    ((Lobby *)screen)->has_moved = true;
}

static void go_on(Screen *screen)
{
    enter(screen, room_request_continue(selection((Lobby *)screen, LIST_UNFINISHED)));
}

static void put_away(Screen *screen)
{
    const cJSON *game = selection((Lobby *)screen, LIST_UNFINISHED);
    screen_request(screen, room_request_run("dismiss", json_text(game, "run", "")));
    look_for_unfinished(screen);
    app_toast(screen->app, theme_good, "it still waits among your runs");
}

static void play(Screen *screen)
{
    enter(screen, room_request_game("create", lobby_game((Lobby *)screen)));
}

static void play_daily(Screen *screen)
{
    cJSON *request = room_request_game("create", selection((Lobby *)screen, LIST_GAMES));
    runs_ask_for_daily(request);
    enter(screen, request);
}

static void host_cup(Screen *screen)
{
    enter(screen, room_request_cup("create"));
}

static void set_up(Screen *screen)
{
    setup_open(step_aside(screen), selection((Lobby *)screen, LIST_GAMES));
}

static void enter_as(Screen *screen, Role role)
{
    const cJSON *room = selection((Lobby *)screen, LIST_ROOMS);
    enter(screen, room_request_return(room, role));
}

static void watch(Screen *screen)
{
    enter_as(screen, ROLE_WATCH);
}

static void join(Screen *screen)
{
    enter_as(screen, ROLE_PLAY);
}

static void show_scores(Screen *screen)
{
    scores_open(step_aside(screen), lobby_game((Lobby *)screen), board_names[BOARD_SOLO]);
}

static void show_runs(Screen *screen)
{
    scores_open(step_aside(screen), lobby_game((Lobby *)screen), NULL);
}

static void show_help(Screen *screen)
{
    step_aside(screen);
    help_open(screen, lobby_game((Lobby *)screen));
}

static const Binding bindings[] = {
    {{INPUT_UP}, move_up, NULL, NULL, NULL, NULL},
    {{INPUT_DOWN}, move_down, NULL, NULL, NULL, NULL},
    {{INPUT_ENTER, ' '}, go_on, on_unfinished_game, "enter", "continue", NULL},
    {{'n'}, play, on_unfinished_game, "n", "new game", NULL},
    {{INPUT_DELETE, INPUT_BACKSPACE, 'x'}, put_away, on_stored_game, "x", "put away", NULL},
    {{INPUT_ENTER, ' '}, play, on_game, "enter", "play", "play the game"},
    {{'o'}, set_up, on_game, "o", "options", "choose its options first"},
    {{'d'}, play_daily, on_game, "d", "daily", "today's challenge"},
    {{INPUT_ENTER}, join, on_own_room, "enter", "back to your place", NULL},
    {{INPUT_ENTER, 'j'}, join, on_cup, "enter", "play in the cup", NULL},
    {{'w'}, watch, on_cup, "w", "watch", NULL},
    {{INPUT_ENTER, 'w'}, watch, on_room, "enter", "watch", "watch the room"},
    {{'j'}, join, on_open_room, "j", "join", "join the room's controls"},
    {{'c'}, host_cup, NULL, "c", "cup", "a cup: all play at once"},
    {{'s'}, show_scores, NULL, "s", "scores", "the leaderboards"},
    {{'r'}, show_runs, NULL, "r", NULL, "your own runs"},
    {{INPUT_TAB, INPUT_LEFT, INPUT_RIGHT}, switch_list, in_games, "tab", "rooms", "games or rooms"},
    {{INPUT_TAB, INPUT_LEFT, INPUT_RIGHT}, switch_list, NULL, "tab", "games", NULL},
    {{'?'}, show_help, NULL, "?", "help", NULL},
    {{'q', INPUT_ESCAPE}, screen_close, NULL, "q", "quit", "quit"},
    {.run = NULL},
};

void lobby_open(App *app)
{
    static const ScreenType type = {.size = sizeof(Lobby),
                                    .bindings = bindings,
                                    .draw = draw,
                                    .drawn = tend_preview,
                                    .event = take_event,
                                    .wake = refresh,
                                    .revealed = on_revealed,
                                    .release = release};
    Lobby *lobby = screen_open(app, &type);
    lobby->list = LIST_GAMES;
    on_revealed(&lobby->screen);
}
