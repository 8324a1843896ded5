#include "client/terminal/keymap.h"

int keymap_find(const Keymap *keymap, uint32_t pressed)
{
    for (int i = 0; i < keymap->count; i++)
        if (keymap->keys[i].pressed == pressed)
            return i;
    return -1;
}

Input keymap_apply(const Keymap *keymap, Input input)
{
    int row = keymap_find(keymap, input_typed_key(&input));
    if (row < 0)
        row = keymap_find(keymap, input_plain_key(&input));
    if (row < 0)
        return input;
    bool capital = input.code != input_typed_key(&input);
    input.on_us_layout = 0;
    input.code = keymap->keys[row].meant;
    input.modifiers = input.code < INPUT_LEFT ? 0 : input.modifiers | (capital ? INPUT_SHIFT : 0);
    return input;
}

uint32_t keymap_key_for(const Keymap *keymap, uint32_t meant)
{
    for (int i = 0; i < keymap->count; i++)
        if (keymap->keys[i].meant == meant)
            return keymap->keys[i].pressed;
    return keymap_find(keymap, meant) < 0 ? meant : 0;
}
