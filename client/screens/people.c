/* Everyone in the room, with the evening's standings, and what the owner can do about them. */
#include "client/link/catalog.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 68, MOST_ROWS = 16, PLACE_COLUMN = 23, FIGURES_COLUMN = 47, TITLE_SIZE = 64 };

typedef struct {
    Screen screen;
    cJSON *people; /* one page of them, and then those who were kicked */
    int total, offset;
    int selected, first;
    bool asking, stale;
} People;

static const cJSON *selection(const Screen *screen)
{
    const People *list = (const People *)screen;
    return cJSON_GetArrayItem(list->people, list->selected);
}

static bool is_same(const cJSON *one, const cJSON *other)
{
    return strcmp(json_text(one, "person", ""), json_text(other, "person", "?")) == 0;
}

static void refresh(People *list);

/* The selection stays with its person, so that a key can't hit someone who has just moved up. */
static void on_people(void *context, const cJSON *reply)
{
    People *list = context;
    list->asking = false;
    app_toast_refusal(list->screen.app, reply);
    cJSON *people = catalog_copy_list(reply, "people");
    const cJSON *kicked = catalog_list(reply, "kicked_people");
    const cJSON *entry;
    cJSON_ArrayForEach (entry, kicked) {
        cJSON *person = json_append_object(people);
        json_add_text(person, "person", json_text(entry, "person", ""));
        json_add_text(person, "name", json_text(entry, "name", ""));
        cJSON_AddTrueToObject(person, "kicked");
    }
    int index = 0;
    int found = 0;
    cJSON_ArrayForEach (entry, people) {
        found = is_same(entry, selection(&list->screen)) ? index : found;
        index++;
    }
    cJSON_Delete(list->people);
    list->people = people;
    list->selected = found;
    list->total = json_int(reply, "total", 0);
    screen_redraw(&list->screen);
    if (list->stale)
        refresh(list);
}

static void refresh(People *list)
{
    list->stale = list->asking;
    if (list->asking)
        return;
    list->asking = true;
    cJSON *request = protocol_message("people");
    json_add_int(request, "offset", list->offset);
    client_state_request(list->screen.client, request, on_people, list);
}

static void take_event(Screen *screen, const char *type, const cJSON *event)
{
    (void)event;
    if (strcmp(type, "room") == 0)
        refresh((People *)screen);
}

static void add_place(Buffer *out, const cJSON *person, bool in_cup)
{
    int seat = json_int(person, "seat", NO_SEAT);
    if (json_true(person, "kicked"))
        buffer_add_text(out, "kicked out");
    else if (in_cup && strcmp(json_text(person, "role", ""), role_names[ROLE_PLAY]) == 0)
        buffer_add_text(out, "playing");
    else if (seat >= 0 && seat < MAX_SEATS)
        buffer_printf(out, "seat %d", seat + 1);
    else if (json_int(person, "queued", 0))
        buffer_printf(out, "queue %d", json_int(person, "queued", 0));
    else
        buffer_add_text(out, "watching");
    static const char *const flags[] = {"owner", "away", "muted"};
    for (int i = 0; i < COUNT_OF(flags); i++)
        if (json_true(person, flags[i]))
            buffer_printf(out, ", %s", flags[i]);
}

static void draw_person(const ClientState *client, const cJSON *person, Area row, Pen pen)
{
    const char *name = json_text(person, "name", "?");
    const cJSON *standing = catalog_find(catalog_list(client->room, "standings"), "person",
                                         json_text(person, "person", ""));
    Buffer place = {0};
    add_place(&place, person, client_state_cup(client));
    area_text(area_part(row, 0, 0, PLACE_COLUMN - 1, 1), 2, 0, pen, name);
    area_text(row, PLACE_COLUMN, 0, pen, buffer_text(&place));
    buffer_free(&place);
    if (standing)
        area_printf(row, FIGURES_COLUMN, 0, pen, "%5d %6d %7d",
                    json_int(json_get(client_state_match(client), "wins"), name, 0),
                    json_int(standing, "rounds", 0), json_int(standing, "matches", 0));
}

static bool is_locked(const Screen *screen)
{
    return json_true(screen->client->room, "locked");
}

static void click_row(Screen *screen, int row)
{
    ((People *)screen)->selected = row;
}

static void draw(Screen *screen, Area whole)
{
    People *list = (People *)screen;
    int count = cJSON_GetArraySize(list->people);
    char title[TITLE_SIZE];
    snprintf(title, sizeof title, "People (%d)%s", list->total,
             is_locked(screen) ? ": locked" : "");
    Area inside = widget_dialog(screen, whole, WIDTH, 1 + clamp_int(count, 1, MOST_ROWS), title);
    area_text(inside, 2, 0, theme_faint, "NAME");
    if (client_state_match(screen->client))
        area_text(inside, FIGURES_COLUMN, 0, theme_faint, "MATCH ROUNDS MATCHES");
    inside = area_part(inside, 0, 1, inside.width, inside.height);
    int first = widget_scroll(&list->first, list->selected, count, inside.height);
    widget_scrollbar(inside, first, count);
    const cJSON *person = cJSON_GetArrayItem(list->people, first);
    for (int y = 0; person && y < inside.height; y++, person = person->next) {
        Area row = area_row(inside, y);
        draw_person(screen->client, person, row, widget_row(row, first + y == list->selected));
        screen_hotspot(screen, row, click_row, first + y);
    }
}

