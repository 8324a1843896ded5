/* A watcher's keys for playing the past: slower, faster, and the last few seconds again. They are
 * for a screen that begins with a Scrubber. */
#pragma once

#include "client/screens/screen.h"

/* Whether they see the past in private, and aren't wanted in the game meanwhile. */
bool playback_is_private(const Screen *screen);
bool playback_is_playing(const Screen *screen);
bool playback_has_speed(const Screen *screen);
bool playback_is_possible(const Screen *screen);
bool playback_offers_again(const Screen *screen);

/* Stops or plays a private review, and begins one if there is none. */
void playback_toggle(Screen *screen);
void playback_slower(Screen *screen);
void playback_faster(Screen *screen);
void playback_again(Screen *screen);

/* The rows for a room's bindings. */
/* clang-format off */
#define PLAYBACK_BINDINGS \
    {{'p', ' '}, playback_toggle, playback_is_playing, "p", "pause", NULL}, \
    {{'p', ' '}, playback_toggle, playback_is_private, "p", "play", NULL}, \
    {{',', '<'}, playback_slower, playback_has_speed, ",", "slower", NULL}, \
    {{'.', '>'}, playback_faster, playback_has_speed, ".", "faster", NULL}, \
    {{',', '<'}, playback_slower, playback_is_possible, ",", NULL, "watch slower"}, \
    {{'.', '>'}, playback_faster, playback_is_possible, ".", NULL, "faster, to catch up"}, \
    {{'z'}, playback_again, playback_offers_again, "z", "again", NULL}, \
    {{'z'}, playback_again, playback_is_possible, "z", NULL, "see the last 5 s again"}
/* clang-format on */
