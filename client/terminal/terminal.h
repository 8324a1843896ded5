/* The user's terminal on a libuv loop: its keys, its signals and its display. */
#pragma once

#include "client/terminal/decoder.h"
#include "client/terminal/display.h"
#include "client/terminal/receipts.h"

#include <uv.h>

typedef struct Terminal Terminal;

typedef struct {
    void (*input)(Terminal *terminal, const Input *input);
    /* The picture must be drawn again: the size changed, or we are back from Ctrl-Z. */
    void (*damaged)(Terminal *terminal);
    /* Ctrl-Z: the loop is about to stand still. */
    void (*suspending)(Terminal *terminal);
    /* We are asked to stop; or the terminal is `gone`, which the user may not have meant. */
    void (*ended)(Terminal *terminal, bool gone);
} TerminalEvents;

enum { TERMINAL_SIGNALS = 6 };

struct Terminal {
    const TerminalEvents *events;
    Display display;
    Decoder decoder, inner_decoder;
    Receipts receipts;
    int keyboard;
    bool may_suspend, suspends_job;
    uv_poll_t poll;
    uv_timer_t patience;
    uv_signal_t signals[TERMINAL_SIGNALS];
};

/* After a failure, as after terminal_close, run the loop once before the memory goes. */
bool terminal_open(Terminal *terminal, uv_loop_t *loop, const TerminalEvents *events, Look look,
                   Problem *problem);
void terminal_close(Terminal *terminal);

/* False while the terminal is behind with earlier pictures. Its next answer wakes the loop. */
bool terminal_wants_picture(Terminal *terminal);
/* Shows what has been drawn. `receipts.shown` becomes `label` once it is on screen. */
void terminal_show(Terminal *terminal, int label);
