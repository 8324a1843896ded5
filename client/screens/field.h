/* One line of text that someone is typing. */
#pragma once

#include "client/link/client_state.h"
#include "client/terminal/input.h"
#include "client/terminal/surface.h"

/* A zeroed Field is empty and ready. It holds up to MAX_CHAT_CHARACTERS. */
typedef struct {
    char text[CHAT_TEXT_SIZE];
    int cursor; /* in bytes */
} Field;

void field_set(Field *field, const char *text);
/* Characters, Backspace, Delete, left, right, Home, End, and Ctrl-A, E, U and W. */
void field_input(Field *field, const Input *input);
/* With its cursor, and scrolled to keep that in view. */
void field_draw(const Field *field, Area row, Pen pen);
