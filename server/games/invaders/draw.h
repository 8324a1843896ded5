/* What the parts of Invaders' picture share. */
#pragma once

#include "server/games/invaders/invaders.h"

enum {
    RED = 196,
    BLUE = 33,
    GREEN = 34,
    ORANGE = 208,
    PINK = 199,
    GREY = 244,
    GOLD = 178,
    TEAL = 37
};

typedef struct {
    int colour;
    uint32_t shot, emblem;
} Livery;

static inline Livery livery_of(int seat)
{
    static const Livery liveries[INVADERS_SEATS] = {
        {RED, U'┃', U'▲'}, {BLUE, U'↑', U'◆'}, {GOLD, 'o', U'●'}, {TEAL, 'i', '$'}};
    return liveries[seat];
}

/* The top row, and under it what each ship has picked up or is waiting for. */
void words_draw_scores(const InvadersState *game, Canvas *canvas);
/* What is said on the field. It goes under everything that moves. */
void words_draw_news(const InvadersState *game, Canvas *canvas);
