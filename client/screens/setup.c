/* The form for a new room, or for this room's next game. Only what the player changes is sent,
 * because one option may change the defaults of others. */
#include "client/link/catalog.h"
#include "client/link/room_request.h"
#include "client/screens/field.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_ROWS = 24,
    ROOM_ROWS = 6,
    WIDTH = 56,
    VALUE_COLUMN = 14,
    HELP_ROWS = 3,
    USUAL_SIZE = 32
};

typedef struct {
    const char *name, *help;
    bool of_game; /* an option, rather than a field of the request */
    enum { ROW_TEXT, ROW_NUMBER, ROW_CHOICE } kind;
    int low, high;
    const char *const *choices;
    char usual[USUAL_SIZE]; /* shown while the field is empty */
    Field field;
} Row;

typedef struct {
    Screen screen;
    const cJSON *game;
    bool for_room; /* it changes the game of the room that we are in */
    Row rows[MAX_ROWS];
    int count, selected, first;
} Setup;

static const char *const truths[] = {"false", "true", NULL};

static void add_option(Setup *setup, const cJSON *option)
{
    const char *type = json_text(option, "type", "");
    Row *row = &setup->rows[setup->count++];
    *row = (Row){.name = json_text(option, "name", "?"),
                 .help = json_text(option, "help", ""),
                 .of_game = true,
                 .low = json_int(option, "min", INT_MIN),
                 .high = json_int(option, "max", INT_MAX)};
    if (strcmp(type, "int") == 0) {
        row->kind = ROW_NUMBER;
    } else if (strcmp(type, "bool") == 0) {
        row->kind = ROW_CHOICE;
        row->choices = truths;
    }
    Buffer usual = {0};
    catalog_add_value(&usual, json_get(option, "default"));
    snprintf(row->usual, sizeof row->usual, "%s", usual.size ? usual.bytes : "none");
    buffer_free(&usual);
}

static void add_room_rows(Setup *setup)
{
    int seats = json_int(setup->game, "seats", 1);
    if (seats > 1)
        setup->rows[setup->count++] = (Row){"seats",
                                            "how many play at once; the autopilot takes "
                                            "the seats that nobody has",
                                            .kind = ROW_NUMBER,
                                            .low = json_int(setup->game, "min_seats", 1),
                                            .high = seats,
                                            .usual = "as needed"};
    if (setup->for_room)
        return;
    if (seats > 1)
        setup->rows[setup->count++] =
            (Row){"autopilot", "how well it plays the seats that nobody has", .kind = ROW_CHOICE,
                  .choices = skill_names, .usual = "normal"};
    setup->rows[setup->count++] =
        (Row){"control", "what becomes of players who find every seat taken", .kind = ROW_CHOICE,
              .choices = control_names, .usual = "default"};
    setup->rows[setup->count++] = (Row){"room", "the name that friends join by", .usual = "any"};
    setup->rows[setup->count++] =
        (Row){"seed", "the same seed gives the same game", .usual = "random"};
    setup->rows[setup->count++] =
        (Row){"private", "on no list or leaderboard, under a name that nobody can guess",
              .kind = ROW_CHOICE, .choices = truths, .usual = "false"};
}

static const char *value_of(const Row *row)
{
    return row->field.text[0] ? row->field.text : row->usual;
}

static void step_choice(Row *row, int by)
{
    int count = 1;
    while (row->choices[count])
        count++;
    int index = protocol_find_word(row->choices, value_of(row));
    field_set(&row->field, row->choices[wrap_int(index < 0 && by < 0 ? by : index + by, count)]);
}

static void step_number(Row *row, int by)
{
    int number = row->low;
    parse_int(value_of(row), INT_MIN + 1, INT_MAX - 1, &number);
    char text[USUAL_SIZE];
    snprintf(text, sizeof text, "%d", clamp_int(number + by, row->low, row->high));
    field_set(&row->field, text);
}

static void take_input(Screen *screen, const Input *input)
{
    Setup *setup = (Setup *)screen;
    if (input->kind == INPUT_MOUSE)
        return;
    Row *row = &setup->rows[setup->selected];
    uint32_t key = input_plain_key(input);
    int by = key == INPUT_LEFT ? -1 : key == INPUT_RIGHT || key == ' ';
    bool digit = (input->code >= '0' && input->code <= '9') || input->code == '-';
    if (row->kind == ROW_CHOICE && key == INPUT_BACKSPACE)
        field_set(&row->field, "");
    else if (row->kind != ROW_TEXT && by)
        (row->kind == ROW_CHOICE ? step_choice : step_number)(row, by);
    else if (row->kind == ROW_TEXT || (row->kind == ROW_NUMBER && (digit || !input_is_text(input))))
        field_input(&row->field, input);
    screen->app->toast[0] = '\0';
}

static bool add_row(const Setup *setup, const Row *row, cJSON *request, Problem *problem)
{
    const char *text = row->field.text;
    int number;
    if (row->of_game)
        return catalog_set_option(setup->game, json_get(request, "options"), row->name, text,
                                  problem);
    cJSON_DeleteItemFromObjectCaseSensitive(request, row->name);
    if (row->choices == truths)
        cJSON_AddBoolToObject(request, row->name, protocol_find_word(truths, text));
    else if (row->kind != ROW_NUMBER)
        json_add_text(request, row->name, text);
    else if (parse_int(text, row->low, row->high, &number))
        cJSON_AddNumberToObject(request, row->name, number);
    else
        return problem_set(problem, "%s must be from %d to %d", row->name, row->low, row->high);
    return true;
}

