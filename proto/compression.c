#include "proto/compression.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

/* Neither of these bytes can be part of a line. */
enum { BLOCK_GOES_ON = 1, BLOCK_IS_FRESH = 2 };
enum { SIZE_AT = 1, LINE_SIZE_AT = 3, HEADER_BYTES = 5 };
/* About two seconds of frames, in 70 KB for each stream. */
enum { WINDOW_BITS = 13, MEMORY_LEVEL = 6 };

/* Every flush ends with these, so they needn't travel. */
static const uint8_t flush_ending[] = {0, 0, 0xFF, 0xFF};

struct Compressor {
    z_stream stream;
};

Compressor *compressor_new(void)
{
    Compressor *compressor = must_alloc(sizeof *compressor);
    if (deflateInit2(&compressor->stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -WINDOW_BITS,
                     MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        abort();
    return compressor;
}

void compressor_free(Compressor *compressor)
{
    if (compressor)
        deflateEnd(&compressor->stream);
    free(compressor);
}

static void put_size(uint8_t *at, size_t size)
{
    at[0] = (uint8_t)(size >> 8);
    at[1] = (uint8_t)size;
}

void compressor_add(Compressor *compressor, const char *line, size_t size, bool fresh, Buffer *out)
{
    assert(size <= MAX_COMPRESSED_LINE);
    z_stream *stream = &compressor->stream;
    uint8_t block[2 * MAX_COMPRESSED_LINE];
    if (fresh)
        deflateReset(stream);
    stream->next_in = (const uint8_t *)line;
    stream->avail_in = (unsigned)size;
    stream->next_out = block + HEADER_BYTES;
    stream->avail_out = sizeof block - HEADER_BYTES;
    if (deflate(stream, Z_SYNC_FLUSH) != Z_OK)
        abort();

    size_t end = sizeof block - stream->avail_out - sizeof flush_ending;
    block[0] = fresh ? BLOCK_IS_FRESH : BLOCK_GOES_ON;
    put_size(block + SIZE_AT, end - HEADER_BYTES);
    put_size(block + LINE_SIZE_AT, size);
    buffer_add(out, block, end);
}

void compressor_add_lines(Compressor **compressor, const Buffer *lines, Buffer *out)
{
    const char *line = buffer_text(lines);
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        size_t size = end + 1 - line;
        bool fresh = !*compressor && size <= MAX_COMPRESSED_LINE;
        if (fresh)
            *compressor = compressor_new();
        if (size <= MAX_COMPRESSED_LINE)
            compressor_add(*compressor, line, size, fresh, out);
        else
            buffer_add(out, line, size);
    }
}

static size_t size_at(const Buffer *block, int at)
{
    return (size_t)(uint8_t)block->bytes[at] << 8 | (uint8_t)block->bytes[at + 1];
}

static size_t bytes_missing(const Buffer *block)
{
    return HEADER_BYTES + (block->size < HEADER_BYTES ? 0 : size_at(block, SIZE_AT)) - block->size;
}

static void begin_stream(Decompressor *decompressor)
{
    if (decompressor->stream) {
        inflateReset(decompressor->stream);
        return;
    }
    decompressor->stream = must_alloc(sizeof *decompressor->stream);
    if (inflateInit2(decompressor->stream, -MAX_WBITS) != Z_OK)
        abort();
}

static bool inflate_block(Decompressor *decompressor, Buffer *text)
{
    Buffer *block = &decompressor->block;
    if (block->bytes[0] == BLOCK_IS_FRESH)
        begin_stream(decompressor);
    z_stream *stream = decompressor->stream;
    size_t size = size_at(block, LINE_SIZE_AT);
    if (!stream || size > MAX_COMPRESSED_LINE)
        return false;

    uint8_t line[MAX_COMPRESSED_LINE + 1];
    buffer_add(block, flush_ending, sizeof flush_ending);
    stream->next_in = (const uint8_t *)block->bytes + HEADER_BYTES;
    stream->avail_in = (unsigned)(block->size - HEADER_BYTES);
    stream->next_out = line;
    stream->avail_out = (unsigned)size + 1;
    if (inflate(stream, Z_SYNC_FLUSH) != Z_OK || stream->avail_in > 0 || stream->avail_out != 1)
        return false;
    buffer_add(text, line, size);
    buffer_truncate(block, 0);
    return true;
}

static size_t count_plain(const char *bytes, size_t size)
{
    size_t count = 0;
    while (count < size && bytes[count] != BLOCK_GOES_ON && bytes[count] != BLOCK_IS_FRESH)
        count++;
    return count;
}

bool decompressor_feed(Decompressor *decompressor, const char *bytes, size_t size, Buffer *text)
{
    Buffer *block = &decompressor->block;
    for (size_t taken; size > 0; bytes += taken, size -= taken) {
        taken = block->size ? 0 : count_plain(bytes, size);
        buffer_add(text, bytes, taken);
        if (taken > 0)
            continue;
        taken = bytes_missing(block) < size ? bytes_missing(block) : size;
        buffer_add(block, bytes, taken);
        if (bytes_missing(block) == 0 && !inflate_block(decompressor, text))
            return false;
    }
    return true;
}

void decompressor_free(Decompressor *decompressor)
{
    if (decompressor->stream)
        inflateEnd(decompressor->stream);
    free(decompressor->stream);
    buffer_free(&decompressor->block);
    decompressor->stream = NULL;
}
