/* The first screen: the games to start on the left, and the rooms to enter on the right. */
#include "client/link/catalog.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"
#include "common/utf8.h"

#include <stdio.h>
#include <string.h>

enum {
    REFRESH_MS = 1000,
    MAX_WIDTH = 110,
    MAX_HEIGHT = 32,
    TITLE_ROWS = 7,
    ABOUT_ROWS = 6,
    GAMES_WIDTH = 24,
    ROOMY_HEIGHT = 20,    /* anything less has no title or description */
    TWO_LISTS_WIDTH = 60, /* anything less shows one list at a time */
};

typedef enum { LIST_GAMES, LIST_ROOMS, LIST_COUNT } List;

typedef struct {
    Screen screen;
    cJSON *rooms; /* NULL until the first reply */
    int total;
    bool asking;
    List list;
    int selected[LIST_COUNT];
} Lobby;

static const cJSON *entries(const Lobby *lobby, List list)
{
    return list == LIST_GAMES ? lobby->screen.session->games : lobby->rooms;
}

static const cJSON *selection(const Lobby *lobby, List list)
{
    return cJSON_GetArrayItem(entries(lobby, list), lobby->selected[list]);
}

static const cJSON *game_of(const Lobby *lobby, const cJSON *room)
{
    return catalog_find(lobby->screen.session->games, "id", json_text(room, "game", ""));
}

/* The selection stays with its room as the order changes. */
static void on_rooms(void *context, const cJSON *reply)
{
    Lobby *lobby = context;
    lobby->asking = false;
    screen_wake_in(&lobby->screen, REFRESH_MS);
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
    session_request(screen->session, protocol_message("rooms"), on_rooms, lobby);
}

static void release(Screen *screen)
{
    cJSON_Delete(((Lobby *)screen)->rooms);
}

static void draw_title(const Session *session, Area area)
{
    static const char *const logo[] = {
        "▄▀▀▀▄  █▀▀▀▄  ▄▀▀▀▀  ▄▀▀▀▄  █▀▀▀▄  █▀▀▀▀",
        "█▄▄▄█  █▄▄▄▀  █      █▄▄▄█  █   █  █▄▄▄ ",
        "█   █  █  ▀▄  ▀▄▄▄▄  █   █  █▄▄▄▀  █▄▄▄▄",
    };
    static const int colours[] = {197, 208, 178, 41, 38, 99};
    enum { LETTER_COLUMNS = 7 };
    Area letters = area_middle(area, utf8_columns(logo[0]), area.height);
    if (area.surface->ascii || letters.width < utf8_columns(logo[0])) {
        area_text_centred(area, 2, theme_key, "*  A R C A D E  *");
    } else {
        for (int y = 0; y < COUNT_OF(logo); y++) {
            const char *text = logo[y];
            for (int x = 0; *text; x++)
                area_put(letters, x, y + 1, utf8_next(&text),
                         (Pen){style_fg(colours[x / LETTER_COLUMNS]), 0});
        }
    }
    char address[ADDRESS_TEXT_SIZE];
    char line[NAME_SIZE + 2 * ADDRESS_TEXT_SIZE];
    snprintf(line, sizeof line, "playing as %s on %s", session->name,
             session->contact.target.local
                 ? "this machine"
                 : address_format(&session->contact.target.address, address));
    area_text_centred(area, COUNT_OF(logo) + 2, theme_faint, line);
}

static void draw_game(const Lobby *lobby, const cJSON *game, Area row, bool selected)
{
    (void)lobby;
    Pen pen = widget_row(row, selected);
    char seats[16];
    int most = json_int(game, "seats", 1);
    snprintf(seats, sizeof seats, most > 1 ? "1-%dP " : "%dP ", most);
    int x = area_text_right(row, 0, selected ? pen : theme_faint, seats);
    area_text(area_part(row, 0, 0, x - 1, 1), 2, 0, pen, catalog_title(game));
}

static void draw_room(const Lobby *lobby, const cJSON *room, Area row, bool selected)
{
    Pen pen = widget_row(row, selected);
    Pen quiet = selected ? pen : theme_faint;
    int part = row.width / 4;
    area_text(area_part(row, 2, 0, part + 2, 1), 0, 0, pen, json_text(room, "room", "?"));
    area_text(area_part(row, part + 5, 0, part - 2, 1), 0, 0, quiet,
              catalog_title(game_of(lobby, room)));
    Area rest = area_part(row, 2 * part + 4, 0, row.width, 1);
    char watchers[32] = "";
    if (json_int(room, "watchers", 0) > 0)
        snprintf(watchers, sizeof watchers, " %d watching ", json_int(room, "watchers", 0));
    rest.width = area_text_right(rest, 0, quiet, watchers);
    Buffer players = {0};
    catalog_add_players(&players, room);
    bool peopled = catalog_count_players(room) > 0;
    area_text(rest, 0, 0, peopled && !selected ? theme_good : quiet, buffer_text(&players));
    buffer_free(&players);
}

static void draw_list(const Lobby *lobby, List list, Area area)
{
    char title[32] = "Games";
    if (list == LIST_ROOMS)
        snprintf(title, sizeof title, lobby->total > 0 ? "Rooms (%d)" : "Rooms", lobby->total);
    bool active = lobby->list == list;
    Area inside = widget_panel(area, active ? theme_accent : theme_faint, title);
    const cJSON *all = entries(lobby, list);
    int count = cJSON_GetArraySize(all);
    int first = widget_scroll(lobby->selected[list], count, inside.height);
    const cJSON *entry = cJSON_GetArrayItem(all, first);
    for (int y = 0; entry && y < inside.height; y++, entry = entry->next)
        (list == LIST_GAMES ? draw_game : draw_room)(lobby, entry, area_row(inside, y),
                                                     active && first + y == lobby->selected[list]);
    if (list == LIST_ROOMS && all && count == 0) {
        area_text_centred(inside, inside.height / 2 - 1, theme_plain, "No rooms yet.");
        area_text_centred(inside, inside.height / 2, theme_faint,
                          "Start a game, and it shows here.");
    }
}

