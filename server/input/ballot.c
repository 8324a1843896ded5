#include "server/input/ballot.h"

#include <assert.h>
#include <stdio.h>

static_assert((int)MAX_VOTED_KEYS >= (int)GAME_MAX_ACTIONS, "a tally has room for every action");

static bool counts_now(const Ballot *ballot, const Vote *vote)
{
    return vote->ballot == ballot->closed + 1;
}

void ballot_withdraw(Ballot *ballot, Vote *vote)
{
    if (counts_now(ballot, vote))
        ballot->counts[vote->action]--;
    *vote = (Vote){0};
}

void ballot_cast(Ballot *ballot, Vote *vote, int action)
{
    if (counts_now(ballot, vote) && vote->action == action)
        return;
    ballot_withdraw(ballot, vote);
    *vote = (Vote){ballot->closed + 1, action};
    if (ballot->counts[action]++ == 0)
        ballot->first_cast[action] = ballot->cast++;
}

static bool beats(const Ballot *ballot, int action, int rival)
{
    if (ballot->counts[action] != ballot->counts[rival])
        return ballot->counts[action] > ballot->counts[rival];
    return ballot->first_cast[action] < ballot->first_cast[rival];
}

VoteCount ballot_count(const Ballot *ballot, const Game *game)
{
    VoteCount count = {0};
    for (int action = 0, listed = 0; action < GAME_MAX_ACTIONS; action++) {
        if (ballot->counts[action] == 0)
            continue;
        snprintf(count.keys[listed].key, KEY_SIZE, "%s", game->actions[action].keys[0]);
        count.keys[listed++].count = ballot->counts[action];
    }
    return count;
}

int ballot_close(Ballot *ballot, const Game *game)
{
    VoteCount count = ballot_count(ballot, game);
    int winner = NO_ACTION;
    for (int action = 0; action < GAME_MAX_ACTIONS; action++)
        if (ballot->counts[action] > 0 && (winner == NO_ACTION || beats(ballot, action, winner)))
            winner = action;
    ballot_discard(ballot);
    ballot->last_count = count;
    return winner;
}

void ballot_discard(Ballot *ballot)
{
    *ballot = (Ballot){.closed = ballot->closed + 1};
}
