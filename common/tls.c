#include "common/tls.h"

#include <openssl/err.h>
#include <openssl/x509v3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What OpenSSL reads from and writes to during one call. Its own memory BIOs would keep two
 * buffers for every connection. */
typedef struct {
    const char *input;
    size_t input_left;
    Buffer *output;
} Exchange;

static int on_read(BIO *bio, char *bytes, size_t size, size_t *taken)
{
    Exchange *exchange = BIO_get_data(bio);
    BIO_clear_retry_flags(bio);
    *taken = size < exchange->input_left ? size : exchange->input_left;
    if (*taken == 0) {
        BIO_set_retry_read(bio);
        return 0;
    }
    memcpy(bytes, exchange->input, *taken);
    exchange->input += *taken;
    exchange->input_left -= *taken;
    return 1;
}

static int on_write(BIO *bio, const char *bytes, size_t size, size_t *written)
{
    buffer_add(((Exchange *)BIO_get_data(bio))->output, bytes, size);
    *written = size;
    return 1;
}

static long on_control(BIO *bio, int command, long number, void *pointer)
{
    (void)bio;
    (void)number;
    (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

static BIO_METHOD *exchange_method(void)
{
    static BIO_METHOD *method;
    if (!method) {
        method = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "exchange");
        if (!method)
            abort();
        BIO_meth_set_read_ex(method, on_read);
        BIO_meth_set_write_ex(method, on_write);
        BIO_meth_set_ctrl(method, on_control);
    }
    return method;
}

SSL_CTX *tls_context(const SSL_METHOD *method)
{
    SSL_CTX *context = SSL_CTX_new(method);
    if (!context)
        abort();
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_num_tickets(context, 0);
    return context;
}

void tls_attach(SSL *ssl)
{
    BIO *bio = BIO_new(exchange_method());
    if (!ssl || !bio)
        abort();
    BIO_set_init(bio, 1);
    SSL_set_bio(ssl, bio, bio);
}

TlsStatus tls_receive(SSL *ssl, const char *bytes, size_t size, Buffer *plain, Buffer *wire)
{
    Exchange exchange = {bytes, size, wire};
    char chunk[SSL3_RT_MAX_PLAIN_LENGTH];
    BIO_set_data(SSL_get_rbio(ssl), &exchange);
    ERR_clear_error();
    for (size_t got; SSL_read_ex(ssl, chunk, sizeof chunk, &got);)
        buffer_add(plain, chunk, got);
    BIO_set_data(SSL_get_rbio(ssl), NULL);
    int error = SSL_get_error(ssl, 0);
    return error == SSL_ERROR_WANT_READ     ? TLS_OPEN
           : error == SSL_ERROR_ZERO_RETURN ? TLS_ENDED
                                            : TLS_FAILED;
}

bool tls_send(SSL *ssl, const char *bytes, size_t size, Buffer *wire)
{
    Exchange exchange = {.output = wire};
    size_t written;
    BIO_set_data(SSL_get_wbio(ssl), &exchange);
    bool sent = SSL_write_ex(ssl, bytes, size, &written);
    BIO_set_data(SSL_get_wbio(ssl), NULL);
    return sent;
}

void tls_end(SSL *ssl, Buffer *wire)
{
    Exchange exchange = {.output = wire};
    BIO_set_data(SSL_get_wbio(ssl), &exchange);
    SSL_shutdown(ssl);
    BIO_set_data(SSL_get_wbio(ssl), NULL);
}

void tls_format_fingerprint(const uint8_t hash[SHA256_DIGEST_LENGTH],
                            char text[TLS_FINGERPRINT_SIZE])
{
    int used = snprintf(text, TLS_FINGERPRINT_SIZE, "SHA256");
    for (int i = 0; i < SHA256_DIGEST_LENGTH; i++)
        used += snprintf(text + used, TLS_FINGERPRINT_SIZE - used, ":%02X", hash[i]);
}

const char *tls_fingerprint(const X509 *certificate, char text[TLS_FINGERPRINT_SIZE])
{
    uint8_t hash[EVP_MAX_MD_SIZE];
    if (!X509_digest(certificate, EVP_sha256(), hash, NULL))
        abort();
    tls_format_fingerprint(hash, text);
    return text;
}

const char *tls_last_error(void)
{
    unsigned long error = ERR_peek_error();
    const char *reason =
        ERR_SYSTEM_ERROR(error) ? strerror(ERR_GET_REASON(error)) : ERR_reason_error_string(error);
    return reason ? reason : "unknown error";
}

const char *tls_explain_distrust(const X509 *certificate, long result)
{
    /* OpenSSL stops at the first fault, and an expired certificate's chain is the lesser one. */
    if (X509_cmp_current_time(X509_get0_notAfter(certificate)) < 0)
        return "it has expired";
    switch (result) {
    case X509_V_ERR_CERT_HAS_EXPIRED:
        return "a certificate in its chain has expired";
    case X509_V_ERR_CERT_NOT_YET_VALID:
        return "it is not valid yet, unless this machine's clock is wrong";
    case X509_V_ERR_HOSTNAME_MISMATCH:
    case X509_V_ERR_IP_ADDRESS_MISMATCH:
        return "it is for another name";
    case X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT:
        return "it is self-signed, as a server's own is";
    case X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN:
        return "it is from an authority that this system doesn't know";
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT:
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY:
    case X509_V_ERR_UNABLE_TO_VERIFY_LEAF_SIGNATURE:
        return "an intermediate certificate is missing, or its authority is unknown here";
    default:
        return X509_verify_cert_error_string(result);
    }
}

void tls_add_names(Buffer *out, const X509 *certificate)
{
    GENERAL_NAMES *names = X509_get_ext_d2i(certificate, NID_subject_alt_name, NULL, NULL);
    size_t start = out->size;
    for (int i = 0; i < sk_GENERAL_NAME_num(names); i++) {
        const GENERAL_NAME *name = sk_GENERAL_NAME_value(names, i);
        if (name->type == GEN_DNS)
            buffer_printf(out, "%s%.*s", out->size > start ? ", " : "",
                          ASN1_STRING_length(name->d.dNSName),
                          (const char *)ASN1_STRING_get0_data(name->d.dNSName));
    }
    if (out->size == start)
        buffer_add_text(out, "no host name");
    GENERAL_NAMES_free(names);
}
