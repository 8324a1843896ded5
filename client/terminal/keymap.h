/* Keys that the user wants to act as other keys. A zeroed Keymap changes nothing. */
#pragma once

#include "client/terminal/input.h"

enum { KEYMAP_SIZE = 64 };

/* How to play an action that lasts while its key is down. */
typedef enum { CONTROLS_AUTO, CONTROLS_HOLD, CONTROLS_STICKY } ControlStyle;

typedef struct {
    struct {
        uint32_t pressed;
        uint32_t meant; /* 0 to turn the key off */
    } keys[KEYMAP_SIZE];
    int count;
    ControlStyle controls;
} Keymap;

/* The row for that key, or -1. */
int keymap_find(const Keymap *keymap, uint32_t pressed);
/* Keys are looked up once, so two of them can trade places. */
Input keymap_apply(const Keymap *keymap, Input input);
/* The key to press for that meaning: the user's own choice if there is one; 0 if none has it. */
uint32_t keymap_key_for(const Keymap *keymap, uint32_t meant);
