#include "server/base/turns.h"

#include <string.h>

typedef struct {
    char text[ORIGIN_SIZE + DIGEST_SIZE];
} LaneKey;

/* An origin's lane holds its users' lanes, and those hold the items. An empty one is freed. */
typedef struct Lane {
    Link link;
    Turns *turns;
    struct Lane *origin; /* NULL in an origin's own */
    List waiting;
    int count; /* of items */
    LaneKey key;
} Lane;

static LaneKey key_of(const Payer *payer, bool with_user)
{
    LaneKey key;
    char *end = stpcpy(key.text, payer ? payer->origin.text : "the server");
    if (with_user)
        stpcpy(stpcpy(end, "/"), payer ? payer->user.text : "");
    return key;
}

static List *list_for(Lane *lane)
{
    return lane->origin ? &lane->origin->waiting : &lane->turns->origins;
}

static Lane *enter_lane(Turns *turns, const Payer *payer, Lane *origin)
{
    LaneKey key = key_of(payer, origin);
    Lane *lane = map_ensure(&turns->lanes, key.text, sizeof *lane);
    if (lane->count == 0) {
        *lane = (Lane){.turns = turns, .origin = origin, .key = key};
        list_append(list_for(lane), &lane->link);
    }
    lane->count++;
    return lane;
}

static void leave_lane(Lane *lane)
{
    if (--lane->count > 0)
        return;
    list_remove(list_for(lane), &lane->link);
    map_remove(&lane->turns->lanes, lane->key.text);
}

void turns_add(Turns *turns, Turn *turn, const Payer *payer)
{
    turn->lane = enter_lane(turns, payer, enter_lane(turns, payer, NULL));
    list_append(&turn->lane->waiting, &turn->link);
    turns->count++;
}

void turn_cancel(Turn *turn)
{
    Lane *user = turn->lane;
    if (!user)
        return;
    Lane *origin = user->origin;
    list_remove(&user->waiting, &turn->link);
    turn->lane = NULL;
    user->turns->count--;
    leave_lane(user);
    leave_lane(origin);
}

/* Sends the first lane to the back, and returns it. */
static Lane *rotate(List *lanes)
{
    Link *first = lanes->first;
    list_remove(lanes, first);
    list_append(lanes, first);
    return CONTAINER_OF(first, Lane, link);
}

Turn *turns_take(Turns *turns)
{
    if (turns->count == 0)
        return NULL;
    Lane *user = rotate(&rotate(&turns->origins)->waiting);
    Turn *turn = CONTAINER_OF(user->waiting.first, Turn, link);
    turn_cancel(turn);
    return turn;
}

static int count_of(const Turns *turns, const Payer *payer, bool with_user)
{
    LaneKey key = key_of(payer, with_user);
    const Lane *lane = map_find(&turns->lanes, key.text);
    return lane ? lane->count : 0;
}

Usage turns_usage(const Turns *turns, const Payer *payer)
{
    return (Usage){payer->user.text[0] ? count_of(turns, payer, true) : 0,
                   payer->origin.text[0] ? count_of(turns, payer, false) : 0, turns->count};
}

bool turns_has_room(const Turns *turns, const Payer *payer, int cap)
{
    Usage usage = turns_usage(turns, payer);
    return usage_fits(&usage, cap, "", &(Problem){0});
}

void turns_free(Turns *turns)
{
    map_clear(&turns->lanes);
    *turns = (Turns){.lanes = turns->lanes};
}
