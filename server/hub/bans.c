#include "server/hub/bans.h"

#include "common/utf8.h"
#include "server/store/ban_rows.h"

#include <stdlib.h>
#include <string.h>

static Ban *ban_of(Link *link)
{
    return CONTAINER_OF(link, Ban, link);
}

void bans_add(Hub *hub, const char *name, const Digest *user, const Origin *origin)
{
    LIST_FOR_EACH (link, &hub->bans)
        if (digest_equal(&ban_of(link)->who.user, user) &&
            strcmp(ban_of(link)->who.origin.text, origin->text) == 0)
            return;
    Ban *ban = must_alloc(sizeof *ban);
    snprintf(ban->name, sizeof ban->name, "%s", name);
    ban->who = (Payer){*user, *origin};
    list_append(&hub->bans, &ban->link);
}

bool bans_lift(Hub *hub, const char *name)
{
    int before = hub->bans.count;
    LIST_FOR_EACH (link, &hub->bans) {
        if (utf8_equal_folded(ban_of(link)->name, name)) {
            list_remove(&hub->bans, link);
            free(ban_of(link));
        }
    }
    return hub->bans.count < before;
}

bool bans_apply(const Hub *hub, const Digest *user, const Origin *origin)
{
    LIST_FOR_EACH (link, &hub->bans)
        if (payer_covers(&ban_of(link)->who, user, origin))
            return true;
    return false;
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
    LIST_FOR_EACH (link, &hub->bans) {
        const Ban *ban = ban_of(link);
        snprintf(row->name, sizeof row->name, "%s", ban->name);
        snprintf(row->origin, sizeof row->origin, "%s", ban->who.origin.text);
        (row++)->user = ban->who.user;
    }
    return ban_rows_replace(rows, hub->bans.count);
}

static void on_loaded(void *hub, const BanRow *row)
{
    Origin origin;
    snprintf(origin.text, sizeof origin.text, "%s", row->origin);
    bans_add(hub, row->name, &row->user, &origin);
}

void bans_load(Hub *hub, Database *database)
{
    ban_rows_load(database, on_loaded, hub);
}
