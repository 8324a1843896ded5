/* The room's menu, with the lines that invite others to it. */
#include "client/link/catalog.h"
#include "client/screens/invitation.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <stdio.h>

enum { WIDTH = 72, LABEL_COLUMNS = 11, INVITATION_ROWS = 6 };

typedef struct {
    Screen screen;
    int selected;
    char run[NAME_SIZE];  /* as which the room was saved, or "" */
    char code[NAME_SIZE]; /* the player's, once they have asked for it */
} Menu;

typedef struct {
    const char *label, *about;
    void (*draw)(const Screen *screen, Area row, Pen pen); /* for one whose words change */
    void (*choose)(Screen *screen);
    const char *owners_right;                   /* what only the owner can do; NULL if anyone can */
    bool (*applies)(const ClientState *client); /* NULL for always */
} Item;

static void draw_words(Area row, Pen pen, const char *label, const char *about)
{
    area_printf(row, 0, 0, pen, "%-*s%s", LABEL_COLUMNS, label, about);
}

static void draw_role(const Screen *screen, Area row, Pen pen)
{
    if (screen->client->role == ROLE_PLAY)
        draw_words(row, pen, "Watch", "give up your seat");
    else
        draw_words(row, pen, "Play", "take a seat, or share one");
}

static void switch_role(Screen *screen)
{
    const ClientState *client = screen->client;
    Role other = client->role == ROLE_PLAY ? ROLE_WATCH : ROLE_PLAY;
    screen_request(screen, client_state_join_request(client_state_room_name(client), other));
    screen_close(screen);
}

static Control control_of(const ClientState *client)
{
    return max_int(0, protocol_find_word(control_names, json_text(client->room, "control", NULL)));
}

static void draw_control(const Screen *screen, Area row, Pen pen)
{
    Control control = control_of(screen->client);
    area_printf(row, 0, 0, pen, "%-*s%s: %s", LABEL_COLUMNS, "Control", control_names[control],
                widget_control_help(control));
}

static void next_control(Screen *screen)
{
    const char *next = control_names[control_of(screen->client) + 1];
    cJSON *request = protocol_message("configure");
    json_add_text(request, "control", next ? next : control_names[0]);
    screen_request(screen, request);
}

static bool holds_keys(const ClientState *client)
{
    return client->role == ROLE_PLAY && catalog_has_sticky_keys(client_state_game(client));
}

static void draw_keys(const Screen *screen, Area row, Pen pen)
{
    draw_words(row, pen, "Keys",
               app_has_sticky_keys(screen->app)
                   ? "sticky: taps do it all, and nothing needs holding"
                   : "hold: a key works for as long as it is down");
}

static void switch_keys(Screen *screen)
{
    screen->app->controls = app_has_sticky_keys(screen->app) ? CONTROLS_HOLD : CONTROLS_STICKY;
}

/* -1 if the room has none. */
static int skill_of(const ClientState *client)
{
    return protocol_find_word(skill_names, json_text(client->room, "autopilot", NULL));
}

static bool has_autopilot(const ClientState *client)
{
    return client->frame.info.seats > 1 && skill_of(client) >= 0 && !client_state_in_replay(client);
}

static void draw_skill(const Screen *screen, Area row, Pen pen)
{
    area_printf(row, 0, 0, pen, "%-*s%s: how well it plays a free seat", LABEL_COLUMNS, "Autopilot",
                skill_names[skill_of(screen->client)]);
}

static void next_skill(Screen *screen)
{
    const char *next = skill_names[skill_of(screen->client) + 1];
    cJSON *request = protocol_message("configure");
    json_add_text(request, "autopilot", next ? next : skill_names[0]);
    screen_request(screen, request);
}

static void on_saved(void *context, const cJSON *reply)
{
    Menu *menu = context;
    menu->code[0] = '\0';
    snprintf(menu->run, sizeof menu->run, "%s", json_text(reply, "run", ""));
    screen_redraw(&menu->screen);
    if (!link_reply_ok(reply))
        app_notice(menu->screen.app, theme_error, "this run wasn't saved: %s",
                   link_reply_message(reply));
}

static void save(Screen *screen)
{
    client_state_request(screen->client, protocol_message("save"), on_saved, screen);
}

static void on_code(void *context, const cJSON *reply)
{
    Menu *menu = context;
    snprintf(menu->code, sizeof menu->code, "%s", json_text(reply, "code", ""));
    screen_redraw(&menu->screen);
    app_notice_refusal(menu->screen.app, reply);
}

static void ask_for_code(Screen *screen)
{
    client_state_request(screen->client, client_state_code_request(screen->client), on_code,
                         screen);
}

static void show_scores(Screen *screen)
{
    screen_close(screen);
    scores_open_for_room(screen->app);
}

static void kick(Screen *screen)
{
    screen_close(screen);
    kick_open(screen->app);
}

static const Item items[] = {
    {.draw = draw_role, .choose = switch_role},
    {.draw = draw_control, .choose = next_control, .owners_right = "change the control"},
    {.draw = draw_keys, .choose = switch_keys, .applies = holds_keys},
    {.draw = draw_skill,
     .choose = next_skill,
     .owners_right = "change the autopilot",
     .applies = has_autopilot},
    {"Save", "keep the game so far, to watch, take over or download", .choose = save},
    {"Scores", "the leaderboards, and your own runs", .choose = show_scores},
    {"Code", "be the same person elsewhere, or on your next visit", .choose = ask_for_code},
    {"Kick", "put someone out of the room, for good", .choose = kick, .owners_right = "kick"},
};

