/* Choosing the room's next game, or a cup of them all. */
#include "client/link/room_request.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

enum { WIDTH = 34, MOST_ROWS = 16 };

typedef struct {
    Screen screen;
    int selected, first;
} NextGame;

static int count_rows(const Screen *screen)
{
    return cJSON_GetArraySize(screen->client->games) + !client_state_cup(screen->client);
}

/* NULL for the cup, which comes last. */
static const cJSON *selection(const Screen *screen)
{
    return cJSON_GetArrayItem(screen->client->games, ((const NextGame *)screen)->selected);
}

static bool on_game(const Screen *screen)
{
    return selection(screen);
}

static void choose(Screen *screen)
{
    screen_request(screen, on_game(screen) ? room_request_game("configure", selection(screen))
                                           : room_request_cup("configure"));
    screen_close(screen);
}

static void set_up(Screen *screen)
{
    screen_close(screen);
    setup_open_for_room(screen->app, selection(screen));
}

static void click_row(Screen *screen, int row)
{
    ((NextGame *)screen)->selected = row;
    choose(screen);
}

static void draw(Screen *screen, Area whole)
{
    NextGame *list = (NextGame *)screen;
    int count = count_rows(screen);
    Area inside = widget_dialog(screen, whole, WIDTH, min_int(count, MOST_ROWS), "Next game");
    int first = widget_scroll(&list->first, list->selected, count, inside.height);
    widget_scrollbar(inside, first, count);
    for (int y = 0; y < inside.height; y++) {
        const cJSON *game = cJSON_GetArrayItem(screen->client->games, first + y);
        Area row = area_row(inside, y);
        bool selected = first + y == list->selected;
        if (game)
            widget_game(row, game, selected);
        else
            area_text(row, 2, 0, widget_row(row, selected), "A cup: everyone plays at once");
        screen_hotspot(screen, row, click_row, first + y);
    }
}

static void move(Screen *screen, int by)
{
    NextGame *list = (NextGame *)screen;
    list->selected = wrap_int(list->selected + by, max_int(1, count_rows(screen)));
}

static void move_up(Screen *screen)
{
    move(screen, -1);
}

static void move_down(Screen *screen)
{
    move(screen, 1);
}

static const Binding bindings[] = {
    {{INPUT_UP}, move_up, NULL, "↑↓", "choose", NULL},
    {{INPUT_DOWN}, move_down, NULL, NULL, NULL, NULL},
    {{INPUT_ENTER, ' '}, choose, NULL, "enter", "play it here", NULL},
    {{'o'}, set_up, on_game, "o", "options", NULL},
    {{INPUT_ESCAPE, 'q'}, screen_close, NULL, "esc", "back", NULL},
    {.run = NULL},
};

void next_game_open(App *app)
{
    static const ScreenType type = {
        .size = sizeof(NextGame), .dialog = true, .bindings = bindings, .draw = draw};
    screen_open(app, &type);
}
