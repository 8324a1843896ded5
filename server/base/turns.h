/* A queue in which nobody can crowd out the rest: addresses take turns, so do the users at each
 * address, and one user's items keep their order. Start with a salt in `lanes`. */
#pragma once

#include "server/base/list.h"
#include "server/base/map.h"
#include "server/base/origin.h"

/* Embed it in the item that waits. */
typedef struct {
    Link link;
    struct Lane *lane; /* NULL unless it is waiting */
} Turn;

/* It must stay where it is while anything waits in it. */
typedef struct {
    Map lanes;
    List origins;
    int count;
} Turns;

/* Without a payer the item is the server's own, and that counts as one more address. */
void turns_add(Turns *turns, Turn *turn, const Payer *payer);
/* Removes the item whose turn it is, or returns NULL. */
Turn *turns_take(Turns *turns);
/* Does nothing to one that isn't waiting. */
void turn_cancel(Turn *turn);
/* False once the queue, or that payer's share of it, has reached the cap. This machine has no
 * address's share. */
bool turns_has_room(const Turns *turns, const Payer *payer, int cap);
/* How many items are waiting. */
Usage turns_usage(const Turns *turns, const Payer *payer);
void turns_free(Turns *turns);
