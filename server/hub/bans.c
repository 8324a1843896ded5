#include "server/hub/bans.h"

#include "common/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { HOUR = 60 * 60, DAY = 24 * HOUR };

static Ban *ban_of(Link *link)
{
    return CONTAINER_OF(link, Ban, link);
}

static void add_row(void *context, const BanRow *row)
{
    Hub *hub = context;
    LIST_FOR_EACH (link, &hub->bans) {
        BanRow *old = &ban_of(link)->row;
        if (digest_equal(&old->who.user, &row->who.user) &&
            strcmp(old->who.origin.text, row->who.origin.text) == 0) {
            old->until = old->until ? row->until : 0;
            return;
        }
    }
    Ban *ban = must_alloc(sizeof *ban);
    ban->row = *row;
    list_append(&hub->bans, &ban->link);
}

void bans_add(Hub *hub, const char *name, const Payer *who, bool whole_address)
{
    BanRow row = {.who = *who, .until = whole_address ? 0 : hub->calendar() + DAY};
    snprintf(row.name, sizeof row.name, "%s", name);
    add_row(hub, &row);
}

bool bans_lift(Hub *hub, const char *name)
{
    int before = hub->bans.count;
    LIST_FOR_EACH (link, &hub->bans) {
        if (utf8_equal_folded(ban_of(link)->row.name, name)) {
            list_remove(&hub->bans, link);
            free(ban_of(link));
        }
    }
    return hub->bans.count < before;
}

bool ban_covers_address(const Hub *hub, const Ban *ban)
{
    return ban->row.who.origin.text[0] && (!ban->row.until || ban->row.until > hub->calendar());
}

const Ban *bans_find_at(const Hub *hub, const Origin *origin)
{
    const Ban *found = NULL;
    LIST_FOR_EACH (link, &hub->bans) {
        const Ban *ban = ban_of(link);
        if (strcmp(ban->row.who.origin.text, origin->text) == 0 && ban_covers_address(hub, ban) &&
            (!found || found->row.until))
            found = ban;
    }
    return found;
}

/* Someone who only shares an address is told so, and is not told that they have done anything. */
bool bans_admit(const Hub *hub, const Payer *who, bool is_newcomer, Problem *refusal)
{
    LIST_FOR_EACH (link, &hub->bans)
        if (digest_equal(&ban_of(link)->row.who.user, &who->user))
            return problem_set(refusal, "you are banned from this server");
    const Ban *nearby = bans_find_at(hub, &who->origin);
    if (!nearby || (nearby->row.until && !is_newcomer))
        return true;
    if (!nearby->row.until)
        return problem_set(refusal, "this server's host has shut out everyone at your address");
    return problem_set(refusal,
                       "someone else at your address was shut out, so for %d more hours only those "
                       "who have been here before can come from there",
                       (int)((nearby->row.until - hub->calendar() + HOUR - 1) / HOUR));
}

void bans_free(Hub *hub)
{
    LIST_FOR_EACH (link, &hub->bans)
        free(ban_of(link));
    hub->bans = (List){0};
}

Job *bans_save(const Hub *hub)
{
    BanRow *rows = must_alloc(hub->bans.count * sizeof *rows);
    BanRow *row = rows;
    LIST_FOR_EACH (link, &hub->bans)
        *row++ = ban_of(link)->row;
    return ban_rows_replace(rows, hub->bans.count);
}

void bans_load(Hub *hub, Database *database)
{
    ban_rows_load(database, add_row, hub);
}
