/* Clips of every game, as giflib reads them back. */
#include "common/utf8.h"
#include "server/clips/caption.h"
#include "server/clips/clip.h"
#include "server/clips/painter.h"
#include "server/games/list.h"
#include "tests/support/random_run.h"
#include "tests/support/unit.h"

#include <gif_lib.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const Buffer *file;
    size_t at;
} Reading;

/* What a viewer is left with, and how long it took to get to that last frame. */
typedef struct {
    int width, height, hundredths;
    uint32_t *colours;
} Seen;

static int read_bytes(GifFileType *gif, GifByteType *bytes, int size)
{
    Reading *reading = gif->UserData;
    size = min_int(size, (int)(reading->file->size - reading->at));
    memcpy(bytes, reading->file->bytes + reading->at, size);
    reading->at += size;
    return size;
}

static void show_frame(GifFileType *gif, int index, Seen *seen)
{
    const SavedImage *frame = &gif->SavedImages[index];
    GifImageDesc place = frame->ImageDesc;
    GraphicsControlBlock control;
    assert_true(DGifSavedExtensionToGCB(gif, index, &control) && control.DelayTime >= 2);
    seen->hundredths += index < gif->ImageCount - 1 ? control.DelayTime : 0;
    for (int at = 0; at < place.Width * place.Height; at++) {
        GifColorType colour = gif->SColorMap->Colors[frame->RasterBits[at]];
        if (frame->RasterBits[at] != control.TransparentColor)
            seen->colours[(place.Top + at / place.Width) * seen->width + place.Left +
                          at % place.Width] = colour.Red << 16 | colour.Green << 8 | colour.Blue;
    }
}

static Seen watch(const Timeline *timeline, ClipRange range)
{
    Buffer file = {0};
    Clip *clip = clip_new(timeline, &(RunLabel){0}, range);
    while (!clip_advance(clip, &file))
        continue;
    clip_free(clip);
    GifFileType *gif = DGifOpen(&(Reading){&file, 0}, read_bytes, NULL);
    assert_true(gif && DGifSlurp(gif));
    Seen seen = {gif->SWidth, gif->SHeight,
                 .colours = must_alloc(sizeof(uint32_t) * gif->SWidth * gif->SHeight)};
    for (int i = 0; i < gif->ImageCount; i++)
        show_frame(gif, i, &seen);
    DGifCloseFile(gif, NULL);
    buffer_free(&file);
    return seen;
}

static void check_clip(const Setup *setup)
{
    RandomRun run = random_run_start(setup, 1, setup->game->hz(&setup->options) ? 0 : 100);
    int hz = timeline_pace_hz(&run.timeline);
    while (run.timeline.length < 3 * hz && random_run_step(&run))
        continue;
    int last = run.timeline.length;
    Seen moving = watch(&run.timeline, (ClipRange){0, last});
    Seen still = watch(&run.timeline, (ClipRange){last, last});
    assert_int_equal(moving.hundredths, (100 * last + hz / 2) / hz);
    assert_true(moving.width >= LEAST_CLIP_WIDTH);
    assert_memory_equal(moving.colours, still.colours,
                        sizeof(uint32_t) * still.width * still.height);
    free(moving.colours);
    free(still.colours);
    random_run_end(&run);
}

TEST(frames_add_up_to_the_last_picture_in_the_real_time)
{
    for (int i = 0; i < games_count(); i++) {
        Setup setup = random_run_setup(games_at(i), NULL, games_at(i)->max_seats, "1");
        check_clip(&setup);
    }
    Setup fast = random_run_setup(games_find("snake"), "{\"speed\": 60, \"width\": 100}", 1, "1");
    check_clip(&fast);
}

static void assert_caption(const char *name, const char *expected)
{
    RunLabel label = {.name_count = 1};
    Caption caption;
    Buffer text = {0};
    snprintf(label.names[0], NAME_SIZE, "%s", name);
    caption_init(&caption, "", &label);
    for (int i = 2; i < caption.count; i++)
        utf8_add(&text, caption.codes[i]);
    assert_string_equal(text.bytes, expected);
    buffer_free(&text);
}

TEST(a_name_is_readable_or_has_a_stand_in)
{
    assert_caption("Zoe\u0308 Жук", "Zo\u00eb Жук");
    assert_caption("\u05d0\u05d1\u05d2", "\u05d2\u05d1\u05d0");
    assert_caption("\u0628\u0628", "\ufe90\ufe91");
    assert_caption("ada\U0010fffd", "ada□");
    assert_caption("अनिल", "player 1");
    assert_true(caption_suits_cells("Жук") && !caption_suits_cells("\u05d0"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_add_up_to_the_last_picture_in_the_real_time),
        cmocka_unit_test(a_name_is_readable_or_has_a_stand_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
