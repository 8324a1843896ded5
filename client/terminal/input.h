/* What the user did, whichever way the terminal said it. */
#pragma once

#include "common/base.h"

/* A key's code is the character that it types, or one of these. */
enum {
    INPUT_TAB = '\t',
    INPUT_ENTER = '\r',
    INPUT_ESCAPE = 0x1B,
    INPUT_BACKSPACE = 0x7F,
    INPUT_LEFT = 0x110000, /* past the end of Unicode */
    INPUT_RIGHT,
    INPUT_UP,
    INPUT_DOWN,
    INPUT_HOME,
    INPUT_END,
    INPUT_PAGE_UP,
    INPUT_PAGE_DOWN,
    INPUT_DELETE,
    INPUT_BACK_TAB,
};

/* The bits that xterm reports. Shift is left out of characters: it shows in their case. */
enum { INPUT_SHIFT = 1, INPUT_ALT = 2, INPUT_CONTROL = 4 };

typedef enum {
    INPUT_KEY,
    INPUT_RELEASE, /* only `physical` says which key */
    INPUT_PASTE,   /* one character of pasted text, which must never act as a command */
    INPUT_MOUSE,
    INPUT_FOCUS,
    INPUT_BLUR,   /* the keys that are down will come up unseen */
    INPUT_ANSWER, /* from the terminal itself, to a question of ours */
} InputKind;

/* The codes of INPUT_MOUSE. Only the left button is reported. */
enum { MOUSE_DOWN = INPUT_BACK_TAB + 1, MOUSE_DRAG, MOUSE_UP, MOUSE_WHEEL_UP, MOUSE_WHEEL_DOWN };
/* The codes of INPUT_ANSWER. */
enum {
    ANSWER_DARK = MOUSE_WHEEL_DOWN + 1, /* its background is */
    ANSWER_LIGHT,
    ANSWER_WIDE_LINES, /* it gives a box line two columns */
    ANSWER_RECEIPT,    /* it has shown one more picture */
    ANSWER_DONE,       /* it has answered all so far */
};

typedef struct {
    InputKind kind;
    uint32_t code;
    unsigned modifiers;
    /* Not 0 if a release will follow. That has the same number, whatever Shift did meanwhile. */
    uint32_t physical;
    uint32_t on_us_layout; /* what that key types there, if the terminal says */
    bool repeat;           /* known to be auto-repeat */
    int x, y;              /* of the mouse, from 0 */
} Input;

/* Whether it stands for a character that can be typed into text. */
bool input_is_text(const Input *input);
/* A key pressed without Control or Alt, in lower case; otherwise 0. */
uint32_t input_typed_key(const Input *input);
/* The same, but a letter of another alphabet gives the US key in its place, as `ц` gives `w`. */
uint32_t input_plain_key(const Input *input);
/* The key pressed with Control alone; otherwise 0. */
uint32_t input_control_key(const Input *input);

enum { INPUT_NAME_SIZE = 12 };

/* A key's name, such as "left", "space" or "x". Returns `name`. */
const char *input_name(uint32_t code, char name[INPUT_NAME_SIZE]);
/* The key with that name or a common synonym, in any letter case; or 0. */
uint32_t input_named(const char *name);
