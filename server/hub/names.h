/* Who holds which name. A name belongs to one person at a time, in any letter case. */
#pragma once

#include "proto/protocol.h"
#include "server/base/map.h"
#include "server/base/secret.h"

/* Gives `wanted`, or that with a number added if somebody else holds it. A person may hold a name
 * several times over, and lets go once for each. */
void names_claim(Map *names, const char *wanted, const Digest *user, char given[NAME_SIZE]);
/* For a name that was stored as theirs, which they hold even if another holds one like it. */
void names_restore(Map *names, const char *name, const Digest *user, int holds);
void names_release(Map *names, const char *name);
/* NULL if nobody holds it. */
const Digest *names_holder(const Map *names, const char *name);
