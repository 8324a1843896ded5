/* A short list of users, as text that can be stored as it is. */
#pragma once

#include "common/buffer.h"
#include "server/base/secret.h"

bool user_list_has(const Buffer *list, const Digest *user);
/* Adds them, unless they are there already. Past `most`, the oldest are forgotten. */
void user_list_add(Buffer *list, const Digest *user, int most);
/* Adds them without looking, which is quick however long the list is. */
void user_list_append(Buffer *list, const Digest *user);
