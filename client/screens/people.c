/* Everyone in the room, with the evening's standings, and what the owner can do about them. */
#include "client/link/catalog.h"
#include "client/screens/paged_list.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 68, MOST_ROWS = 16, PLACE_COLUMN = 23, FIGURES_COLUMN = 47, TITLE_SIZE = 64 };

typedef struct {
    PagedList list; /* its rows end with those who were kicked */
    bool asking, stale;
} People;

static bool is_same(const cJSON *one, const cJSON *other)
{
    return strcmp(json_text(one, "person", ""), json_text(other, "person", "?")) == 0;
}

static void refresh(Screen *screen);

/* The selection stays with its person, so that a key can't hit someone who has just moved up. */
static void on_people(void *context, const cJSON *reply)
{
    People *dialog = context;
    PagedList *list = &dialog->list;
    dialog->asking = false;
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
        found = is_same(entry, paged_list_selection(&list->screen)) ? index : found;
        index++;
    }
    cJSON_Delete(list->rows);
    list->rows = people;
    list->selected = found;
    list->total = json_int(reply, "total", 0);
    screen_redraw(&list->screen);
    if (dialog->stale)
        refresh(&list->screen);
}

static void refresh(Screen *screen)
{
    People *dialog = (People *)screen;
    dialog->stale = dialog->asking;
    if (dialog->asking)
        return;
    dialog->asking = true;
    cJSON *request = protocol_message("people");
    json_add_int(request, "offset", dialog->list.offset);
    client_state_request(screen->client, request, on_people, dialog);
}

static void take_event(Screen *screen, const char *type, const cJSON *event)
{
    (void)event;
    if (strcmp(type, "room") == 0)
        refresh(screen);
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
    ((PagedList *)screen)->selected = row;
}

static void draw(Screen *screen, Area whole)
{
    PagedList *list = (PagedList *)screen;
    int count = cJSON_GetArraySize(list->rows);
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
    const cJSON *person = cJSON_GetArrayItem(list->rows, first);
    for (int y = 0; person && y < inside.height; y++, person = person->next) {
        Area row = area_row(inside, y);
        draw_person(screen->client, person, row, widget_row(row, first + y == list->selected));
        screen_hotspot(screen, row, click_row, first + y);
    }
}

static bool on_kicked(const Screen *screen)
{
    return screen->client->may & RIGHT_MODERATE &&
           json_true(paged_list_selection(screen), "kicked");
}

static bool on_other(const Screen *screen)
{
    return screen->client->may & RIGHT_MODERATE && paged_list_selection(screen) &&
           !on_kicked(screen) && !json_true(paged_list_selection(screen), "owner");
}

static bool on_muted(const Screen *screen)
{
    return on_other(screen) && json_true(paged_list_selection(screen), "muted");
}

static bool can_share_seat(const Screen *screen)
{
    return screen->client->role == ROLE_PLAY && on_other(screen) &&
           json_int(paged_list_selection(screen), "queued", 0);
}

static bool may_lock(const Screen *screen)
{
    return screen->client->may & RIGHT_MODERATE;
}

static bool may_unlock(const Screen *screen)
{
    return may_lock(screen) && is_locked(screen);
}

static void act(Screen *screen, const char *type, const char *field)
{
    cJSON *request = protocol_message(type);
    json_add_text(request, field, json_text(paged_list_selection(screen), "name", ""));
    json_add_text(request, "person", json_text(paged_list_selection(screen), "person", ""));
    screen_request(screen, request);
    refresh(screen);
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

static const Binding bindings[] = {
    {{INPUT_UP}, paged_list_move_up, NULL, NULL, NULL, NULL},
    {{INPUT_DOWN}, paged_list_move_down, NULL, NULL, NULL, NULL},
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
    {{INPUT_LEFT}, paged_list_page_back, paged_list_has_pages, "←→", "more", NULL},
    {{INPUT_RIGHT}, paged_list_page_on, paged_list_has_pages, NULL, NULL, NULL},
    {.run = NULL},
};

void people_open(App *app)
{
    static const ScreenType type = {.size = sizeof(People),
                                    .dialog = true,
                                    .bindings = bindings,
                                    .draw = draw,
                                    .event = take_event,
                                    .release = paged_list_release};
    paged_list_open(app, &type, refresh);
}