static void start(Screen *screen)
{
    Setup *setup = (Setup *)screen;
    cJSON *request = room_request_game(setup->for_room ? "configure" : "create", setup->game);
    cJSON_AddObjectToObject(request, "options");
    for (int i = 0; i < setup->count; i++) {
        Problem problem;
        if (setup->rows[i].field.text[0] && !add_row(setup, &setup->rows[i], request, &problem)) {
            setup->selected = i;
            app_toast(screen->app, theme_error, "%s", problem.text);
            cJSON_Delete(request);
            return;
        }
    }
    if (setup->for_room)
        screen_await(screen, request, screen_close_keeping_toast);
    else
        room_enter(screen, request);
}

static void click_row(Screen *screen, int row)
{
    ((Setup *)screen)->selected = row;
}

static void click_arrow(Screen *screen, int arrow)
{
    take_input(screen, &(Input){.code = (uint32_t)arrow});
}

static void draw_row(Setup *setup, int index, Area area)
{
    const Row *row = &setup->rows[index];
    bool selected = index == setup->selected;
    screen_hotspot(&setup->screen, area, click_row, index);
    Area label = area_part(area, 0, 0, VALUE_COLUMN - 2, 1);
    area_text(label, 2, 0, widget_row(label, selected), row->name);
    Area value = area_part(area, VALUE_COLUMN, 0, area.width, 1);
    Pen pen = row->field.text[0] ? theme_strong : theme_faint;
    if (selected && row->kind == ROW_TEXT && row->field.text[0]) {
        field_draw(&row->field, value, pen);
        return;
    }
    int x = area_text(value, 0, 0, pen, value_of(row));
    if (selected && row->kind != ROW_TEXT) {
        area_put(area, VALUE_COLUMN - 2, 0, U'‹', theme_key);
        area_put(value, x + 1, 0, U'›', theme_key);
        screen_hotspot(&setup->screen, area_part(area, VALUE_COLUMN - 3, 0, 3, 1), click_arrow,
                       INPUT_LEFT);
        screen_hotspot(&setup->screen, area_part(value, 0, 0, x + 3, 1), click_arrow, INPUT_RIGHT);
    }
    if (row->kind == ROW_NUMBER) {
        char range[USUAL_SIZE];
        snprintf(range, sizeof range, "%d to %d", row->low, row->high);
        area_text_right(value, 0, theme_faint, range);
    }
}

static void draw(Screen *screen, Area whole)
{
    Setup *setup = (Setup *)screen;
    Area inside = widget_popup(whole, WIDTH, setup->count + HELP_ROWS, catalog_title(setup->game));
    int height = inside.height - HELP_ROWS;
    int first = widget_scroll(&setup->first, setup->selected, setup->count, height);
    widget_scrollbar(area_part(inside, 0, 0, inside.width, height), first, setup->count);
    for (int y = 0; y < height; y++)
        draw_row(setup, first + y, area_row(inside, y));
    const Row *row = &setup->rows[setup->selected];
    int control =
        row->choices == control_names ? protocol_find_word(control_names, value_of(row)) : -1;
    area_fill(area_row(inside, height), U'─', theme_faint);
    area_paragraph(inside, 0, height + 1, theme_plain,
                   control < 0 ? row->help : widget_control_help(control));
}

static void move_up(Screen *screen)
{
    Setup *setup = (Setup *)screen;
    setup->selected = wrap_int(setup->selected - 1, setup->count);
}

static void move_down(Screen *screen)
{
    Setup *setup = (Setup *)screen;
    setup->selected = wrap_int(setup->selected + 1, setup->count);
}

static const Binding bindings[] = {
    {{INPUT_UP, INPUT_BACK_TAB}, move_up, NULL, "↑↓", "choose", NULL},
    {{INPUT_DOWN, INPUT_TAB}, move_down, NULL, "←→", "or type to change", NULL},
    {{INPUT_ENTER}, start, NULL, "enter", "start", NULL},
    {{INPUT_ESCAPE}, screen_close, NULL, "esc", "back", NULL},
    {.run = NULL},
};

static void open_form(App *app, const cJSON *game, bool for_room)
{
    static const ScreenType type = {.size = sizeof(Setup),
                                    .dialog = true,
                                    .bindings = bindings,
                                    .input = take_input,
                                    .draw = draw};
    Setup *setup = screen_open(app, &type);
    setup->game = game;
    setup->for_room = for_room;
    const cJSON *options = catalog_list(game, "options");
    const cJSON *option;
    cJSON_ArrayForEach (option, options)
        if (setup->count < MAX_ROWS - ROOM_ROWS)
            add_option(setup, option);
    add_room_rows(setup);
}

void setup_open(App *app, const cJSON *game)
{
    open_form(app, game, false);
}

void setup_open_for_room(App *app, const cJSON *game)
{
    if (cJSON_GetArraySize(catalog_list(game, "options")) > 0)
        open_form(app, game, true);
}
