/* Who is kept off the server. The host knows each by the name that they had. */
#pragma once

#include "server/hub/hub.h"

#define BANNED "you are banned from this server"

typedef struct {
    Link link;
    char name[NAME_SIZE];
    Payer who;
} Ban;

void bans_add(Hub *hub, const char *name, const Digest *user, const Origin *origin);
/* In any letter case. False if no ban has that name. */
bool bans_lift(Hub *hub, const char *name);
bool bans_apply(const Hub *hub, const Digest *user, const Origin *origin);
void bans_free(Hub *hub);

/* A job for store_write. */
Job *bans_save(const Hub *hub);
void bans_load(Hub *hub, Database *database);
