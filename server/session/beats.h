/* Beats find a reader that has fallen behind. TCP can't: kernels hide minutes of backlog. */
#pragma once

#include "server/session/session.h"

void beats_start(Session *session);
void beats_answer(Session *session, int number);
