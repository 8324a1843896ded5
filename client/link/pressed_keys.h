/* The keys that this player has told the server are down. A zeroed Hand holds none. */
#pragma once

#include "client/link/link.h"

enum { HAND_MAX_KEYS = 16 };

typedef struct {
    struct {
        uint32_t physical;
        char name[KEY_SIZE];
    } keys[HAND_MAX_KEYS];
    int count;
} Hand;

/* Sends a key by its name in the protocol: a press, or a tap if `physical` is 0. */
void hand_press(Hand *hand, Link *link, const char *name, uint32_t physical);
bool hand_holds(const Hand *hand, uint32_t physical);
/* Sends the release, if that key is down. */
void hand_release(Hand *hand, Link *link, uint32_t physical);
void hand_release_all(Hand *hand, Link *link);
