/* Windows Terminal's own way of reporting keys, with their releases: win32-input-mode. */
#pragma once

#include "client/terminal/sequence.h"

/* A zeroed WindowsKeys is ready. */
typedef struct {
    int last_down;       /* the key that would repeat, or 0 */
    uint32_t first_half; /* of a character that takes two reports */
} WindowsKeys;

/* Reads ESC [ key ; scan code ; character ; down ; modifiers ; count _. False if it means nothing
 * to us. An input whose `physical` is 0 came from no key: its code is a character that the console
 * passes on, such as part of a mouse report. */
bool windows_keys_read(WindowsKeys *keys, const Sequence *sequence, Input *input);
