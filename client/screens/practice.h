/* The room's keys for going back to a moment: retrying, jumping between milestones, and walking the
 * tree of forks. Each takes a screen that begins with a Scrubber. */
#pragma once

#include "client/screens/screen.h"

/* Whether the game is lost; and whether it is, or a life has just been. */
bool practice_has_lost(const Screen *screen);
bool practice_can_retry(const Screen *screen);
void practice_retry(Screen *screen);

bool practice_is_in_fork(const Screen *screen);
void practice_retry_fork(Screen *screen);

bool practice_can_jump(const Screen *screen);
void practice_jump_back(Screen *screen);
void practice_jump_on(Screen *screen);

bool practice_has_branches(const Screen *screen);
bool practice_has_parent(const Screen *screen);
void practice_open_parent(Screen *screen);
