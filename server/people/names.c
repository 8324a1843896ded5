#include "server/people/names.h"

#include "common/utf8.h"

#include <stdio.h>
#include <string.h>
#include <unicode/uspoof.h>

/* Low numbers are tried in order, so a few namesakes get the same names each time. After that a
 * counter takes over, so that ten thousand guests don't each try ten thousand names. */
enum { LOW_NUMBERS = 9, LAST_NUMBER = 9999999, LOOKS = 2, LOOK_SIZE = 32 * NAME_SIZE };

typedef struct {
    Digest user;
    int holds;
} Holder;

typedef char Look[LOOK_SIZE];

/* Unicode's skeleton (UTS #39), in which letters that can be mistaken for each other are one. */
static void find_skeleton(Names *names, const char *text, Look look)
{
    UErrorCode error = U_ZERO_ERROR;
    if (!names->checker)
        names->checker = uspoof_open(&error);
    uspoof_getSkeletonUTF8(names->checker, 0, text, -1, look, LOOK_SIZE, &error);
    if (error != U_ZERO_ERROR)
        snprintf(look, LOOK_SIZE, "%s", text);
}

/* "IAN" is "ian" in capitals, and also looks like "lan". So a name has a look for each reading. */
static void find_looks(Names *names, const char *name, Look looks[LOOKS])
{
    find_skeleton(names, name, looks[1]);
    for (int i = 0; i < LOOKS; i++) {
        Buffer folded = {0};
        utf8_add_folded(&folded, i == 0 ? name : looks[i]);
        find_skeleton(names, buffer_text(&folded), looks[i]);
        buffer_free(&folded);
    }
}

const Digest *names_holder(Names *names, const char *name, bool exactly)
{
    const Holder *holder = map_find(&names->spellings, name);
    if (!holder && !exactly) {
        Look looks[LOOKS];
        find_looks(names, name, looks);
        holder = map_find(&names->looks, looks[0]);
    }
    return holder ? &holder->user : NULL;
}

bool names_is_free(Names *names, const char *name, const Digest *user)
{
    const Holder *holder = map_find(&names->spellings, name);
    if (holder)
        return digest_equal(&holder->user, user);
    Look looks[LOOKS];
    find_looks(names, name, looks);
    for (int i = 0; i < LOOKS; i++) {
        holder = map_find(&names->looks, looks[i]);
        if (strcmp(looks[i], "autopilot") == 0 || (holder && !digest_equal(&holder->user, user)))
            return false;
    }
    return true;
}

/* Drops whole characters from the name's end until the number fits. */
void names_add_number(Names *names, const char *wanted, int attempt, char numbered[NAME_SIZE])
{
    if (attempt > LOW_NUMBERS)
        attempt = names->last_number = max_int(names->last_number % LAST_NUMBER, LOW_NUMBERS) + 1;
    snprintf(numbered, NAME_SIZE, "%d", attempt);
    for (const char *end = wanted; *end;) {
        char longer[2 * NAME_SIZE];
        utf8_next_character(&end);
        int size = snprintf(longer, sizeof longer, "%.*s%d", (int)(end - wanted), wanted, attempt);
        if (size >= NAME_SIZE || utf8_name_columns(longer) > MAX_NAME_COLUMNS)
            return;
        memcpy(numbered, longer, size + 1);
    }
}

/* Returns whether that took the key, or freed it. */
static bool count_holds(Map *map, const char *key, const Digest *user, int holds)
{
    Holder *holder = map_ensure(map, key, sizeof *holder);
    bool was_free = holder->holds == 0;
    if (was_free)
        holder->user = *user;
    holder->holds += holds;
    bool is_free = holder->holds <= 0;
    if (is_free)
        map_remove(map, key);
    return was_free != is_free;
}

void names_hold(Names *names, const char *name, const Digest *user, int holds)
{
    if (!count_holds(&names->spellings, name, user, holds))
        return;
    Look looks[LOOKS];
    find_looks(names, name, looks);
    for (int i = 0; i < LOOKS; i++)
        count_holds(&names->looks, looks[i], user, holds > 0 ? 1 : -1);
}

void names_release(Names *names, const char *name)
{
    names_hold(names, name, &(Digest){0}, -1);
}

void names_free(Names *names)
{
    map_clear(&names->spellings);
    map_clear(&names->looks);
    uspoof_close(names->checker);
}
