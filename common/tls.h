/* TLS as a filter from bytes to bytes. It touches no socket, so encrypted connections go through
 * the same writes, backlog and limits as plain ones. */
#pragma once

#include "common/buffer.h"

#include <openssl/ssl.h>

enum { TLS_FIRST_BYTE = 0x16, TLS_FINGERPRINT_SIZE = sizeof "SHA256" + 3 * 32 };

typedef enum { TLS_OPEN, TLS_ENDED, TLS_FAILED } TlsStatus;

/* With the settings that both ends share. */
SSL_CTX *tls_context(const SSL_METHOD *method);
/* Makes a new SSL ready for the calls below. Free it with SSL_free. */
void tls_attach(SSL *ssl);

/* Takes all these bytes from the peer, which may be none. Adds what they say to `plain`, and what
 * must be sent in answer to `wire`. */
TlsStatus tls_receive(SSL *ssl, const char *bytes, size_t size, Buffer *plain, Buffer *wire);
/* These two are for after the handshake. */
bool tls_send(SSL *ssl, const char *bytes, size_t size, Buffer *wire);
void tls_end(SSL *ssl, Buffer *wire);

/* As `openssl x509 -fingerprint -sha256` gives it, after "SHA256:". */
const char *tls_fingerprint(const X509 *certificate, char text[TLS_FINGERPRINT_SIZE]);
void tls_format_fingerprint(const uint8_t hash[SHA256_DIGEST_LENGTH],
                            char text[TLS_FINGERPRINT_SIZE]);
/* Why OpenSSL's last call on this thread failed. */
const char *tls_last_error(void);

/* Why a certificate isn't trusted, from the X509_V_ result of checking it. It follows "because". */
const char *tls_explain_distrust(const X509 *certificate, long result);
/* Adds the host names that it is for. */
void tls_add_names(Buffer *out, const X509 *certificate);