static bool is_listed(const Item *item, const ClientState *client)
{
    return !item->applies || item->applies(client);
}

static bool is_allowed(const Item *item, const ClientState *client)
{
    return !item->owners_right || client->owner;
}

static void choose(Screen *screen)
{
    const Item *item = &items[((Menu *)screen)->selected];
    if (!is_listed(item, screen->client))
        return;
    if (is_allowed(item, screen->client))
        item->choose(screen);
    else
        app_notice(screen->app, theme_warning, "only the room's owner can %s", item->owners_right);
}

static void click_item(Screen *screen, int item)
{
    ((Menu *)screen)->selected = item;
    choose(screen);
}

/* A command line that reaches this server. Returns the row after it. */
static int draw_command(const ClientState *client, Area area, int y, const char *verb,
                        const char *what, const char *rest)
{
    Buffer words = {0};
    Buffer line = {0};
    buffer_printf(&words, "%s %s%s", verb, what, rest);
    invitation_add(&line, &client->reconnect.target, words.bytes);
    y = area_paragraph(area, 2, y, theme_strong, buffer_text(&line));
    buffer_free(&line);
    buffer_free(&words);
    return y;
}

static void draw_saved(const Menu *menu, Area area)
{
    const ClientState *client = menu->screen.client;
    bool guest = client->reconnect.target.guest;
    area_printf(area, 0, 0, theme_good, "Saved as run %s. To %s it:", menu->run,
                guest ? "watch" : "download");
    draw_command(client, area, 1, guest ? "replay" : "save", menu->run, guest ? "" : " FILE");
}

static void draw_code(const Menu *menu, Area area)
{
    const ClientState *client = menu->screen.client;
    int x = area_text(area, 0, 0, theme_plain, "Your code is ");
    x = area_text(area, x, 0, theme_good, menu->code);
    area_text(area, x, 0, theme_plain, ". Whoever has it can be you.");
    if (client->reconnect.target.guest)
        area_text(area, 0, 1, theme_faint, "Give it in place of a name when you come back.");
    else
        draw_command(client, area, 1, "code", menu->code, "");
}

static void draw_invitation(const ClientState *client, Area area)
{
    static const char *const verbs[] = {"watch", "join"};
    int y = area_paragraph(area, 0, 0, theme_faint,
                           invitation_is_local(&client->reconnect.target)
                               ? "To invite someone on this machine:"
                               : "To invite a friend:");
    for (int i = 0; i < COUNT_OF(verbs); i++)
        y = draw_command(client, area, y, verbs[i], client_state_room_name(client), "");
    area_printf(area, 0, y, theme_faint, "Owner: %s · seed: %s",
                json_text(client->room, "owner", "nobody"), json_text(client->room, "seed", "?"));
}

static void draw(Screen *screen, Area whole)
{
    const ClientState *client = screen->client;
    int rows = 0;
    for (int i = 0; i < COUNT_OF(items); i++)
        rows += is_listed(&items[i], client);
    Area inside =
        widget_dialog(screen, whole, WIDTH, rows + INVITATION_ROWS, client_state_room_name(client));
    for (int i = 0, y = 0; i < COUNT_OF(items); i++) {
        if (!is_listed(&items[i], client))
            continue;
        Area row = area_row(inside, y++);
        bool selected = i == ((Menu *)screen)->selected;
        Pen pen = widget_row(row, selected);
        if (!selected && !is_allowed(&items[i], client))
            pen = theme_faint;
        screen_hotspot(screen, row, click_item, i);
        Area words = area_part(row, 2, 0, row.width, 1);
        if (items[i].draw)
            items[i].draw(screen, words, pen);
        else
            draw_words(words, pen, items[i].label, items[i].about);
    }
    Area rest = area_part(inside, 0, rows + 1, inside.width, inside.height);
    if (((Menu *)screen)->code[0])
        draw_code((Menu *)screen, rest);
    else if (((Menu *)screen)->run[0])
        draw_saved((Menu *)screen, rest);
    else
        draw_invitation(client, rest);
}

static void move(Menu *menu, int by)
{
    do
        menu->selected = wrap_int(menu->selected + by, COUNT_OF(items));
    while (!is_listed(&items[menu->selected], menu->screen.client));
}

static void move_up(Screen *screen)
{
    move((Menu *)screen, -1);
}

static void move_down(Screen *screen)
{
    move((Menu *)screen, 1);
}

static const Binding bindings[] = {
    {{INPUT_UP, INPUT_BACK_TAB}, move_up, NULL, "↑↓", "choose", NULL},
    {{INPUT_DOWN, INPUT_TAB}, move_down, NULL, NULL, NULL, NULL},
    {{INPUT_ENTER, ' '}, choose, NULL, "enter", "do it", NULL},
    {{INPUT_ESCAPE, 'q', 'm'}, screen_close, NULL, "esc", "back", NULL},
    {.run = NULL},
};

void menu_open(App *app)
{
    static const ScreenType type = {
        .size = sizeof(Menu), .dialog = true, .bindings = bindings, .draw = draw};
    screen_open(app, &type);
}
