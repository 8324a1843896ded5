#include "server/base/secret.h"

#include <assert.h>
#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>

enum { HASH_BYTES = SHA256_DIGEST_LENGTH, TOKEN_RANDOM_CHARACTERS = 32 };

static void sign(const uint8_t key[SECRET_KEY_BYTES], const void *bytes, size_t size,
                 uint8_t hash[HASH_BYTES])
{
    HMAC(EVP_sha256(), key, SECRET_KEY_BYTES, bytes, size, hash, NULL);
}

/* In an alphabet that survives being read aloud and retyped in any case. */
static void spell(const uint8_t hash[HASH_BYTES], char *text, size_t size)
{
    static const char alphabet[] = "0123456789abcdefghjkmnpqrstvwxyz";
    assert(size >= 1 && size - 1 <= HASH_BYTES);
    for (size_t i = 0; i < size - 1; i++)
        text[i] = alphabet[hash[i] % (sizeof alphabet - 1)];
    text[size - 1] = '\0';
}

static void draw(Secrets *secrets, uint8_t hash[HASH_BYTES])
{
    secrets->counter++;
    sign(secrets->entropy, &secrets->counter, sizeof secrets->counter, hash);
}

void secret_text(Secrets *secrets, char *text, size_t size)
{
    uint8_t hash[HASH_BYTES];
    draw(secrets, hash);
    spell(hash, text, size);
}

uint64_t secret_number(Secrets *secrets)
{
    uint8_t hash[HASH_BYTES];
    uint64_t number;
    draw(secrets, hash);
    memcpy(&number, hash, sizeof number);
    return number;
}

static void add_signature(const Secrets *secrets, char token[SECRET_TOKEN_SIZE])
{
    uint8_t hash[HASH_BYTES];
    sign(secrets->token_key, token, TOKEN_RANDOM_CHARACTERS, hash);
    spell(hash, token + TOKEN_RANDOM_CHARACTERS, SECRET_TOKEN_SIZE - TOKEN_RANDOM_CHARACTERS);
}

void secret_issue_token(Secrets *secrets, char token[SECRET_TOKEN_SIZE])
{
    secret_text(secrets, token, TOKEN_RANDOM_CHARACTERS + 1);
    add_signature(secrets, token);
}

bool secret_knows_token(const Secrets *secrets, const char *token)
{
    char expected[SECRET_TOKEN_SIZE];
    if (strlen(token) != sizeof expected - 1)
        return false;
    memcpy(expected, token, sizeof expected);
    add_signature(secrets, expected);
    return CRYPTO_memcmp(expected, token, sizeof expected) == 0;
}

Digest secret_digest(const char *secret)
{
    uint8_t hash[HASH_BYTES];
    Digest digest;
    SHA256((const uint8_t *)secret, strlen(secret), hash);
    spell(hash, digest.text, sizeof digest.text);
    return digest;
}

bool digest_equal(const Digest *a, const Digest *b)
{
    return CRYPTO_memcmp(a->text, b->text, sizeof a->text) == 0;
}

Digest secret_digest_password(const char *password)
{
    char *trimmed = must_strdup(password + strspn(password, " "));
    for (size_t size = strlen(trimmed); size > 0 && trimmed[size - 1] == ' '; size--)
        trimmed[size - 1] = '\0';
    Digest digest = secret_digest(trimmed);
    free(trimmed);
    return digest;
}
