/* Turns a terminal's bytes, in whatever pieces they arrive, into keys. It does no I/O and has no
 * clock. Sequences that it doesn't know are swallowed whole. */
#pragma once

#include "client/terminal/windows_keys.h"

enum { DECODER_SEQUENCE_SIZE = 256 };

/* Start with (Decoder){.emit = ..., .context = ...}. */
typedef struct Decoder {
    void (*emit)(void *context, const Input *input);
    void *context;
    struct Decoder *inner; /* for sequences that Windows wraps in reports of keys; or NULL */
    enum {
        DECODER_GROUND,
        DECODER_ESCAPE,
        DECODER_SEQUENCE,
        DECODER_OLD_MOUSE,
        DECODER_STRING,
        DECODER_STRING_END,
        DECODER_UTF8,
    } state;
    char pending[DECODER_SEQUENCE_SIZE];
    int size;
    bool alt, pasting;
    bool releases; /* the terminal has shown that it reports keys coming up */
    WindowsKeys windows;
} Decoder;

void decoder_feed(Decoder *decoder, const char *bytes, size_t size);
/* How long to wait for more bytes before calling decoder_expire; 0 if nothing is unfinished. */
int decoder_patience_ms(const Decoder *decoder);
/* No more came: a lone Esc is the key itself, and anything else unfinished is dropped. */
void decoder_expire(Decoder *decoder);
