/* What people may type. The server enforces these; a client may use them to object sooner. */
#pragma once

#include "proto/protocol.h"

bool validate_name(const char *name, Problem *problem);
bool validate_room_name(const char *name, Problem *problem);
bool validate_seed(const char *seed, Problem *problem);
bool validate_chat(const char *text, Problem *problem);
/* A real date, as YYYY-MM-DD. */
bool validate_day(const char *day, Problem *problem);
/* Also gives the key's usual spelling: lower case, and `space` for " ". */
bool validate_key(const char *key, char usual[KEY_SIZE], Problem *problem);
