/* The room's menu. Under its items are the lines that invite others, or those of a saved run or of
 * the user's code. */
#include "client/link/catalog.h"
#include "client/link/room_request.h"

#include "client/screens/invitation.h"
#include "client/screens/room_settings.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <stdio.h>

enum { WIDTH = 72, LABEL_COLUMNS = 11, INVITATION_ROWS = 7 };

typedef struct {
    Screen screen;
    int selected;
    char run[NAME_SIZE];  /* as which the room was saved, or "" */
    int tick;             /* of that run, which was shown */
    char code[NAME_SIZE]; /* the player's, once they have asked for it */
} Menu;

typedef struct {
    const char *label, *about;
    void (*draw)(const Screen *screen, Area row, Pen pen); /* for one whose words change */
    void (*say)(const ClientState *client, Buffer *out);   /* for one whose `about` changes */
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
    if (screen->client->entered)
        draw_words(row, pen, "Watch", "withdraw from the cup");
    else if (client_state_cup(screen->client))
        draw_words(row, pen, "Play", "enter the cup");
    else if (screen->client->role == ROLE_PLAY)
        draw_words(row, pen, "Watch", "give up your seat");
    else if (screen->client->place)
        draw_words(row, pen, "Watch", "leave the queue");
    else
        draw_words(row, pen, "Play", "take a seat, share one, or wait for one");
}

