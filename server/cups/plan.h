/* What a cup's host has chosen. */
#pragma once

#include "proto/protocol.h"
#include "server/games/game.h"

typedef struct {
    const Game *games[MAX_CUP_ROUNDS];
    int rounds;
    int seconds; /* of each */
    bool final;
} CupPlan;

/* Reads a request's `cup`. False, with the reason and its code, if it makes no sense. */
bool plan_from_json(CupPlan *plan, const cJSON *fields, ErrorCode *code, Problem *problem);
/* Adds `games`, `seconds` and `final`. */
void plan_to_json(const CupPlan *plan, cJSON *fields);
/* The first of its games in which several can compete, or else the server's. */
const Game *plan_final_game(const CupPlan *plan);
