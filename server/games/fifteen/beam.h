/* A beam search: breadth first, but keeping only the most promising boards at each depth. Its
 * routes are nearly the shortest, but nothing says that it will find one. */
#pragma once

#include "server/games/fifteen/board.h"
#include "server/games/fifteen/route.h"

enum {
    BEAM_WIDTH = 600,
    BEAM_MAX_OFFERS = BEAM_WIDTH * (HEADING_COUNT - 1), /* no move undoes the last */
    BEAM_SEEN_SLOTS = 8192,
};

typedef struct {
    uint32_t hash;
    uint8_t bound;
    Board board;
    Route route; /* from the start to here */
} BeamNode;

/* A move that might earn a place at the next depth. */
typedef struct {
    uint16_t parent;
    uint8_t move;
    uint8_t bound;
} BeamOffer;

typedef struct {
    int depth;
    int count;                      /* of nodes at this depth, which are in order of their bounds */
    BeamNode layers[2][BEAM_WIDTH]; /* for even and odd depths */
    BeamOffer offers[BEAM_MAX_OFFERS];
    BeamOffer ranked[BEAM_MAX_OFFERS];
    uint32_t seen[BEAM_SEEN_SLOTS]; /* hashes of recent boards */
} Beam;

void beam_start(Beam *beam, const Board *board);
/* Goes one move deeper. On ROUTE_FOUND, `route` solves the board. */
RouteStatus beam_advance(Beam *beam, Route *route);
