/* Who holds which name. A name is one user's at a time, and so is every name that looks like it. */
#pragma once

#include "proto/protocol.h"
#include "server/base/map.h"
#include "server/base/secret.h"

/* Start with a salt in each map. */
typedef struct {
    Map spellings, looks;
    struct USpoofChecker *checker;
    int last_number; /* that a namesake was given */
} Names;

/* Who holds it under exactly that spelling, or else under one like it; or NULL. */
const Digest *names_holder(Names *names, const char *name, bool exactly);
bool names_is_free(Names *names, const char *name, const Digest *user);
/* What to try in place of `wanted`, the second time and after: that with a number added. */
void names_add_number(Names *names, const char *wanted, int attempt, char numbered[NAME_SIZE]);

/* A name is let go once for each hold. Holding doesn't ask whether it is free, since a stored name
 * stays its holder's although another has one like it. */
void names_hold(Names *names, const char *name, const Digest *user, int holds);
void names_release(Names *names, const char *name);
void names_free(Names *names);
