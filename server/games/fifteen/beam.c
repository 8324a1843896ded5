#include "server/games/fifteen/beam.h"

#include "server/games/fifteen/bound.h"

#include <string.h>

/* A board's hash is the xor of these, so a move updates it in two steps. */
static uint32_t hash_tile(int tile, int place)
{
    Rng rng = {(uint64_t)tile * BOARD_MAX_TILES + place};
    return (uint32_t)rng_next(&rng);
}

/* The table forgets, and may mistake one board for another. At worst that costs a good route. */
static bool see_first_time(Beam *beam, uint32_t hash)
{
    uint32_t *slot = &beam->seen[hash % BEAM_SEEN_SLOTS];
    bool fresh = *slot != hash;
    *slot = hash;
    return fresh;
}

void beam_start(Beam *beam, const Board *board)
{
    BeamNode *root = &beam->layers[0][0];
    *root = (BeamNode){.board = *board, .bound = (uint8_t)bound_of(board)};
    for (int place = 0; place < board_places(board); place++)
        if (place != board->gap)
            root->hash ^= hash_tile(board->tiles[place], place);
    beam->depth = 0;
    beam->count = 1;
    memset(beam->seen, 0, sizeof beam->seen);
    see_first_time(beam, root->hash);
}

static bool undoes(const Route *route, Heading move)
{
    return route->length > 0 && route_move(route, route->length - 1) == heading_reverse(move);
}

static int make_offers(Beam *beam)
{
    int count = 0;
    for (int parent = 0; parent < beam->count; parent++) {
        const BeamNode *node = &beam->layers[beam->depth % 2][parent];
        for (Heading move = 0; move < HEADING_COUNT; move++) {
            Board next = node->board;
            if (undoes(&node->route, move) || !board_slide(&next, move))
                continue;
            int bound = node->bound + bound_change(&node->board, &next);
            beam->offers[count++] = (BeamOffer){(uint16_t)parent, (uint8_t)move, (uint8_t)bound};
        }
    }
    return count;
}

/* A counting sort, lowest bound first. */
static void rank_offers(Beam *beam, int count)
{
    int starts[UINT8_MAX + 2] = {0};
    for (int i = 0; i < count; i++)
        starts[beam->offers[i].bound + 1]++;
    for (int bound = 1; bound < COUNT_OF(starts); bound++)
        starts[bound] += starts[bound - 1];
    for (int i = 0; i < count; i++)
        beam->ranked[starts[beam->offers[i].bound]++] = beam->offers[i];
}

static void make_child(const BeamNode *parent, BeamOffer offer, BeamNode *child)
{
    *child = *parent;
    board_slide(&child->board, offer.move);
    route_add(&child->route, offer.move);
    int tile = child->board.tiles[parent->board.gap];
    child->hash ^= hash_tile(tile, child->board.gap) ^ hash_tile(tile, parent->board.gap);
    child->bound = offer.bound;
}

static void accept_offers(Beam *beam, int count)
{
    const BeamNode *parents = beam->layers[beam->depth % 2];
    BeamNode *children = beam->layers[++beam->depth % 2];
    beam->count = 0;
    for (int i = 0; i < count && beam->count < BEAM_WIDTH; i++) {
        BeamNode *child = &children[beam->count];
        make_child(&parents[beam->ranked[i].parent], beam->ranked[i], child);
        beam->count += see_first_time(beam, child->hash);
    }
}

RouteStatus beam_advance(Beam *beam, Route *route)
{
    if (beam->count == 0 || beam->depth == ROUTE_MAX_MOVES)
        return ROUTE_NOT_FOUND;
    const BeamNode *best = &beam->layers[beam->depth % 2][0];
    if (best->bound == 0) {
        *route = best->route;
        return ROUTE_FOUND;
    }
    int count = make_offers(beam);
    rank_offers(beam, count);
    accept_offers(beam, count);
    return ROUTE_PENDING;
}
