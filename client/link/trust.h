/* Whether a server's certificate is the right one: the system trusts it for that host, or it is the
 * one that we saw last time, or this is the first time. */
#pragma once

#include "common/address.h"
#include "common/tls.h"

/* A zeroed Trust is ready. It serves one server. */
typedef struct {
    SSL_CTX *context;
    char accepted[TLS_FINGERPRINT_SIZE]; /* the pin, for when its file can't be written */
} Trust;

/* For a new connection. Its handshake ends whatever the certificate, so trust_judge must follow. */
SSL *trust_begin(Trust *trust, const Address *server);
bool trust_judge(Trust *trust, const SSL *ssl, const Address *server, Problem *problem);
void trust_free(Trust *trust);
