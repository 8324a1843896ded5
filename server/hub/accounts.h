/* The budget for history in memory. Whatever holds a timeline has an account, which counts the
 * memory that the timeline takes for as long as anything shares it. */
#pragma once

#include "server/base/list.h"
#include "server/base/origin.h"
#include "server/history/timeline.h"

typedef struct Hub Hub;

typedef struct {
    Link link;
    Meter meter;
    Payer payer;
    bool open;
    const Timeline *timeline; /* or NULL */
} Account;

/* The timeline must stay where it is until accounts_close. Without one, the caller does the
 * counting. */
Account *accounts_open(Hub *hub, const Payer *payer, Timeline *timeline);
/* Call it after freeing the timeline, or handing it on. It takes NULL. */
void accounts_close(Hub *hub, Account *account);
void accounts_free(Hub *hub);

int64_t accounts_total(Hub *hub);
/* Whether that payer may have another room, or load another run. */
bool accounts_admit(Hub *hub, const Payer *payer, Problem *refusal);
/* Whether their games may go on. Those get a quarter more, so that a full server ends none. */
bool accounts_allow_growth(Hub *hub, const Payer *payer, Problem *refusal);
/* The open timeline that has most in common with this one, and how many ticks that is; or NULL.
 * With `played`, only ticks that the other has caught up with count. */
const Timeline *accounts_find_relative(const Hub *hub, const Timeline *timeline, bool played,
                                       int *ticks);
