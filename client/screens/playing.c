#include "client/screens/playing.h"

#include "client/link/catalog.h"
#include "client/screens/widgets.h"
#include "proto/validate.h"

#include <string.h>

/* The server goes on holding a key without being reminded, but a vote lasts one round. */
static bool says_nothing_new(const ClientState *client, const cJSON *action, const Input *input)
{
    return input->repeat && json_true(action, "hold") && !client->frame.info.voting &&
           pressed_keys_holds(&client->pressed, input->physical);
}

static void remind_watcher(Screen *screen)
{
    const ClientState *client = screen->client;
    const Keymap *keymap = screen->app->keymap;
    char menu_label[INPUT_NAME_SIZE];
    char fork_label[INPUT_NAME_SIZE];
    const char *menu = widget_key_label(keymap, 'm', "m", menu_label);
    const char *fork = widget_key_label(keymap, 'f', "f", fork_label);
    bool open = menu[0] && !catalog_is_demo(client->room) && !client_state_in_replay(client);
    Buffer advice = {0};
    if (open)
        buffer_printf(&advice, "; press %s to join in", menu);
    if (fork[0])
        buffer_printf(&advice, "%s %s to take over a copy", open ? ", or" : "; press", fork);
    app_notice(screen->app, theme_warning, "you are watching%s", buffer_text(&advice));
    buffer_free(&advice);
}

void playing_send_key(Screen *screen, const Input *input)
{
    ClientState *client = screen->client;
    uint32_t code = input_plain_key(input);
    char typed[INPUT_NAME_SIZE];
    char name[KEY_SIZE];
    Problem nameless;
    if (!code || !validate_key(input_name(code, typed), name, &nameless))
        return;
    const cJSON *action = catalog_action(client_state_game(client), name);
    if (client->role == ROLE_PLAY && !says_nothing_new(client, action, input))
        pressed_keys_press(&client->pressed, &client->reconnect.link, name, input->physical);
    else if (client->role == ROLE_WATCH && action)
        remind_watcher(screen);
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
int playing_draw_hints(const Screen *screen, Area row)
{
    const cJSON *actions = catalog_list(client_state_game(screen->client), "actions");
    const cJSON *action;
    char label[INPUT_NAME_SIZE];
    Buffer arrows = {0};
    cJSON_ArrayForEach (action, actions)
        if (is_plain_direction(action))
            buffer_add_text(&arrows, label_of(screen, action, label));
    int x = arrows.size ? widget_hint(row, 0, buffer_text(&arrows), "steer") : 0;
    buffer_free(&arrows);
    cJSON_ArrayForEach (action, actions)
        if (!is_plain_direction(action))
            x = widget_hint(row, x, label_of(screen, action, label),
                            json_text(action, "label", ""));
    return x;
}
