#include "server/hub/names.h"

#include "common/utf8.h"

#include <stdio.h>
#include <string.h>

/* Low numbers are tried in order, so a few namesakes get the same names each time. After that a
 * counter takes over, so that ten thousand guests don't each try ten thousand names. */
enum { LOW_NUMBERS = 9, LAST_NUMBER = 9999999 };

typedef struct {
    Digest user;
    int holds;
    int last_number; /* that a namesake was given */
} Holder;

/* Two people may have been stored under spellings that only later came to count as one name. The
 * second then holds theirs under a key for that exact spelling, which no folded name can equal. */
static void add_exact_key(Buffer *key, const char *name)
{
    buffer_printf(key, "\n%s", name);
}

static void add_key(Buffer *key, const Map *names, const char *name)
{
    add_exact_key(key, name);
    if (map_find(names, key->bytes))
        return;
    buffer_truncate(key, 0);
    utf8_add_folded(key, name);
}

static Holder *holder_of(Map *names, const char *name)
{
    Buffer key = {0};
    add_key(&key, names, name);
    Holder *holder = map_ensure(names, buffer_text(&key), sizeof(Holder));
    buffer_free(&key);
    return holder;
}

static bool take(Holder *holder, const Digest *user)
{
    if (holder->holds && !digest_equal(&holder->user, user))
        return false;
    holder->user = *user;
    holder->holds++;
    return true;
}

/* Drops whole characters from the name's end until the number fits. */
static void add_number(const char *name, int number, char numbered[NAME_SIZE])
{
    snprintf(numbered, NAME_SIZE, "%d", number);
    for (const char *end = name; *end;) {
        char longer[2 * NAME_SIZE];
        utf8_next_character(&end);
        int size = snprintf(longer, sizeof longer, "%.*s%d", (int)(end - name), name, number);
        if (size >= NAME_SIZE || utf8_name_columns(longer) > MAX_NAME_COLUMNS)
            return;
        memcpy(numbered, longer, size + 1);
    }
}

void names_claim(Map *names, const char *wanted, const Digest *user, char given[NAME_SIZE])
{
    Holder *first = holder_of(names, wanted);
    snprintf(given, NAME_SIZE, "%s", wanted);
    for (int tries = 2; !take(holder_of(names, given), user); tries++) {
        if (tries > LOW_NUMBERS)
            first->last_number = max_int(first->last_number % LAST_NUMBER, LOW_NUMBERS) + 1;
        add_number(wanted, tries > LOW_NUMBERS ? first->last_number : tries, given);
    }
}

void names_restore(Map *names, const char *name, const Digest *user, int holds)
{
    Holder *holder = holder_of(names, name);
    if (!take(holder, user)) {
        Buffer key = {0};
        add_exact_key(&key, name);
        holder = map_ensure(names, key.bytes, sizeof(Holder));
        holder->user = *user;
        holder->holds++;
        buffer_free(&key);
    }
    holder->holds += holds - 1;
}

void names_release(Map *names, const char *name)
{
    Buffer key = {0};
    add_key(&key, names, name);
    Holder *holder = map_find(names, buffer_text(&key));
    if (holder && --holder->holds == 0)
        map_remove(names, buffer_text(&key));
    buffer_free(&key);
}

const Digest *names_holder(const Map *names, const char *name)
{
    Buffer key = {0};
    add_key(&key, names, name);
    const Holder *holder = map_find(names, buffer_text(&key));
    buffer_free(&key);
    return holder ? &holder->user : NULL;
}
