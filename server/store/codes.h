/* A short code that stands for a token, so that a person can be themselves somewhere else.
 *
 * The code follows from the token. The database has only its digest, and the token sealed with the
 * code, so a copy of the database gives neither away. */
#pragma once

#include "proto/protocol.h"
#include "server/base/origin.h"
#include "server/store/database.h"

enum { CODE_SIZE = sizeof "0000-0000-0000" };

void code_from_token(const char *token, char code[CODE_SIZE]);
/* `name` is the one to come back under. False, with the reason, if that is past the budget. */
bool codes_add(Database *database, const char *token, const char *name, const Payer *payer,
               int64_t budget, Problem *refusal);
/* The code may be typed in any letter case, with or without its dashes. False if it is unknown. */
bool codes_find(Database *database, const char *typed, char token[SECRET_TOKEN_SIZE],
                char name[NAME_SIZE]);