static bool on_kicked(const Screen *screen)
{
    return screen->client->may & RIGHT_MODERATE && json_true(selection(screen), "kicked");
}

static bool on_other(const Screen *screen)
{
    return screen->client->may & RIGHT_MODERATE && selection(screen) && !on_kicked(screen) &&
           !json_true(selection(screen), "owner");
}

static bool on_muted(const Screen *screen)
{
    return on_other(screen) && json_true(selection(screen), "muted");
}

static bool can_share_seat(const Screen *screen)
{
    return screen->client->role == ROLE_PLAY && on_other(screen) &&
           json_int(selection(screen), "queued", 0);
}

static bool may_lock(const Screen *screen)
{
    return screen->client->may & RIGHT_MODERATE;
}

static bool may_unlock(const Screen *screen)
{
    return may_lock(screen) && is_locked(screen);
}

static bool has_pages(const Screen *screen)
{
    return ((const People *)screen)->total > PAGE_ROWS || ((const People *)screen)->offset > 0;
}

static void act(Screen *screen, const char *type, const char *field)
{
    cJSON *request = protocol_message(type);
    json_add_text(request, field, json_text(selection(screen), "name", ""));
    json_add_text(request, "person", json_text(selection(screen), "person", ""));
    screen_request(screen, request);
    refresh((People *)screen);
}

static void kick(Screen *screen)
{
    act(screen, "kick", "name");
}

static void unkick(Screen *screen)
{
    act(screen, "unkick", "name");
}

static void toggle_mute(Screen *screen)
{
    act(screen, on_muted(screen) ? "unmute" : "mute", "name");
}

static void admit(Screen *screen)
{
    act(screen, "admit", "name");
}

static void hand_over(Screen *screen)
{
    act(screen, "configure", "owner");
}

static void toggle_lock(Screen *screen)
{
    cJSON *request = protocol_message("configure");
    cJSON_AddBoolToObject(request, "locked", !is_locked(screen));
    screen_request(screen, request);
}

static void move(Screen *screen, int by)
{
    People *list = (People *)screen;
    list->selected = wrap_int(list->selected + by, max_int(1, cJSON_GetArraySize(list->people)));
}

static void move_up(Screen *screen)
{
    move(screen, -1);
}

static void move_down(Screen *screen)
{
    move(screen, 1);
}

static void turn_page(Screen *screen, int by)
{
    People *list = (People *)screen;
    int pages = max_int(0, list->total - 1) / PAGE_ROWS + 1;
    list->offset = wrap_int(list->offset / PAGE_ROWS + by, pages) * PAGE_ROWS;
    refresh(list);
}

static void page_back(Screen *screen)
{
    turn_page(screen, -1);
}

static void page_on(Screen *screen)
{
    turn_page(screen, 1);
}

static void release(Screen *screen)
{
    cJSON_Delete(((People *)screen)->people);
}

static const Binding bindings[] = {
    {{INPUT_UP}, move_up, NULL, NULL, NULL, NULL},
    {{INPUT_DOWN}, move_down, NULL, NULL, NULL, NULL},
    {{'k'}, kick, on_other, "k", "kick", NULL},
    {{'u'}, unkick, on_kicked, "u", "undo the kick", NULL},
    {{'x'}, toggle_mute, on_muted, "x", "unmute", NULL},
    {{'x'}, toggle_mute, on_other, "x", "mute", NULL},
    {{'o'}, hand_over, on_other, "o", "hand over", NULL},
    {{'y'}, admit, can_share_seat, "y", "share my seat", NULL},
    {{'l'}, toggle_lock, may_unlock, "l", "unlock", NULL},
    {{'l'}, toggle_lock, may_lock, "l", "lock", NULL},
    {{INPUT_ESCAPE, 'q', 'm'}, screen_close, NULL, "esc", "back", NULL},
    {{INPUT_TAB}, screen_close, NULL, NULL, NULL, NULL},
    {{INPUT_LEFT}, page_back, has_pages, "←→", "more", NULL},
    {{INPUT_RIGHT}, page_on, has_pages, NULL, NULL, NULL},
    {.run = NULL},
};

void people_open(App *app)
{
    static const ScreenType type = {.size = sizeof(People),
                                    .dialog = true,
                                    .bindings = bindings,
                                    .draw = draw,
                                    .event = take_event,
                                    .release = release};
    refresh(screen_open(app, &type));
}
