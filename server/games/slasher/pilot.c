/* Slasher's autopilot: an A* search over cells and headings, made afresh on every tick. A route
 * costs its ticks, and more for each mirror that it drops and each pursuer that it would meet.
 *
 * Left at that it would hardly ever die, and would leave people no snitch to catch. So it takes a
 * moment to notice where the snitch has gone, and now and then it forgets the pursuers.
 *
 * It goes for a blade before the snitch, and with one in hand for any pursuer that is nearer. */
#include "server/games/slasher/slasher.h"

enum { MIRROR_COST = 6, DANGER_COST = 60 };
enum { FORECAST_TICKS = 7 }; /* with the present, a bit each in a byte */
enum { LAPSE_PERIOD = 53, LAPSE_TICKS = 12, DODGE_TICKS = 3 };
enum { QUARRY_TICKS = 48, BLADE_MARGIN_TICKS = 8 };
enum { MAX_VISITS = 600, MAX_ROUTES = MAX_VISITS * MIRROR_KINDS + 1 };

typedef struct {
    Mover end;
    uint8_t first; /* the Mirror dropped on its first tick */
    uint16_t ticks;
    uint16_t cost;
    uint16_t rest; /* a guess at the cost from `end` to the quarry */
} Route;

typedef struct {
    const SlasherState *game;
    Point quarry[QUARRY_TICKS];         /* where it will be on each tick from now */
    uint8_t danger[SLASHER_MAX_CELLS];  /* a bit per tick from now */
    uint8_t visited[SLASHER_MAX_CELLS]; /* a bit per Heading */
    int route_count;
    Route routes[MAX_ROUTES]; /* a binary heap, the most promising first */
} Search;

/* Of two that promise the same, the one that has come further ends the search sooner. */
static bool is_better(const Route *a, const Route *b)
{
    int lead = (b->cost + b->rest) - (a->cost + a->rest);
    return lead > 0 || (lead == 0 && a->rest < b->rest);
}

static void push_route(Search *search, Route route)
{
    int at = search->route_count++;
    for (; at > 0 && is_better(&route, &search->routes[(at - 1) / 2]); at = (at - 1) / 2)
        search->routes[at] = search->routes[(at - 1) / 2];
    search->routes[at] = route;
}

static Route pop_route(Search *search)
{
    Route *routes = search->routes;
    Route best = routes[0];
    Route last = routes[--search->route_count];
    int at = 0;
    for (int child = 1; child < search->route_count; at = child, child = 2 * at + 1) {
        child += child + 1 < search->route_count && is_better(&routes[child + 1], &routes[child]);
        if (!is_better(&routes[child], &last))
            break;
        routes[at] = routes[child];
    }
    routes[at] = last;
    return best;
}

/* Supposes that the pursuer keeps its course, so one that turns can take the pilot by surprise. A
 * cell is also marked for the tick on which the pursuer leaves it, since a swap is a touch. */
static void forecast(Search *search, const Pursuer *pursuer)
{
    const SlasherState *game = search->game;
    Mover at = pursuer->at;
    for (int tick = pursuer->warning + 1; tick <= FORECAST_TICKS; tick++) {
        uint8_t bit = (uint8_t)(1 << tick);
        search->danger[slasher_index(game, mover_cell(at))] |= bit;
        if (slasher_pursuers_move_on(game, game->tick + tick))
            at = slasher_advance(game, at);
        search->danger[slasher_index(game, mover_cell(at))] |= bit;
    }
}

static bool is_dangerous(const Search *search, Point cell, int tick)
{
    return tick <= FORECAST_TICKS && search->danger[slasher_index(search->game, cell)] >> tick & 1;
}

/* The distance, and one mirror unless the quarry is dead ahead. */
static int guess_rest(const Search *search, Mover from, int tick)
{
    Point cell = mover_cell(from);
    Point goal = search->quarry[min_int(tick, QUARRY_TICKS - 1)];
    int distance = slasher_distance(cell, goal);
    bool in_line = cell.x == goal.x || cell.y == goal.y;
    bool closing = slasher_distance(heading_step(cell, from.heading), goal) < distance;
    return distance == 0 || (in_line && closing) ? distance : distance + MIRROR_COST;
}