static void draw_about_room(const Lobby *lobby, const cJSON *room, Area area)
{
    Area inside = widget_panel(area, theme_faint, json_text(room, "room", "?"));
    Buffer text = {0};
    buffer_printf(&text, "%s · %s · score ", catalog_title(game_of(lobby, room)),
                  json_text(room, "status", "?"));
    catalog_add_scores(&text, room);
    buffer_add_text(&text, "\nPlayed by ");
    catalog_add_players(&text, room);
    int control = protocol_find_word(control_names, json_text(room, "control", NULL));
    if (catalog_is_demo(room))
        buffer_add_text(&text, "\nA demonstration, for watching.");
    else if (control >= 0)
        buffer_printf(&text, "\nControl is %s: %s", control_names[control],
                      widget_control_help(control));
    area_paragraph(inside, 0, 0, theme_plain, buffer_text(&text));
    buffer_free(&text);
}

static void draw_about(const Lobby *lobby, Area area)
{
    const cJSON *room = selection(lobby, LIST_ROOMS);
    const cJSON *game = selection(lobby, LIST_GAMES);
    if (lobby->list == LIST_ROOMS && room)
        draw_about_room(lobby, room, area);
    else if (game)
        area_paragraph(widget_panel(area, theme_faint, catalog_title(game)), 0, 0, theme_plain,
                       json_text(game, "help", ""));
}

static void draw(Screen *screen, Area whole)
{
    const Lobby *lobby = (Lobby *)screen;
    Area area = area_middle(area_inset(whole, 1, 0), MAX_WIDTH, MAX_HEIGHT);
    if (area.height >= ROOMY_HEIGHT) {
        draw_title(screen->session, area_part(area, 0, 0, area.width, TITLE_ROWS));
        draw_about(lobby, area_part(area, 0, area.height - ABOUT_ROWS, area.width, ABOUT_ROWS));
        area = area_part(area, 0, TITLE_ROWS, area.width, area.height - TITLE_ROWS - ABOUT_ROWS);
    }
    if (area.width < TWO_LISTS_WIDTH) {
        draw_list(lobby, lobby->list, area);
        return;
    }
    draw_list(lobby, LIST_GAMES, area_part(area, 0, 0, GAMES_WIDTH, area.height));
    draw_list(lobby, LIST_ROOMS, area_part(area, GAMES_WIDTH + 1, 0, area.width, area.height));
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
    return !in_games(screen) && selection((const Lobby *)screen, LIST_ROOMS);
}

static void move(Lobby *lobby, int rows)
{
    int count = cJSON_GetArraySize(entries(lobby, lobby->list));
    int *selected = &lobby->selected[lobby->list];
    *selected = count ? wrap_int(*selected + rows, count) : 0;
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
}

static void play(Screen *screen)
{
    room_enter(screen, session_create_request(selection((Lobby *)screen, LIST_GAMES)));
}

static void play_daily(Screen *screen)
{
    cJSON *request = session_create_request(selection((Lobby *)screen, LIST_GAMES));
    cJSON_AddTrueToObject(request, "daily");
    room_enter(screen, request);
}

static void set_up(Screen *screen)
{
    setup_open(screen->app, selection((Lobby *)screen, LIST_GAMES));
}

static void enter_as(Screen *screen, Role role)
{
    const cJSON *room = selection((Lobby *)screen, LIST_ROOMS);
    room_enter(screen, session_join_request(json_text(room, "room", ""), role));
}

static void watch(Screen *screen)
{
    enter_as(screen, ROLE_WATCH);
}

static void join(Screen *screen)
{
    enter_as(screen, ROLE_PLAY);
}

static const cJSON *game_in_view(const Screen *screen)
{
    const Lobby *lobby = (const Lobby *)screen;
    return on_room(screen) ? game_of(lobby, selection(lobby, LIST_ROOMS))
                           : selection(lobby, LIST_GAMES);
}

static void show_scores(Screen *screen)
{
    scores_open(screen->app, game_in_view(screen), board_names[BOARD_SOLO]);
}

static void show_runs(Screen *screen)
{
    scores_open(screen->app, game_in_view(screen), NULL);
}

static void show_help(Screen *screen)
{
    help_open(screen->app, game_in_view(screen), screen->type->bindings);
}

static const Binding bindings[] = {
    {{INPUT_UP}, move_up, NULL, NULL, NULL, NULL},
    {{INPUT_DOWN}, move_down, NULL, NULL, NULL, NULL},
    {{INPUT_ENTER, ' '}, play, on_game, "enter", "play", "play the game"},
    {{'o'}, set_up, on_game, "o", "options", "choose its options first"},
    {{'d'}, play_daily, on_game, "d", "daily", "today's challenge"},
    {{INPUT_ENTER, 'w'}, watch, on_room, "enter", "watch", "watch the room"},
    {{'j'}, join, on_room, "j", "join", "join the room's controls"},
    {{'s'}, show_scores, NULL, "s", "scores", "the leaderboards"},
    {{'r'}, show_runs, NULL, "r", "runs", "your own runs"},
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
                                    .wake = refresh,
                                    .revealed = refresh,
                                    .release = release};
    refresh(screen_open(app, &type));
}
