/* Frames as blocks of one deflate stream, among plain lines. REFERENCE.md has the format. */
#pragma once

#include "common/buffer.h"

/* A longer line is sent as it is, so this is also the most that one block may inflate to. */
enum { MAX_COMPRESSED_LINE = 32 * 1024 };

typedef struct Compressor Compressor;

Compressor *compressor_new(void);
/* It takes NULL. */
void compressor_free(Compressor *compressor);
/* Adds the line's block. The first must be `fresh`, as must any that a reader is to start at. */
void compressor_add(Compressor *compressor, const char *line, size_t size, bool fresh, Buffer *out);
/* The same for several lines, of any length. It makes the compressor, and so a fresh stream, if
 * there is none yet. */
void compressor_add_lines(Compressor **compressor, const Buffer *lines, Buffer *out);

/* A zeroed one is ready. */
typedef struct {
    struct z_stream_s *stream;
    Buffer block; /* as much of it as has come */
} Decompressor;

/* Takes bytes from an untrusted server, in any pieces, and adds the lines in them to `text`. After
 * false it is good only for freeing. */
bool decompressor_feed(Decompressor *decompressor, const char *bytes, size_t size, Buffer *text);
void decompressor_free(Decompressor *decompressor);
