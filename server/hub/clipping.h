/* A clip being drawn, as a chore that takes its payer's turns. It goes on by itself, so whoever
 * doesn't come for the result keeps nobody else from having one. */
#pragma once

#include "server/clips/clip.h"
#include "server/hub/loading.h"

enum { CLIPS_AT_ONCE = 32, CLIPS_PER_SECOND = 1, CLIPS_IN_A_BURST = 20 };

typedef struct Clipping Clipping;

/* Takes one of the few places. NULL, with the reason, if the payer's address or the server has had
 * its fill. */
Clipping *clipping_new(Hub *hub, const Payer *payer, Problem *refusal);
/* Give it one of these two to draw. The loading, or the words, must outlast it. */
void clipping_start(Clipping *clipping, Loading *loading, ClipRange range);
void clipping_start_card(Clipping *clipping, const char *title, const char *line);
/* The Waiters to wake when it has finished. */
List *clipping_waiters(Clipping *clipping);
/* NULL until it has finished. It is empty if the run is damaged. */
const Buffer *clipping_file(const Clipping *clipping);
/* Finished or not. It takes NULL. */
void clipping_free(Clipping *clipping);