/* Makes the route a tick longer in each way that the keys allow. */
static void branch(Search *search, const Route *route)
{
    Mover target = slasher_target(search->game, route->end);
    Point cell = mover_cell(target);
    Mirror present = slasher_mirror(search->game, cell);
    int ticks = route->ticks + 1;
    int cost = route->cost + 1 + DANGER_COST * is_dangerous(search, cell, ticks);
    for (Mirror drop = MIRROR_BACK; drop < MIRROR_KINDS; drop++) {
        bool drops = drop != MIRROR_NONE;
        Mover end = slasher_deflect(target, drops ? drop : present);
        if ((drops && drop == present) ||
            search->visited[slasher_index(search->game, cell)] >> end.heading & 1)
            continue;
        push_route(search, (Route){.end = end,
                                   .first = route->ticks == 0 ? (uint8_t)drop : route->first,
                                   .ticks = (uint16_t)ticks,
                                   .cost = (uint16_t)(cost + MIRROR_COST * drops),
                                   .rest = (uint16_t)guess_rest(search, end, ticks)});
    }
}

/* Returns whether this is the first route to end that way. */
static bool visit(Search *search, Mover end)
{
    uint8_t *headings = &search->visited[slasher_index(search->game, mover_cell(end))];
    bool first = !(*headings >> end.heading & 1);
    *headings |= (uint8_t)(1 << end.heading);
    return first;
}

/* The cheapest route to the quarry or, if that takes too long to find, the one that came nearest.
 */
static Route find_route(Search *search, Mover from)
{
    Route nearest = {.end = from, .first = MIRROR_NONE, .rest = UINT16_MAX};
    push_route(search, nearest);
    for (int i = 0; i < MAX_VISITS && search->route_count > 0 && nearest.rest > 0; i++) {
        Route route = pop_route(search);
        if (!visit(search, route.end))
            continue;
        if (route.rest < nearest.rest)
            nearest = route;
        branch(search, &route);
    }
    return nearest;
}

static bool is_clear_ahead(const Search *search, Mover at)
{
    for (int tick = 1; tick <= DODGE_TICKS; tick++) {
        at = slasher_advance(search->game, at);
        if (is_dangerous(search, mover_cell(at), tick))
            return false;
    }
    return true;
}

static bool has_noticed_snitch(const SlasherState *game)
{
    return slasher_snitch_stay(game) - game->snitch_ticks >= game->speed;
}

static bool is_watchful(const SlasherState *game, int seat)
{
    return (game->tick + seat * LAPSE_TICKS) % LAPSE_PERIOD >= LAPSE_TICKS;
}

static bool is_armed(const Hero *hero)
{
    return hero->blade > BLADE_MARGIN_TICKS;
}

/* The nearest pursuer, if one is nearer than the snitch. */
static const Pursuer *find_victim(const SlasherState *game, Point from)
{
    const Pursuer *victim = NULL;
    int nearest = slasher_distance(from, game->snitch);
    for (int i = 0; i < game->pursuer_count; i++) {
        int distance = slasher_distance(from, mover_cell(game->pursuers[i].at));
        if (game->pursuers[i].warning == 0 && distance < nearest) {
            victim = &game->pursuers[i];
            nearest = distance;
        }
    }
    return victim;
}

static void choose_quarry(Search *search, const Hero *hero)
{
    const SlasherState *game = search->game;
    const Pursuer *victim = is_armed(hero) ? find_victim(game, mover_cell(hero->at)) : NULL;
    Mover at = victim ? victim->at : mover_at(game->snitch, game->snitch_heading);
    for (int tick = 0; tick < QUARRY_TICKS; tick++) {
        search->quarry[tick] = game->blade_ticks > 0 ? game->blade : mover_cell(at);
        if (!victim)
            at = slasher_fly(game, at, game->tick + tick + 1);
        else if (slasher_pursuers_move_on(game, game->tick + tick + 1))
            at = slasher_advance(game, at);
    }
}

Mirror slasher_choose_mirror(const SlasherState *game, int seat)
{
    const Hero *hero = &game->heroes[seat];
    if (hero->lives == 0 || hero->key_count > 0)
        return MIRROR_NONE;
    Search search = {.game = game};
    for (int i = 0; i < game->pursuer_count && is_watchful(game, seat) && !is_armed(hero); i++)
        forecast(&search, &game->pursuers[i]);
    if (!has_noticed_snitch(game) && is_clear_ahead(&search, hero->at))
        return MIRROR_NONE;
    choose_quarry(&search, hero);
    return find_route(&search, hero->at).first;
}
