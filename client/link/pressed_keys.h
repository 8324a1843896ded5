/* The keys that this player has told the server are down. A zeroed PressedKeys holds none. */
#pragma once

#include "client/link/link.h"
#include "proto/protocol.h"

enum { MAX_PRESSED_KEYS = 16 };

typedef struct {
    struct {
        uint32_t physical;
        char name[KEY_SIZE];
    } keys[MAX_PRESSED_KEYS];
    int count;
} PressedKeys;

/* Keys go by their names in the protocol. `tick` is the one on screen, or 0 to leave it unsaid. */

void pressed_keys_send(Link *link, const char *name, KeyEvent event, int tick);
/* A plain tap, if `physical` is 0. */
void pressed_keys_press(PressedKeys *pressed, Link *link, const char *name, uint32_t physical,
                        int tick);
bool pressed_keys_holds(const PressedKeys *pressed, uint32_t physical);
/* Sends the release, if that key is down. */
void pressed_keys_release(PressedKeys *pressed, Link *link, uint32_t physical, int tick);
void pressed_keys_release_all(PressedKeys *pressed, Link *link);
