/* Lines from an untrusted server, inflated and applied as frames. What comes of them must be safe
 * to draw. */
#include "common/lines.h"
#include "common/utf8.h"
#include "proto/compression.h"
#include "proto/frame.h"
#include "tests/fuzz/fuzz.h"

static bool is_colour(int colour)
{
    return colour >= COLOUR_DEFAULT && colour <= UINT8_MAX;
}

static void check_canvas(const Canvas *canvas)
{
    REQUIRE(canvas->width <= CANVAS_MAX_WIDTH && canvas->height <= CANVAS_MAX_HEIGHT);
    REQUIRE(canvas->strays == 0);
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        Cell cell = canvas->cells[i];
        REQUIRE(!utf8_is_control(cell.glyph) && utf8_code_columns(cell.glyph) == 1);
        REQUIRE(is_colour(cell.style.fg) && is_colour(cell.style.bg));
    }
    for (int seat = 0; seat < CANVAS_MAX_FOCUS && canvas->width && canvas->height; seat++)
        REQUIRE(canvas_contains(canvas, canvas->focus[seat].x, canvas->focus[seat].y));
}

/* A client uses these as indexes, and divides by them. */
static void check_info(const FrameInfo *info)
{
    REQUIRE(info->tick >= 0 && info->length >= 0 && info->hz >= 0);
    REQUIRE(info->status <= STATUS_LOST && info->mode <= MODE_REPLAY);
    REQUIRE(info->seats >= 0 && info->seats <= MAX_SEATS);
    REQUIRE(info->winner >= NO_SEAT && info->winner < MAX_SEATS);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Frame frame = {0};
    LineReader lines = {.limit = MAX_SERVER_LINE_BYTES};
    Decompressor decompressor = {0};
    Buffer text = {0};
    decompressor_feed(&decompressor, (const char *)data, size, &text);
    lines_feed(&lines, text.bytes, text.size);
    decompressor_free(&decompressor);
    buffer_free(&text);
    for (Line line; lines_next(&lines, &line) == LINE_READY;) {
        JsonError error;
        cJSON *message = json_parse(line.text, line.size, MAX_JSON_DEPTH, &error);
        REQUIRE((message != NULL) == (error == JSON_OK));
        bool applied = frame_apply(&frame, message);
        REQUIRE(applied == frame.whole);
        check_info(&frame.info);
        cJSON_Delete(message);
    }
    check_canvas(&frame.canvas);
    lines_free(&lines);
    frame_free(&frame);
    return 0;
}