static void switch_role(Screen *screen)
{
    const ClientState *client = screen->client;
    Role other = client_state_wanted_role(client) == ROLE_PLAY ? ROLE_WATCH : ROLE_PLAY;
    screen_request(screen, room_request_join(client_state_room_name(client), other));
    screen_close(screen);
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

static bool has_autopilot(const ClientState *client)
{
    return client->frame.info.seats > 1 && json_text(client->room, "autopilot", NULL) &&
           !client_state_in_replay(client) && !client_state_cup(client);
}

static void on_saved(void *context, const cJSON *reply)
{
    Menu *menu = context;
    menu->code[0] = '\0';
    snprintf(menu->run, sizeof menu->run, "%s", json_text(reply, "run", ""));
    screen_redraw(&menu->screen);
    if (!link_reply_ok(reply))
        app_toast(menu->screen.app, theme_error, "this run wasn't saved: %s",
                  link_reply_message(reply));
}

static void save(Screen *screen)
{
    ((Menu *)screen)->tick = screen->client->frame.info.tick;
    client_state_request(screen->client, protocol_message("save"), on_saved, screen);
}

static void on_code(void *context, const cJSON *reply)
{
    Menu *menu = context;
    snprintf(menu->code, sizeof menu->code, "%s", json_text(reply, "code", ""));
    screen_redraw(&menu->screen);
    app_toast_refusal(menu->screen.app, reply);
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

static void show_rounds(Screen *screen)
{
    screen_close(screen);
    scores_open_rounds(screen->app);
}

static void show_people(Screen *screen)
{
    screen_close(screen);
    people_open(screen->app);
}

static void show_invitation(Screen *screen)
{
    screen_close(screen);
    invite_open(screen->app);
}

static void make_clip(Screen *screen)
{
    screen_close(screen);
    clip_open(screen->app);
}

static void show_standings(Screen *screen)
{
    screen_close(screen);
    standings_open(screen->app);
}

static void make_cup(Screen *screen)
{
    screen_request(screen, room_request_cup("configure"));
    screen_close(screen);
}

static void choose_game(Screen *screen)
{
    screen_close(screen);
    next_game_open(screen->app);
}

static void choose_name(Screen *screen)
{
    screen_close(screen);
    rename_open(screen->app);
}

static bool is_cup(const ClientState *client)
{
    return client_state_cup(client);
}

static bool is_no_cup(const ClientState *client)
{
    return !is_cup(client);
}

static bool is_waiting_cup(const ClientState *client)
{
    return client_state_cup_is(client, CUP_WAITING);
}

static bool has_play(const ClientState *client)
{
    return !is_waiting_cup(client) && !client_state_cup_is_on(client);
}

static bool is_game(const ClientState *client)
{
    return !catalog_is_demo(client->room) && !client_state_in_replay(client) && !is_cup(client);
}

static bool has_rounds(const ClientState *client)
{
    return is_game(client) || (is_cup(client) && !is_waiting_cup(client));
}

static bool has_choice_of_role(const ClientState *client)
{
    return client_state_wanted_role(client) == ROLE_PLAY ||
           json_true(client->room, "takes_players");
}

static bool is_party(const ClientState *client)
{
    return client_state_match(client);
}

static bool is_voting(const ClientState *client)
{
    return client->frame.info.votes.seat_count;
}

static const Item items[] = {
    {.draw = draw_role, .choose = switch_role, .applies = has_choice_of_role},
    {"Control", .say = room_settings_say_control, .choose = room_settings_next_control,
     .owners_right = "change the control", .applies = is_game},
    {.draw = draw_keys, .choose = switch_keys, .applies = holds_keys},
    {"Autopilot", .say = room_settings_say_autopilot, .choose = room_settings_next_autopilot,
     .owners_right = "change the autopilot", .applies = has_autopilot},
    {"Save", "keep this moment, and get the line that shares it", .choose = save,
     .applies = is_no_cup},
    {"Clip", "the last ten seconds, as a GIF", .choose = make_clip, .applies = has_play},
    {"Scores", "the leaderboards, and your own runs", .choose = show_scores, .applies = is_no_cup},
    {"Standings", "everyone's points, and the last round's runs", .choose = show_standings,
     .applies = is_cup},
    {"Name", "be called something else; your scores and wins follow", .choose = choose_name},
    {"Code", "be the same person elsewhere, or on your next visit", .choose = ask_for_code},
    {"Invite", "a code to scan, and an address to read aloud", .choose = show_invitation},
    {"Game", "play something else in this room", .choose = choose_game,
     .owners_right = "change the game", .applies = is_game},
    {"Cup", "everyone here plays at once, each on their own board", .choose = make_cup,
     .owners_right = "start a cup", .applies = is_game},
    {"Rounds", .say = room_settings_say_round, .choose = room_settings_next_round,
     .owners_right = "change the rounds", .applies = is_waiting_cup},
    {"Party", "end the cup, and play one game at one table", .choose = choose_game,
     .owners_right = "end the cup", .applies = is_cup},
    {"Pace", .say = room_settings_say_pace, .choose = room_settings_next_pace,
     .owners_right = "change the pace", .applies = client_state_takes_turns},
    {"Match", .say = room_settings_say_match, .choose = room_settings_next_match,
     .owners_right = "change the match", .applies = is_party},
    {"Queue", .say = room_settings_say_queue, .choose = room_settings_next_queue,
     .owners_right = "change the queue", .applies = is_party},
    {"Votes", .say = room_settings_say_vote, .choose = room_settings_next_vote,
     .owners_right = "change the vote", .applies = is_voting},
    {"Replays", "the rounds that have ended here", .choose = show_rounds, .applies = has_rounds},
    {"People", "who is here, and the standings; kick, mute or lock", .choose = show_people},
};

static bool is_listed(const Item *item, const ClientState *client)
{
    return !item->applies || item->applies(client);
}

static bool is_allowed(const Item *item, const ClientState *client)
{
    return !item->owners_right || client->may & RIGHT_MANAGE;
}

static void choose(Screen *screen)
{
    const Item *item = &items[((Menu *)screen)->selected];
    if (!is_listed(item, screen->client))
        return;
    if (is_allowed(item, screen->client))
        item->choose(screen);
    else
        app_toast(screen->app, theme_warning, "only the room's owner can %s", item->owners_right);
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
    invitation_add_friends_command(&line, client, words.bytes);
    y = area_paragraph(area, 2, y, theme_strong, buffer_text(&line));
    buffer_free(&line);
    buffer_free(&words);
    return y;
}

/* Returns the row after it. */
static int draw_link(const ClientState *client, Area area, int y, const char *path)
{
    Buffer link = {0};
    if (invitation_add_link(&link, client, path))
        y = area_paragraph(area, 2, y, theme_strong, link.bytes);
    buffer_free(&link);
    return y;
}

static void draw_saved(const Menu *menu, Area area)
{
    const ClientState *client = menu->screen.client;
    Buffer at = {0};
    buffer_printf(&at, " --tick %d", menu->tick);
    area_printf(area, 0, 0, theme_good, "Saved as run %s. To open it at this moment:", menu->run);
    int y = draw_command(client, area, 1, "replay", menu->run, at.bytes);
    buffer_truncate(&at, 0);
    buffer_printf(&at, "/run/%s?tick=%d", menu->run, menu->tick);
    y = draw_link(client, area, y, at.bytes);
    buffer_free(&at);
    if (client->reconnect.target.kiosk)
        return;
    area_text(area, 0, y, theme_faint,
              "To download it, or FILE.gif for a clip, or FILE.cast for asciinema:");
    draw_command(client, area, y + 1, "save", menu->run, " FILE");
}

static void draw_code(const Menu *menu, Area area)
{
    const ClientState *client = menu->screen.client;
    int x = area_text(area, 0, 0, theme_plain, "Your code is ");
    x = area_text(area, x, 0, theme_good, menu->code);
    area_text(area, x, 0, theme_plain, ". Whoever has it can be you.");
    if (client->reconnect.target.kiosk)
        area_text(area, 0, 1, theme_faint, "Give it in place of a name when you come back.");
    else
        draw_command(client, area, 1, "code", menu->code, "");
}

static void draw_invitation(const ClientState *client, Area area)
{
    static const char *const verbs[] = {"watch", "join"};
    int y = area_paragraph(area, 0, 0, theme_faint,
                           invitation_is_local(client) ? "To invite someone on this machine:"
                                                       : "To invite a friend:");
    bool takes_players = json_true(client->room, "takes_players");
    for (int i = 0; i <= takes_players; i++)
        y = draw_command(client, area, y, verbs[i], client_state_room_name(client), "");
    if (invitation_link(client))
        y = area_paragraph(area, 2, y, theme_strong, invitation_link(client));
    int x = area_printf(area, 0, y, theme_faint, "Owner: %s",
                        json_text(client->room, "owner", "nobody"));
    if (json_text(client->room, "seed", NULL))
        area_printf(area, x, y, theme_faint, " · seed: %s", json_text(client->room, "seed", ""));
}

static void draw_item(const Screen *screen, const Item *item, Area row, Pen pen)
{
    Buffer about = {0};
    if (item->say)
        item->say(screen->client, &about);
    if (item->draw)
        item->draw(screen, row, pen);
    else
        draw_words(row, pen, item->label, item->say ? buffer_text(&about) : item->about);
    buffer_free(&about);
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
        draw_item(screen, &items[i], words, pen);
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
    static const ScreenType type = {.size = sizeof(Menu),
                                    .dialog = true,
                                    .bindings = bindings,
                                    .draw = draw,
                                    .drawn = invitation_fetch};
    Menu *menu = screen_open(app, &type);
    if (!is_listed(&items[0], app->client))
        move(menu, 1);
}
