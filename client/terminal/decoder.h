/* Turns a terminal's bytes, in whatever pieces they arrive, into keys. It does no I/O and has no
 * clock. Sequences that it doesn't know are swallowed whole. */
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
    INPUT_PASTE, /* one character of pasted text, which must never act as a command */
    INPUT_MOUSE,
} InputKind;

/* The codes of INPUT_MOUSE. Only the left button is reported. */
enum { MOUSE_DOWN = INPUT_BACK_TAB + 1, MOUSE_DRAG, MOUSE_UP, MOUSE_WHEEL_UP, MOUSE_WHEEL_DOWN };

typedef struct {
    InputKind kind;
    uint32_t code;
    unsigned modifiers;
    int x, y; /* of the mouse, from 0 */
} Input;

enum { DECODER_SEQUENCE_SIZE = 32 };

/* Start with (Decoder){.emit = ..., .context = ...}. */
typedef struct {
    void (*emit)(void *context, const Input *input);
    void *context;
    enum { DECODER_GROUND, DECODER_ESCAPE, DECODER_SEQUENCE, DECODER_UTF8 } state;
    char pending[DECODER_SEQUENCE_SIZE];
    int size;
    bool alt, pasting;
} Decoder;

void decoder_feed(Decoder *decoder, const char *bytes, size_t size);
/* How long to wait for more bytes before calling decoder_expire; 0 if nothing is unfinished. */
int decoder_patience_ms(const Decoder *decoder);
/* No more came: a lone Esc is the key itself, and anything else unfinished is dropped. */
void decoder_expire(Decoder *decoder);

/* Whether it stands for a character that can be typed into text. */
bool input_is_text(const Input *input);
/* A key pressed without Control or Alt, in lower case; otherwise 0. */
uint32_t input_plain_key(const Input *input);
