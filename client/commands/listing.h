/* The commands that print and exit. */
#pragma once

#include "client/commands/arguments.h"

int listing_rooms(ClientState *client, const Arguments *arguments, Problem *problem);
int listing_games(ClientState *client, const Arguments *arguments, Problem *problem);
int listing_scores(ClientState *client, const Arguments *arguments, Problem *problem);
int listing_runs(ClientState *client, const Arguments *arguments, Problem *problem);
int listing_standings(ClientState *client, const Arguments *arguments, Problem *problem);
