/* UTF-8, and what a terminal makes of a code point. None of it depends on the locale in use. */
#pragma once

#include "common/buffer.h"

enum { UTF8_MAX_BYTES = 4, UTF8_REPLACEMENT = 0xFFFD };

/* The length of the sequence at `bytes`, or 0 if it is invalid or cut short. */
int utf8_decode(const char *bytes, size_t size, uint32_t *code);
/* Steps through a string that isn't at its end. An invalid byte is one UTF8_REPLACEMENT. */
uint32_t utf8_next(const char **text);
/* Returns the number of bytes written; adds no NUL. */
int utf8_encode(uint32_t code, char bytes[UTF8_MAX_BYTES]);
void utf8_add(Buffer *buffer, uint32_t code);
bool utf8_valid(const char *bytes, size_t size);

/* Controls, line separators and bidirectional overrides: what acts on a terminal, not shows. */
bool utf8_is_control(uint32_t code);
/* 0, 1 or 2. A control counts as the 1 that its stand-in takes. */
int utf8_code_columns(uint32_t code);
int utf8_columns(const char *text);
/* Steps over what a reader takes for one character, such as a letter with its accents or a joined
 * emoji, and returns the columns of all its parts. Text is cut only between these. */
int utf8_next_character(const char **text);
/* The width that a name's limit counts, in which a joined emoji is one wide character. */
int utf8_name_columns(const char *text);

/* Adds `text` fit for a terminal or a log: controls and invalid bytes come out as \u escapes. */
void utf8_add_escaped(Buffer *buffer, const char *text);
/* Adds `text` as it is for comparing names: in one letter case and one spelling of
 * its accents, without what can't be seen, and with one plain space between words. */
void utf8_add_folded(Buffer *buffer, const char *text);
bool utf8_equal_folded(const char *a, const char *b);
