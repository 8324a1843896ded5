/* A list of moves, packed so that a search can afford one for every board that it holds. */
#pragma once

#include "server/games/heading.h"

enum { ROUTE_MAX_MOVES = 240, ROUTE_MOVES_PER_BYTE = 4 };

/* A zeroed Route is empty and ready. */
typedef struct {
    uint8_t length;
    uint8_t moves[ROUTE_MAX_MOVES / ROUTE_MOVES_PER_BYTE];
} Route;

/* How a search for a route stands, after a slice of work. */
typedef enum { ROUTE_PENDING, ROUTE_FOUND, ROUTE_NOT_FOUND } RouteStatus;

static inline Heading route_move(const Route *route, int index)
{
    int shift = 2 * (index % ROUTE_MOVES_PER_BYTE);
    return (Heading)(route->moves[index / ROUTE_MOVES_PER_BYTE] >> shift & 3);
}

/* The route must have room. */
static inline void route_add(Route *route, Heading move)
{
    int shift = 2 * (route->length % ROUTE_MOVES_PER_BYTE);
    route->moves[route->length++ / ROUTE_MOVES_PER_BYTE] |= (uint8_t)(move << shift);
}
