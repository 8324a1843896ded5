/* For this folder: what an errand is about. */
#pragma once

#include "server/errands/errand.h"

enum { PARAMETER_SIZE = 32 };

/* Whether a stranger may learn anything at all. */
bool subject_is_open(const Hub *hub);
/* The room with that name if a stranger could walk in and watch; or NULL. */
Room *subject_find_room(const Hub *hub, const char *name);
/* Whether showing that run to strangers keeps ranks honest. */
bool subject_spoils_nothing(const Hub *hub, const Loading *loading);
/* False if the query doesn't have it. A value that is too long comes out as "?". */
bool subject_parameter(const ErrandOrder *order, const char *name, char value[PARAMETER_SIZE]);
