#include "client/link/identity.h"

#include "client/link/files.h"
#include "proto/validate.h"

#include <stdio.h>
#include <string.h>

void identity_init(Identity *identity, const Target *target)
{
    *identity = (Identity){.lock = -1};
    if (!target->file)
        target_add_file_name(&identity->file, &target->address, "token");
    if (!target->file && !target->name)
        target_add_file_name(&identity->name_file, &target->address, "name");
    if (target->code && !target->name)
        return;
    if (identity->name_file.size)
        files_read_own_text(identity->name_file.bytes, identity->name, sizeof identity->name);
    identity->name[strcspn(identity->name, "\r\n")] = '\0';
    const char *given = target->name ? target->name : target->login;
    if (!validate_name(identity->name, &(Problem){0}))
        snprintf(identity->name, sizeof identity->name, "%s", given ? given : "");
}

void identity_take_name(Identity *identity, const char *name)
{
    snprintf(identity->name, sizeof identity->name, "%s", name);
    if (identity->name_file.size)
        files_write_own_word(identity->name_file.bytes, name);
}

void identity_free(Identity *identity)
{
    files_unlock(&identity->lock);
    buffer_free(&identity->file);
    buffer_free(&identity->name_file);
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
    char text[IDENTITY_SECRET_SIZE + 1];
    files_read_own_text(identity->file.bytes, text, sizeof text);
    return take_secret(identity->token, text);
}

void identity_present(Identity *identity, cJSON *hello)
{
    if (identity->file.size && !identity->token[0] && !read_token(identity)) {
        identity->lock = files_lock();
        read_token(identity);
    }
    if (identity->name[0])
        json_add_text(hello, "name", identity->name);
    if (identity->token[0])
        json_add_text(hello, "token", identity->token);
    if (identity->person[0])
        json_add_text(hello, "person", identity->person);
    if (identity->ticket[0])
        json_add_text(hello, "ticket", identity->ticket);
}

/* It may be the only key to someone's runs. */
static void keep_old_token(const Identity *identity, const char *token)
{
    Buffer name = {0};
    buffer_printf(&name, "%s.old", identity->file.bytes);
    if (token[0])
        files_write_own_word(name.bytes, token);
    buffer_free(&name);
}

void identity_take(Identity *identity, const cJSON *reply)
{
    take_secret(identity->ticket, json_text(reply, "ticket", ""));
    take_secret(identity->person, json_text(reply, "person", ""));
    char before[IDENTITY_SECRET_SIZE];
    memcpy(before, identity->token, sizeof before);
    if (take_secret(identity->token, json_text(reply, "token", "")) && identity->file.size) {
        keep_old_token(identity, before);
        identity->has_old_token = before[0];
        files_write_own_word(identity->file.bytes, identity->token);
    }
    files_unlock(&identity->lock);
}
