#include "server/store/codes.h"

#include "server/store/runs.h"
#include "server/store/usage.h"

#include <ctype.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <string.h>

enum { CHARACTERS = 12, ROW_BYTES = 250, SEALED_BYTES = SECRET_TOKEN_SIZE - 1 };

/* It begins with a digit, so that a prompt can tell it from a name. */
void code_from_token(const char *token, char code[CODE_SIZE])
{
    char text[2 * SECRET_TOKEN_SIZE];
    snprintf(text, sizeof text, "code of %s", token);
    Digest digest = secret_digest(text);
    snprintf(code, CODE_SIZE, "%c%.3s-%.4s-%.4s", '0' + digest.text[0] % 10, digest.text + 1,
             digest.text + 4, digest.text + 8);
}

/* Codes have no i, l or o, so those are slips for the digits that they look like. */
static void tidy(const char *typed, char plain[CHARACTERS + 2])
{
    int size = 0;
    for (; *typed && size <= CHARACTERS; typed++) {
        int letter = tolower((uint8_t)*typed);
        if (letter != '-' && letter != ' ')
            plain[size++] = (char)(letter == 'o'                    ? '0'
                                   : letter == 'i' || letter == 'l' ? '1'
                                                                    : letter);
    }
    plain[size] = '\0';
}

/* Sealing and unsealing are the same. Each code seals only ever one token. */
static void apply_seal(const char *plain_code, const uint8_t *from, uint8_t to[SEALED_BYTES])
{
    uint8_t pad[SHA512_DIGEST_LENGTH];
    SHA512((const uint8_t *)plain_code, strlen(plain_code), pad);
    for (int i = 0; i < SEALED_BYTES; i++)
        to[i] = from[i] ^ pad[i];
}

bool codes_add(Database *database, const char *token, const char *name, const Payer *payer,
               int64_t budget, Problem *refusal)
{
    char code[CODE_SIZE];
    char plain[CHARACTERS + 2];
    uint8_t sealed[SEALED_BYTES];
    code_from_token(token, code);
    tidy(code, plain);
    apply_seal(plain, (const uint8_t *)token, sealed);
    Digest digest = secret_digest(plain);
    if (!database_number(database, "SELECT 1 FROM codes WHERE code = ?",
                         VALUES(TEXT(digest.text)))) {
        if (!runs_make_space(database, payer, ROW_BYTES, budget, refusal))
            return false;
        usage_add(database, payer->user.text, payer->origin.text, ROW_BYTES);
    }
    database_run(database, "INSERT OR REPLACE INTO codes VALUES (?, ?, ?)",
                 VALUES(TEXT(digest.text), BYTES(sealed, sizeof sealed), TEXT(name)));
    return true;
}

bool codes_find(Database *database, const char *typed, char token[SECRET_TOKEN_SIZE],
                char name[NAME_SIZE])
{
    char plain[CHARACTERS + 2];
    tidy(typed, plain);
    Digest digest = secret_digest(plain);
    bool found = false;
    Query query = database_query(database, "SELECT sealed_token, name FROM codes WHERE code = ?",
                                 VALUES(TEXT(digest.text)));
    while (query_next(&query)) {
        size_t size;
        const uint8_t *sealed = query_bytes(&query, 0, &size);
        found = size == SEALED_BYTES;
        if (found)
            apply_seal(plain, sealed, (uint8_t *)token);
        query_copy_text(&query, 1, name, NAME_SIZE);
    }
    token[SEALED_BYTES] = '\0';
    return found;
}
