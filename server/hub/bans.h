/* Who is kept off the server. The host knows each by the name that they had. */
#pragma once

#include "server/hub/hub.h"
#include "server/store/ban_rows.h"

typedef struct {
    Link link;
    BanRow row;
} Ban;

/* Bars the user; and at their origin either everyone, or for a day those without a token. Either
 * the user or the origin may be empty. */
void bans_add(Hub *hub, const char *name, const Payer *who, bool whole_address);
/* In any letter case. False if no ban has that name. */
bool bans_lift(Hub *hub, const char *name);
/* False, with the reason, if they are kept out. A newcomer has no token of ours. */
bool bans_admit(const Hub *hub, const Payer *who, bool is_newcomer, Problem *refusal);
/* Whether it keeps anyone else from that address out just now. */
bool ban_covers_address(const Hub *hub, const Ban *ban);
/* One that does so for this address, or NULL. A ban of everyone there comes before others. */
const Ban *bans_find_at(const Hub *hub, const Origin *origin);
void bans_free(Hub *hub);

/* A job for store_write. */
Job *bans_save(const Hub *hub);
void bans_load(Hub *hub, Database *database);
