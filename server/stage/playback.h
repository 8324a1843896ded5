/* A review that moves by itself. */
#pragma once

#include "server/stage/stage.h"

/* Plays on in private from the tick that they see, and returns when the history runs out, unless
 * the game ends there while the rest see an earlier tick. An instant replay goes back first, and
 * afterwards hurries to the present; or in a review, goes on as that was. */
void viewer_play(Viewer *viewer, Playback playback);
/* False if that would do nothing, as going faster does in the present. */
bool viewer_would_move(const Viewer *viewer, Playback playback);
