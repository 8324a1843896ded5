#include "client/link/spelling.h"

#include "common/base.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_WORD = 32, SHORTEST_PREFIX = 3, LETTERS_PER_SLIP = 3 };

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* The fewest letters to add, drop, change or swap with a neighbour. */
static int count_slips(const char *a, int a_size, const char *b, int b_size)
{
    int slips[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= a_size; i++) {
        for (int j = 0; j <= b_size; j++) {
            if (i == 0 || j == 0) {
                slips[i][j] = i + j;
                continue;
            }
            int best = min_int(slips[i - 1][j], slips[i][j - 1]) + 1;
            best = min_int(best, slips[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = min_int(best, slips[i - 2][j - 2] + 1);
            slips[i][j] = best;
        }
    }
    return slips[a_size][b_size];
}

void spelling_consider(Spelling *spelling, const char *word)
{
    int typed_size = (int)strnlen(spelling->typed, LONGEST_WORD);
    int word_size = (int)strnlen(word, LONGEST_WORD);
    int distance = count_slips(spelling->typed, typed_size, word, word_size);
    bool begun =
        typed_size >= SHORTEST_PREFIX && strncasecmp(spelling->typed, word, typed_size) == 0;
    bool close = begun || distance <= max_int(1, word_size / LETTERS_PER_SLIP);
    if (close && (!spelling->nearest || distance < spelling->distance)) {
        spelling->nearest = word;
        spelling->distance = distance;
    }
}
