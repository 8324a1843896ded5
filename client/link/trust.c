#include "client/link/trust.h"

#include "client/link/files.h"
#include "client/link/target.h"

#include <openssl/x509v3.h>
#include <stdio.h>
#include <stdlib.h>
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

static bool refuse(const char *file, const char *seen, Problem *problem)
{
    Buffer path = {0};
    files_add_own_path(&path, file);
    problem_set(problem,
                "the server's certificate has changed, so someone may be posing as it, and nothing "
                "was sent. It is now %s. If its host confirms that, delete %s",
                seen, buffer_text(&path));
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

    Buffer file = {0};
    char kept[TLS_FINGERPRINT_SIZE + 1];
    target_add_file_name(&file, server, "pin");
    files_read_own_word(file.bytes, kept, sizeof kept);
    const char *pin = kept[0] ? kept : trust->accepted;
    bool good =
        trusted || !pin[0] || strcasecmp(pin, seen) == 0 || refuse(file.bytes, seen, problem);
    if (good && !trusted && !pin[0])
        fprintf(stderr, "arcade: first visit to this server; pinning its certificate\n%s\n", seen);
    if (good && strcasecmp(kept, seen) != 0)
        files_write_own_word(file.bytes, seen);
    if (good)
        snprintf(trust->accepted, sizeof trust->accepted, "%s", seen);
    buffer_free(&file);
    return good;
}

void trust_free(Trust *trust)
{
    SSL_CTX_free(trust->context);
}
