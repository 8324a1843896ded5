/* What a whole escape sequence means: xterm's keys and mouse, the kitty keyboard protocol, and the
 * terminal's answers. decoder.c finds where each one ends. */
#pragma once

#include "client/terminal/input.h"

enum { SEQUENCE_MAX_FIELDS = 5, SEQUENCE_MAX_PARTS = 40 };

/* ESC [ marker field ; field ; field final, where a field is numbers joined by ':'. */
typedef struct {
    char marker; /* '<', '?' and so on; 'O' for a sequence that began ESC O; or 0 */
    char final;
    int fields[SEQUENCE_MAX_FIELDS][SEQUENCE_MAX_PARTS]; /* 0 where one is left out */
} Sequence;

/* `text` runs from the '[' or 'O' to just before the final byte. False if it is malformed. */
bool sequence_parse(const char *text, char final, Sequence *sequence);

/* Fills in what the user did, and returns how many inputs that is: a key may type several
 * characters. `releases` says whether the terminal is known to report them. */
int sequence_inputs(const Sequence *sequence, bool releases, Input inputs[SEQUENCE_MAX_PARTS]);

/* Reads the text of an OSC string, if it tells the colour of the background. */
bool sequence_background(const char *text, Input *answer);
