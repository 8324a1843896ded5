/* Beats find a reader that has fallen behind. TCP can't: kernels hide minutes of backlog. */
#pragma once

#include "server/session/session.h"

void beats_start(Session *session);
void beats_answer(Session *session, int number);
/* For a session whose beats are judged by its relay. */
void beats_set_overdue(Session *session, bool overdue);
