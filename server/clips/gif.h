/* Writes a GIF that loops, in memory and a few rows at a time. Only gif.c knows giflib. */
#pragma once

#include "common/buffer.h"
#include "server/clips/painter.h"

typedef struct Gif Gif;

Gif *gif_new(Point size);
/* It takes NULL. */
void gif_free(Gif *gif);
/* Of the file so far. */
int gif_bytes(const Gif *gif);

/* The next frame, which lies over those before it. Its pixels must last until all are added. */
void gif_begin_frame(Gif *gif, Patch patch);
/* Adds about that many of them. False if there were none left. */
bool gif_add_pixels(Gif *gif, int count);
/* How long the latest frame is shown, in hundredths of a second. */
void gif_set_delay(Gif *gif, int delay);
/* Returns the file. Nothing is left to do but free the Gif. */
Buffer gif_finish(Gif *gif, const Palette *palette);
