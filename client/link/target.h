/* Which server to use, how to reach it, and as whom. */
#pragma once

#include "common/address.h"
#include "common/buffer.h"

enum { SERVER_TEXT_SIZE = ADDRESS_TEXT_SIZE + sizeof "tls://" };

typedef struct {
    Address address;
    bool tls;
    bool local;                /* none was named, so start one if none is running */
    bool kiosk;                /* a kiosk's user, who has no files or programs on this machine */
    const char *name, *login;  /* the first was given by the user; either may be NULL */
    const char *password;      /* or NULL, to ask for it if there is one */
    const char *code;          /* stands for the person to be, in place of our own token; or NULL */
    const char *kiosk_address; /* where a visitor really is; or NULL */
    const char *file; /* a replay to play on a private server, in place of `address`; or NULL */
} Target;

/* Sets `address` and `tls` from [tls://|tcp://]HOST[:PORT]. Without either, only loopback is plain.
 */
bool target_read_server(Target *target, const char *text, Problem *problem);
/* The shortest text that reads as the same. Returns `text`. */
const char *target_format_server(const Target *target, char text[SERVER_TEXT_SIZE]);

/* Whether it is one of this machine's names for itself. */
bool target_is_loopback(const Address *address);
/* Adds the name of a file in which something is kept about that server. */
void target_add_file_name(Buffer *name, const Address *address, const char *extension);
