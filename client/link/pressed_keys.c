#include "client/link/pressed_keys.h"

#include <stdio.h>

void pressed_keys_send(Link *link, const char *name, KeyEvent event, int tick)
{
    cJSON *message = protocol_message("key");
    json_add_text(message, "key", name);
    if (event != KEY_TAP)
        json_add_text(message, "event", key_event_names[event]);
    if (tick)
        json_add_int(message, "tick", tick);
    link_send(link, message);
}

static int find(const PressedKeys *pressed, uint32_t physical)
{
    for (int i = 0; i < pressed->count; i++)
        if (pressed->keys[i].physical == physical)
            return i;
    return -1;
}

bool pressed_keys_holds(const PressedKeys *pressed, uint32_t physical)
{
    return find(pressed, physical) >= 0;
}

void pressed_keys_press(PressedKeys *pressed, Link *link, const char *name, uint32_t physical,
                        int tick)
{
    if (physical && !pressed_keys_holds(pressed, physical) && pressed->count < MAX_PRESSED_KEYS) {
        pressed->keys[pressed->count].physical = physical;
        snprintf(pressed->keys[pressed->count++].name, KEY_SIZE, "%s", name);
    }
    /* Shift may have renamed it meanwhile, but the release must match the press. */
    int held = find(pressed, physical);
    pressed_keys_send(link, held < 0 ? name : pressed->keys[held].name,
                      held < 0 ? KEY_TAP : KEY_PRESS, tick);
}

void pressed_keys_release(PressedKeys *pressed, Link *link, uint32_t physical, int tick)
{
    int held = find(pressed, physical);
    if (held < 0)
        return;
    pressed_keys_send(link, pressed->keys[held].name, KEY_RELEASE, tick);
    pressed->keys[held] = pressed->keys[--pressed->count];
}

void pressed_keys_release_all(PressedKeys *pressed, Link *link)
{
    while (pressed->count > 0)
        pressed_keys_release(pressed, link, pressed->keys[0].physical, 0);
}
