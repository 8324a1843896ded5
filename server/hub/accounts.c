#include "server/hub/accounts.h"

#include "server/hub/hub.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define WHAT "memory for games' histories"

static Account *account_at(Link *link)
{
    return CONTAINER_OF(link, Account, link);
}

Account *accounts_open(Hub *hub, const Payer *payer, Timeline *timeline)
{
    Account *account = must_alloc(sizeof *account);
    *account = (Account){.payer = *payer, .open = true, .timeline = timeline};
    list_append(&hub->accounts, &account->link);
    if (timeline)
        timeline_set_meter(timeline, &account->meter);
    return account;
}

/* A closed account lasts while others share what it counts. */
static bool free_if_settled(Hub *hub, Account *account)
{
    if (account->open || account->meter.bytes > 0)
        return false;
    list_remove(&hub->accounts, &account->link);
    free(account);
    return true;
}

void accounts_close(Hub *hub, Account *account)
{
    if (!account)
        return;
    account->open = false;
    account->timeline = NULL;
    free_if_settled(hub, account);
}

static Usage usage_of(Hub *hub, const Payer *payer)
{
    Usage usage = {0};
    LIST_FOR_EACH (link, &hub->accounts) {
        const Account *account = account_at(link);
        if (free_if_settled(hub, account_at(link)))
            continue;
        usage.all += account->meter.bytes;
        if (strcmp(account->payer.user.text, payer->user.text) == 0)
            usage.user += account->meter.bytes;
        if (payer->origin.text[0] && strcmp(account->payer.origin.text, payer->origin.text) == 0)
            usage.origin += account->meter.bytes;
    }
    return usage;
}

int64_t accounts_total(Hub *hub)
{
    return usage_of(hub, &(Payer){0}).all;
}

void accounts_free(Hub *hub)
{
    accounts_total(hub);
    assert(hub->accounts.count == 0);
}

bool accounts_admit(Hub *hub, const Payer *payer, Problem *refusal)
{
    Usage usage = usage_of(hub, payer);
    return usage_fits(&usage, hub->settings.max_history, WHAT, refusal);
}

bool accounts_allow_growth(Hub *hub, const Payer *payer, Problem *refusal)
{
    Usage usage = usage_of(hub, payer);
    return usage_fits(&usage, hub->settings.max_history / 4 * 5, WHAT, refusal);
}

const Timeline *accounts_find_relative(const Hub *hub, const Timeline *timeline, bool played,
                                       int *ticks)
{
    const Timeline *closest = NULL;
    *ticks = 0;
    if (input_log_full_blocks(&timeline->log) == 0)
        return NULL;
    LIST_FOR_EACH (link, &hub->accounts) {
        const Timeline *other = account_at(link)->timeline;
        int common = other && other != timeline ? timeline_common_ticks(timeline, other) : 0;
        if (common > 0 && played)
            common = min_int(common, other->length);
        if (common > *ticks) {
            *ticks = common;
            closest = other;
        }
    }
    return closest;
}
