#include "client/link/pressed_keys.h"

#include <stdio.h>

static void send_key(Link *link, const char *name, KeyEvent event)
{
    cJSON *message = protocol_message("key");
    json_add_text(message, "key", name);
    if (event != KEY_TAP)
        json_add_text(message, "event", key_event_names[event]);
    link_send(link, message);
}

static int find(const Hand *hand, uint32_t physical)
{
    for (int i = 0; i < hand->count; i++)
        if (hand->keys[i].physical == physical)
            return i;
    return -1;
}

bool hand_holds(const Hand *hand, uint32_t physical)
{
    return find(hand, physical) >= 0;
}

void hand_press(Hand *hand, Link *link, const char *name, uint32_t physical)
{
    if (physical && !hand_holds(hand, physical) && hand->count < HAND_MAX_KEYS) {
        hand->keys[hand->count].physical = physical;
        snprintf(hand->keys[hand->count++].name, KEY_SIZE, "%s", name);
    }
    /* Shift may have renamed it meanwhile, but the release must match the press. */
    int held = find(hand, physical);
    send_key(link, held < 0 ? name : hand->keys[held].name, held < 0 ? KEY_TAP : KEY_PRESS);
}

void hand_release(Hand *hand, Link *link, uint32_t physical)
{
    int held = find(hand, physical);
    if (held < 0)
        return;
    send_key(link, hand->keys[held].name, KEY_RELEASE);
    hand->keys[held] = hand->keys[--hand->count];
}

void hand_release_all(Hand *hand, Link *link)
{
    while (hand->count > 0)
        hand_release(hand, link, hand->keys[0].physical);
}
