#include "client/link/trust.h"

#include "client/link/files.h"
#include "client/link/target.h"
#include "common/utf8.h"

#include <openssl/err.h>
#include <openssl/x509v3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

SSL *trust_begin(Trust *trust, const Address *server)
{
    if (!trust->context) {
        trust->context = tls_context(TLS_client_method());
        SSL_CTX_set_default_verify_paths(trust->context);
    }
    SSL *ssl = SSL_new(trust->context);
    if (!ssl)
        abort();
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), server->host))
        return ssl;
    if (!SSL_set1_host(ssl, server->host))
        abort();
    SSL_set_tlsext_host_name(ssl, server->host);
    return ssl;
}

/* Takes 32 bytes in hex, with or without colons and "SHA256:". */
static bool parse_fingerprint(const char *word, char fingerprint[TLS_FINGERPRINT_SIZE])
{
    static const char prefix[] = "SHA256:";
    if (strncasecmp(word, prefix, strlen(prefix)) == 0)
        word += strlen(prefix);
    unsigned char hash[SHA256_DIGEST_LENGTH];
    size_t size = 0;
    if (!OPENSSL_hexstr2buf_ex(hash, sizeof hash, &size, word, ':') || size != sizeof hash) {
        ERR_clear_error();
        return false;
    }
    tls_format_fingerprint(hash, fingerprint);
    return true;
}

/* People paste the whole line that the server or openssl printed, so any word may be the pin.
 * It is "" for an empty file. False if the file has text but no pin. */
static bool read_pin(const char *file, char pin[TLS_FINGERPRINT_SIZE])
{
    static const char gaps[] = " \t\r\n=\"'";
    char text[BUFSIZ];
    files_read_own_text(file, text, sizeof text);
    pin[0] = '\0';
    char *rest = NULL;
    for (char *word = strtok_r(text, gaps, &rest); word; word = strtok_r(NULL, gaps, &rest))
        if (parse_fingerprint(word, pin))
            return true;
    return !text[0];
}

static void add_distrust(Buffer *why, const SSL *ssl)
{
    const X509 *certificate = SSL_get0_peer_certificate(ssl);
    long result = SSL_get_verify_result(ssl);
    Buffer words = {0};
    buffer_add_text(&words, tls_explain_distrust(certificate, result));
    if (result == X509_V_ERR_HOSTNAME_MISMATCH || result == X509_V_ERR_IP_ADDRESS_MISMATCH) {
        buffer_add_text(&words, ": ");
        tls_add_names(&words, certificate);
    }
    utf8_add_escaped(why, buffer_text(&words));
    buffer_free(&words);
}

static bool refuse(const char *file, bool pinned, const char *seen, const char *why,
                   Problem *problem)
{
    Buffer path = {0};
    files_add_own_path(&path, file);
    problem_set(problem,
                "%s, and nothing was sent. It is now %s, which is not trusted because %.80s. If "
                "its host confirms that, delete %s",
                pinned ? "the server's certificate has changed, so someone may be posing as it"
                       : "the pin file holds no fingerprint to check the server's certificate by",
                seen, why, buffer_text(&path));
    buffer_free(&path);
    return false;
}

/* A trusted certificate is pinned too. Otherwise an impostor would pass for a first visit. */
bool trust_judge(Trust *trust, const SSL *ssl, const Address *server, Problem *problem)
{
    const X509 *certificate = SSL_get0_peer_certificate(ssl);
    if (!certificate)
        return problem_set(problem, "the server showed no certificate");
    char seen[TLS_FINGERPRINT_SIZE];
    tls_fingerprint(certificate, seen);
    bool trusted = SSL_get_verify_result(ssl) == X509_V_OK;

    Buffer why = {0};
    add_distrust(&why, ssl);
    Buffer file = {0};
    char kept[TLS_FINGERPRINT_SIZE];
    target_add_file_name(&file, server, "pin");
    bool legible = read_pin(file.bytes, kept);
    const char *pin = kept[0] ? kept : trust->accepted;
    bool first = legible && !pin[0];
    bool good = trusted || first || strcmp(pin, seen) == 0 ||
                refuse(file.bytes, pin[0], seen, why.bytes, problem);
    if (first && !trusted)
        fprintf(stderr,
                "arcade: first visit to this server. Its certificate is not trusted, because %s.\n"
                "Pinning it; the host can confirm that it is\n%s\n",
                why.bytes, seen);
    if (good && strcmp(kept, seen) != 0)
        files_write_own_word(file.bytes, seen);
    if (good)
        snprintf(trust->accepted, sizeof trust->accepted, "%s", seen);
    buffer_free(&file);
    buffer_free(&why);
    return good;
}

void trust_free(Trust *trust)
{
    SSL_CTX_free(trust->context);
}
