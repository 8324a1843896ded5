/* Unguessable strings, and the digests by which the server remembers them. */
#pragma once

#include "common/base.h"

enum { SECRET_KEY_BYTES = 32, SECRET_TOKEN_SIZE = 49, DIGEST_SIZE = 33 };

typedef struct {
    char text[DIGEST_SIZE];
} Digest;

/* A keyed counter, so that a simulation can supply the entropy and repeat itself. */
typedef struct {
    uint8_t entropy[SECRET_KEY_BYTES];
    uint64_t counter;
    uint8_t token_key[SECRET_KEY_BYTES]; /* lasts as long as tokens should */
} Secrets;

/* Fills `text` with size - 1 (at most 32) letters and digits, of five random bits each. */
void secret_text(Secrets *secrets, char *text, size_t size);
uint64_t secret_number(Secrets *secrets);

/* A token carries its own signature, so the server knows every token that it ever issued without
 * keeping a list that a peer could make grow. */
void secret_issue_token(Secrets *secrets, char token[SECRET_TOKEN_SIZE]);
bool secret_knows_token(const Secrets *secrets, const char *token);

Digest secret_digest(const char *secret);
/* Ignores spaces at either end, which nobody can see in a file or at a prompt. */
Digest secret_digest_password(const char *password);
/* In constant time. */
bool digest_equal(const Digest *a, const Digest *b);
