#include "server/clips/gif.h"

#include <assert.h>
#include <gif_lib.h>
#include <stdlib.h>

/* Colours and delays are known only later, and are then written in at these places: from the start
 * of the file, and of a frame. */
enum { PALETTE_AT = 13, DELAY_AT = 4, COLOUR_BITS = 8 };

struct Gif {
    GifFileType *writer;
    Buffer file;
    size_t frame_at;
    Patch patch;
    int rows_added;
};

/* In memory, giflib fails only if that runs out or we misuse it. */
static void must(bool succeeded)
{
    if (!succeeded)
        abort();
}

static int write_bytes(GifFileType *writer, const GifByteType *bytes, int size)
{
    buffer_add(&((Gif *)writer->UserData)->file, bytes, size);
    return size;
}

static void add_loop(GifFileType *writer)
{
    static const char name[] = "NETSCAPE2.0";
    static const uint8_t for_ever[] = {1, 0, 0};
    must(EGifPutExtensionLeader(writer, APPLICATION_EXT_FUNC_CODE) &&
         EGifPutExtensionBlock(writer, sizeof name - 1, name) &&
         EGifPutExtensionBlock(writer, sizeof for_ever, for_ever) &&
         EGifPutExtensionTrailer(writer));
}

Gif *gif_new(Point size)
{
    GifColorType colours[PALETTE_SIZE] = {0};
    ColorMapObject table = {PALETTE_SIZE, COLOUR_BITS, .Colors = colours};
    Gif *gif = must_alloc(sizeof *gif);
    gif->writer = EGifOpen(gif, write_bytes, NULL);
    must(gif->writer);
    EGifSetGifVersion(gif->writer, true);
    must(EGifPutScreenDesc(gif->writer, size.x, size.y, COLOUR_BITS, PALETTE_CLEAR, &table));
    add_loop(gif->writer);
    return gif;
}

void gif_free(Gif *gif)
{
    if (!gif)
        return;
    if (gif->writer)
        EGifCloseFile(gif->writer, NULL);
    buffer_free(&gif->file);
    free(gif);
}

int gif_bytes(const Gif *gif)
{
    return (int)gif->file.size;
}

void gif_begin_frame(Gif *gif, Patch patch)
{
    GraphicsControlBlock control = {DISPOSE_DO_NOT, .TransparentColor = PALETTE_CLEAR};
    GifByteType block[4];
    int size = (int)EGifGCBToExtension(&control, block);
    Rectangle place = patch.place;
    gif->frame_at = gif->file.size;
    gif->patch = patch;
    gif->rows_added = 0;
    must(EGifPutExtension(gif->writer, GRAPHICS_EXT_FUNC_CODE, size, block) &&
         EGifPutImageDesc(gif->writer, place.x, place.y, place.width, place.height, false, NULL));
}

bool gif_add_pixels(Gif *gif, int count)
{
    Rectangle place = gif->patch.place;
    if (gif->rows_added == place.height)
        return false;
    int rows = min_int(count / place.width + 1, place.height - gif->rows_added);
    GifPixelType *pixels = (GifPixelType *)gif->patch.pixels + gif->rows_added * place.width;
    must(EGifPutLine(gif->writer, pixels, rows * place.width));
    gif->rows_added += rows;
    return true;
}

void gif_set_delay(Gif *gif, int delay)
{
    assert(gif->frame_at > 0 && delay <= UINT16_MAX);
    uint8_t *bytes = (uint8_t *)gif->file.bytes + gif->frame_at + DELAY_AT;
    bytes[0] = (uint8_t)delay;
    bytes[1] = (uint8_t)(delay >> 8);
}

Buffer gif_finish(Gif *gif, const Palette *palette)
{
    must(EGifCloseFile(gif->writer, NULL));
    Buffer file = gif->file;
    *gif = (Gif){0};
    uint8_t *table = (uint8_t *)file.bytes + PALETTE_AT;
    for (int i = 0; i < PALETTE_SIZE; i++)
        for (int shift = 16; shift >= 0; shift -= 8)
            *table++ = (uint8_t)(palette->colours[i] >> shift);
    return file;
}
