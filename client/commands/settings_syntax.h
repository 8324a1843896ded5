/* Lines of `word = value`, in the many ways that people type them and editors save them. */
#pragma once

#include "common/buffer.h"

/* Adds a file's bytes as UTF-8 with '\n' between lines, and with every kind of blank and of curly
 * quote made plain. It takes UTF-16 too. Invalid bytes stay invalid, and a NUL becomes one. */
void settings_syntax_tidy(Buffer *out, const char *bytes, size_t size);

/* Whether a tidy line says nothing: it is blank, a comment, or a [heading]. */
bool settings_syntax_is_remark(const char *line);

/* These two cut up a tidy line in place, and take off quotes. */

/* The next word. It steps `rest` past that, and past the '=' or ':' after it. */
const char *settings_syntax_word(char **rest);
/* All that is left before a comment. NULL if its quotes don't pair up. */
const char *settings_syntax_value(char *rest);
