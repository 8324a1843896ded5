/* Who we are to one server. The token stands for the person, and is kept on disk. The ticket stands
 * for this terminal's seat and stays in memory, so one user's terminals never displace each other.
 */
#pragma once

#include "client/link/target.h"
#include "proto/protocol.h"

enum { IDENTITY_SECRET_SIZE = 256 };

typedef struct {
    Buffer file, name_file; /* each is empty if that isn't kept */
    char name[NAME_SIZE];   /* to ask for; or "", to let the server choose */
    char token[IDENTITY_SECRET_SIZE], ticket[IDENTITY_SECRET_SIZE];
    char person[IDENTITY_SECRET_SIZE];
    bool has_old_token; /* one was replaced just now, and is kept in `file` with ".old" added */
    int lock;
} Identity;

/* The name is the one that the user gave, or else the last that they chose on this server, or else
 * their login. Nothing is read or kept for a replay file. */
void identity_init(Identity *identity, const Target *target);
void identity_free(Identity *identity);

/* Adds the name and the secrets to a `hello`. A client with no token yet makes others wait until it
 * has taken the reply, so that those that start together become one person. */
void identity_present(Identity *identity, cJSON *hello);
/* Takes the reply to that `hello`, even a refusal. */
void identity_take(Identity *identity, const cJSON *reply);
/* The name to come back under. */
void identity_take_name(Identity *identity, const char *name);
