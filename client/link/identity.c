#include "client/link/identity.h"

#include "client/link/files.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

bool identity_is_loopback(const Address *address)
{
    const char *host = address->host;
    return strcmp(host, "127.0.0.1") == 0 || strcmp(host, "::1") == 0 ||
           strcasecmp(host, "localhost") == 0;
}

void identity_init(Identity *identity, const Address *server)
{
    *identity = (Identity){.lock = -1};
    if (!server)
        return;
    for (const char *at = identity_is_loopback(server) ? "localhost" : server->host; *at; at++) {
        unsigned char letter = *at;
        bool plain = letter <= 'z' && (isalnum(letter) || letter == '.' || letter == '-');
        buffer_printf(&identity->file, plain ? "%c" : "%%%02x", plain ? tolower(letter) : letter);
    }
    buffer_printf(&identity->file, "_%d.token", server->port);
}

void identity_free(Identity *identity)
{
    files_unlock(&identity->lock);
    buffer_free(&identity->file);
}

/* Takes the first word, if it could be a secret. Returns whether that changed anything. */
static bool take_secret(char secret[IDENTITY_SECRET_SIZE], const char *text)
{
    size_t size = 0;
    while (text[size] > ' ' && text[size] <= '~')
        size++;
    bool whole = size > 0 && size < IDENTITY_SECRET_SIZE && strchr(" \t\r\n", text[size]);
    if (!whole || (strlen(secret) == size && memcmp(secret, text, size) == 0))
        return false;
    snprintf(secret, IDENTITY_SECRET_SIZE, "%.*s", (int)size, text);
    return true;
}

static bool read_token(Identity *identity)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char text[2 * IDENTITY_SECRET_SIZE];
    files_read_own(identity->file.bytes, text, sizeof text);
    const char *start = text + strspn(text, byte_order_mark);
    return take_secret(identity->token, start + strspn(start, " \t\r\n"));
}

void identity_present(Identity *identity, cJSON *hello)
{
    if (identity->file.size && !identity->token[0] && !read_token(identity)) {
        identity->lock = files_lock();
        read_token(identity);
    }
    if (identity->token[0])
        json_add_text(hello, "token", identity->token);
    if (identity->ticket[0])
        json_add_text(hello, "ticket", identity->ticket);
}

void identity_take(Identity *identity, const cJSON *reply)
{
    take_secret(identity->ticket, json_text(reply, "ticket", ""));
    if (take_secret(identity->token, json_text(reply, "token", "")) && identity->file.size) {
        char line[IDENTITY_SECRET_SIZE + 1];
        snprintf(line, sizeof line, "%s\n", identity->token);
        files_write_own(identity->file.bytes, line);
    }
    files_unlock(&identity->lock);
}
