#include "client/screens/playing.h"

#include "client/link/catalog.h"
#include "client/screens/requests.h"
#include "client/screens/widgets.h"
#include "proto/validate.h"

#include <string.h>

/* The server goes on holding a key without being reminded, but a vote lasts one round. */
static bool says_nothing_new(const ClientState *client, const cJSON *action, const Input *input)
{
    return input->repeat && json_true(action, "hold") && !client->frame.info.votes.seat_count &&
           pressed_keys_holds(&client->pressed, input->physical);
}

static void remind_watcher(Screen *screen)
{
    const ClientState *client = screen->client;
    const Keymap *keymap = screen->app->keymap;
    char menu_label[INPUT_NAME_SIZE];
    char fork_label[INPUT_NAME_SIZE];
    const char *menu = widget_key_label(keymap, 'm', "m", menu_label);
    const char *fork =
        client_state_cup(client) ? "" : widget_key_label(keymap, 'f', "f", fork_label);
    bool open = menu[0] && json_true(client->room, "takes_players");
    Buffer advice = {0};
    if (open && client_state_wanted_role(client) == ROLE_WATCH)
        buffer_printf(&advice, "; press %s to join in", menu);
    if (fork[0])
        buffer_printf(&advice, "%s %s to take over a copy", advice.size ? ", or" : "; press", fork);
    app_toast(screen->app, theme_warning, "you are %s%s",
              client->place ? "waiting for a seat" : "watching", buffer_text(&advice));
    buffer_free(&advice);
}

/* With Num Lock on, the keypad types digits. They steer, unless the game has a use for them. */
static uint32_t steer_by_keypad(const cJSON *game, uint32_t code)
{
    static const uint32_t arrows[] = {INPUT_DOWN, INPUT_LEFT, INPUT_RIGHT, INPUT_UP};
    char digit[] = {(char)code, '\0'};
    bool steers = code >= '2' && code <= '8' && code % 2 == 0 && !catalog_action(game, digit);
    return steers ? arrows[(code - '2') / 2] : code;
}

static bool takes_keys(const ClientState *client)
{
    return client->role == ROLE_PLAY && client->frame.info.mode == MODE_LIVE &&
           !client_state_game_over(client) && client->frame.info.phase != PHASE_OVER;
}

bool playing_is_under_way(const ClientState *client)
{
    return takes_keys(client) && client->frame.info.phase != PHASE_READY;
}

Input playing_by_place(const ClientState *client, Input input)
{
    uint32_t typed = input_typed_key(&input);
    char place[] = {(char)input.on_us_layout, '\0'};
    bool counts = typed == 'q' ? client->role == ROLE_PLAY : typed && takes_keys(client);
    if (counts && input.on_us_layout >= 'a' && input.on_us_layout <= 'z' &&
        catalog_action(client_state_game(client), place))
        input.code = input.on_us_layout;
    return input;
}

bool playing_allows(const ClientState *client, const cJSON *action)
{
    return !json_true(action, "hint") || !client_state_cup(client);
}

void playing_send_key(Screen *screen, const Input *input)
{
    ClientState *client = screen->client;
    const cJSON *game = client_state_game(client);
    uint32_t code = steer_by_keypad(game, input_plain_key(input));
    char typed[INPUT_NAME_SIZE];
    char name[KEY_SIZE];
    Problem nameless;
    if (!code || !validate_key(input_name(code, typed), name, &nameless))
        return;
    const cJSON *action = catalog_action(game, name);
    if (!playing_allows(client, action))
        return;
    Link *link = &client->reconnect.link;
    int tick = app_tick_on_screen(screen->app);
    if (client->role == ROLE_WATCH) {
        if (action)
            remind_watcher(screen);
    } else if (json_true(action, "hint")) {
        cJSON *request = protocol_message("key");
        json_add_text(request, "key", name);
        screen_request(screen, request);
    } else if (json_text(action, "sticky", NULL) && app_has_sticky_keys(screen->app)) {
        pressed_keys_send(link, name, KEY_STICKY, tick);
    } else if (!says_nothing_new(client, action, input)) {
        pressed_keys_press(&client->pressed, link, name, input->physical, tick);
    }
}

void playing_send_click(Screen *screen, Point cell)
{
    const ClientState *client = screen->client;
    if (client->role != ROLE_PLAY || !json_true(client_state_game(client), "click") ||
        !canvas_contains(&client->frame.canvas, cell.x, cell.y))
        return;
    cJSON *request = protocol_message("click");
    json_add_int(request, "x", cell.x);
    json_add_int(request, "y", cell.y);
    screen_request(screen, request);
}

static const char *first_key(const cJSON *action)
{
    const char *key = cJSON_GetStringValue(cJSON_GetArrayItem(catalog_list(action, "keys"), 0));
    return key ? key : "";
}

static bool is_plain_direction(const cJSON *action)
{
    const char *key = first_key(action);
    return widget_key_symbol(key) != key && strstr(json_text(action, "label", ""), key);
}

static const char *label_of(const Screen *screen, const cJSON *action, char label[INPUT_NAME_SIZE])
{
    const char *key = first_key(action);
    return widget_key_label(screen->app->keymap, input_named(key), widget_key_symbol(key), label);
}

/* Arrows that only say their own direction make one hint. */
int playing_draw_hints(const Screen *screen, const cJSON *game, Area row)
{
    const cJSON *actions = catalog_list(game, "actions");
    const cJSON *action;
    char label[INPUT_NAME_SIZE];
    Buffer arrows = {0};
    cJSON_ArrayForEach (action, actions)
        if (is_plain_direction(action))
            buffer_add_text(&arrows, label_of(screen, action, label));
    int x = arrows.size ? widget_hint(row, 0, buffer_text(&arrows), "steer") : 0;
    buffer_free(&arrows);
    cJSON_ArrayForEach (action, actions)
        if (!is_plain_direction(action) && playing_allows(screen->client, action))
            x = widget_hint(row, x, label_of(screen, action, label),
                            json_text(action, "label", ""));
    return x;
}

/* Adds the keys whose taps work that way, and what they do. */
static void explain_sticky(const Screen *screen, const cJSON *game, Buffer *out, const char *sticky,
                           const char *effect)
{
    const char *verb = strcmp(sticky, "go") == 0 ? "start" : "step";
    const cJSON *actions = catalog_list(game, "actions");
    const cJSON *action;
    const cJSON *last = NULL;
    char label[INPUT_NAME_SIZE];
    cJSON_ArrayForEach (action, actions) {
        if (strcmp(json_text(action, "sticky", ""), sticky) != 0)
            continue;
        buffer_add_text(out, last ? "" : out->size ? ", " : "tap ");
        buffer_add_text(out, label_of(screen, action, label));
        last = action;
    }
    if (last)
        buffer_printf(out, " to %s%s",
                      is_plain_direction(last) ? verb : json_text(last, "label", ""), effect);
}

void playing_explain_controls(const Screen *screen, const cJSON *game, Buffer *out)
{
    if (!catalog_has_sticky_keys(game))
        return;
    if (!app_has_sticky_keys(screen->app)) {
        buffer_add_text(out, screen->app->terminal.decoder.releases
                                 ? "hold the keys, as many as you like"
                                 : "hold one key at a time");
        return;
    }
    explain_sticky(screen, game, out, "go", " or stop");
    explain_sticky(screen, game, out, "step", "");
    explain_sticky(screen, game, out, "switch", " (it stays on)");
}
