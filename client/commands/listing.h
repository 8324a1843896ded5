/* The commands that print and exit. */
#pragma once

#include "client/commands/arguments.h"

int listing_rooms(Session *session, const Arguments *arguments, Problem *problem);
int listing_games(Session *session, const Arguments *arguments, Problem *problem);
int listing_scores(Session *session, const Arguments *arguments, Problem *problem);
int listing_runs(Session *session, const Arguments *arguments, Problem *problem);
