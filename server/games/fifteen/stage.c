#include "server/games/fifteen/stage.h"

#include <string.h>

enum { POSITIONS_PER_SLICE = 2000 };

/* The home that is filled together with this one. The end of a row or column cannot be filled
 * without moving its neighbour, so the two go in as a pair. */
static int partner_of(int size, Point home)
{
    int last_but_one = size - 2;
    if (home.x == last_but_one && home.y <= last_but_one)
        home.x++;
    else if (home.x < last_but_one && home.y == last_but_one)
        home.y++;
    return home.y * size + home.x;
}

/* Also marks the places of the finished stages before it. */
static StagePosition find_goal(const Board *board, bool finished[])
{
    for (int y = 0; y < board->size - 1; y++) {
        for (int x = 0; x < board->size - 1; x++) {
            int home = y * board->size + x;
            int partner = partner_of(board->size, (Point){x, y});
            if (!board_in_place(board, home) || !board_in_place(board, partner))
                return (StagePosition){.first = (uint8_t)home, .second = (uint8_t)partner};
            finished[home] = finished[partner] = true;
        }
    }
    uint8_t last = (uint8_t)(board_places(board) - 2);
    return (StagePosition){.first = last, .second = last};
}

static void map_moves(Stage *stage, const Board *board, const bool finished[])
{
    for (int gap = 0; gap < board_places(board); gap++) {
        for (Heading move = 0; move < HEADING_COUNT; move++) {
            Board probe = {.size = board->size, .gap = (uint8_t)gap};
            board_slide(&probe, move);
            stage->gap_after[gap][move] = finished[probe.gap] ? (uint8_t)gap : probe.gap;
        }
    }
}

static int index_of(StagePosition at)
{
    return (at.gap * BOARD_MAX_TILES + at.first) * BOARD_MAX_TILES + at.second;
}

static void reach(Stage *stage, StagePosition at, Heading move)
{
    if (stage->reached_by[index_of(at)])
        return;
    stage->reached_by[index_of(at)] = (uint8_t)(1 + move);
    stage->queue[stage->count++] = at;
}

void stage_start(Stage *stage, const Board *board)
{
    bool finished[BOARD_MAX_TILES] = {false};
    stage->goal = find_goal(board, finished);
    map_moves(stage, board, finished);
    stage->start = (StagePosition){.gap = board->gap};
    for (int place = 0; place < board_places(board); place++) {
        if (board->tiles[place] == stage->goal.first + 1)
            stage->start.first = (uint8_t)place;
        if (board->tiles[place] == stage->goal.second + 1)
            stage->start.second = (uint8_t)place;
    }
    memset(stage->reached_by, 0, sizeof stage->reached_by);
    stage->next = stage->count = 0;
    reach(stage, stage->start, HEADING_COUNT);
}

static StagePosition after(const Stage *stage, StagePosition at, Heading move)
{
    uint8_t gap = stage->gap_after[at.gap][move];
    return (StagePosition){gap, at.first == gap ? at.gap : at.first,
                           at.second == gap ? at.gap : at.second};
}

/* The longest stage takes well under ROUTE_MAX_MOVES: some five moves a step, for two tiles. */
static Route trace_route(const Stage *stage, StagePosition at)
{
    Route backwards = {0};
    while (index_of(at) != index_of(stage->start)) {
        Heading move = (Heading)(stage->reached_by[index_of(at)] - 1);
        route_add(&backwards, move);
        at = after(stage, at, heading_reverse(move));
    }
    Route route = {0};
    for (int i = backwards.length - 1; i >= 0; i--)
        route_add(&route, route_move(&backwards, i));
    return route;
}

RouteStatus stage_advance(Stage *stage, Route *route)
{
    for (int i = 0; i < POSITIONS_PER_SLICE; i++) {
        if (stage->next == stage->count)
            return ROUTE_NOT_FOUND;
        StagePosition at = stage->queue[stage->next++];
        if (at.first == stage->goal.first && at.second == stage->goal.second) {
            *route = trace_route(stage, at);
            return ROUTE_FOUND;
        }
        for (Heading move = 0; move < HEADING_COUNT; move++)
            reach(stage, after(stage, at, move), move);
    }
    return ROUTE_PENDING;
}
