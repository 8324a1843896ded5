#include "server/base/user_list.h"

#include <stdio.h>
#include <string.h>

/* The start of a digest, which is 48 bits or more, and a space. */
enum { ENTRY_CHARACTERS = 12, ENTRY_SIZE = ENTRY_CHARACTERS + 1 };

bool user_list_has(const Buffer *list, const Digest *user)
{
    char entry[ENTRY_SIZE];
    snprintf(entry, sizeof entry, "%.*s", ENTRY_CHARACTERS, user->text);
    return strstr(buffer_text(list), entry);
}

void user_list_append(Buffer *list, const Digest *user)
{
    buffer_printf(list, "%.*s ", ENTRY_CHARACTERS, user->text);
}

void user_list_add(Buffer *list, const Digest *user, int most)
{
    if (user_list_has(list, user))
        return;
    user_list_append(list, user);
    if (list->size > (size_t)most * ENTRY_SIZE)
        buffer_drop_front(list, list->size - (size_t)most * ENTRY_SIZE);
}
