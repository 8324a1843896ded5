#include "server/hub/names.h"

#include "common/utf8.h"

#include <stdio.h>
#include <string.h>

/* Low numbers are tried in order, so a few namesakes get the same names each time. After that a
 * counter takes over, so that ten thousand guests don't each try ten thousand names. */
enum { LOW_NUMBERS = 9, LAST_NUMBER = 9999999 };

typedef struct {
    Digest person;
    int holds;
    int last_number; /* that a namesake was given */
} Holder;

static Holder *holder_of(Table *names, const char *name)
{
    Buffer key = {0};
    utf8_add_folded(&key, name);
    Holder *holder = table_ensure(names, buffer_text(&key), sizeof(Holder));
    buffer_free(&key);
    return holder;
}

static bool take(Holder *holder, const Digest *person)
{
    if (holder->holds && !digest_equal(&holder->person, person))
        return false;
    holder->person = *person;
    holder->holds++;
    return true;
}

/* Shortens the name if the number wouldn't fit. */
static void add_number(const char *name, int number, char numbered[NAME_SIZE])
{
    int digits = snprintf(NULL, 0, "%d", number);
    int columns = digits;
    const char *end = name;
    for (const char *next = name; *next; end = next) {
        columns += utf8_code_columns(utf8_next(&next));
        if (columns > MAX_NAME_COLUMNS || next - name + digits >= NAME_SIZE)
            break;
    }
    snprintf(numbered, NAME_SIZE, "%.*s%d", (int)(end - name), name, number);
}

void names_claim(Table *names, const char *wanted, const Digest *person, char given[NAME_SIZE])
{
    Holder *first = holder_of(names, wanted);
    snprintf(given, NAME_SIZE, "%s", wanted);
    for (int tries = 2; !take(holder_of(names, given), person); tries++) {
        if (tries > LOW_NUMBERS)
            first->last_number = max_int(first->last_number % LAST_NUMBER, LOW_NUMBERS) + 1;
        add_number(wanted, tries > LOW_NUMBERS ? first->last_number : tries, given);
    }
}

void names_release(Table *names, const char *name)
{
    Buffer key = {0};
    utf8_add_folded(&key, name);
    Holder *holder = table_find(names, buffer_text(&key));
    if (holder && --holder->holds == 0)
        table_remove(names, buffer_text(&key));
    buffer_free(&key);
}

const Digest *names_holder(const Table *names, const char *name)
{
    Buffer key = {0};
    utf8_add_folded(&key, name);
    const Holder *holder = table_find(names, buffer_text(&key));
    buffer_free(&key);
    return holder ? &holder->person : NULL;
}
