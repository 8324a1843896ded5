/* For this folder: what an errand is about, and how it ends. */
#pragma once

#include "server/errands/errand.h"

enum { STATUS_OK = 200, STATUS_BAD = 400, STATUS_FORBIDDEN = 403, STATUS_NOT_FOUND = 404 };
enum { STATUS_TOO_MANY = 429, STATUS_FAILED = 500, STATUS_UNAVAILABLE = 503 };
enum { PARAMETER_SIZE = 32 };

/* Whether a stranger may learn anything at all. */
bool subject_is_open(const Hub *hub);
/* The room with that name if a stranger could walk in and watch; or NULL. */
Room *subject_find_room(const Hub *hub, const char *name);
/* Whether showing that run to strangers keeps ranks honest. */
bool subject_spoils_nothing(const Hub *hub, const Loading *loading);
/* False if the query doesn't have it. A value that is too long comes out as "?". */
bool subject_parameter(const ErrandOrder *order, const char *name, char value[PARAMETER_SIZE]);
/* Gives the answer that is in the body, after which the errand's work is gone. */
void subject_answer(Errand *errand, int status);
