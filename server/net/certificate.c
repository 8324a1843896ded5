#include "server/net/certificate.h"

#include "common/atomic_file.h"
#include "server/base/log.h"
#include "server/store/folder.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Clients pin it, so it never needs renewing. This is RFC 5280's date for "no expiry". */
#define FOR_EVER "99991231235959Z"

enum { CLOCK_SLACK_SECONDS = 24 * 3600, SERIAL_BITS = 64, X509_VERSION_3_CODE = 2 };

static void log_fingerprint(const SSL_CTX *context)
{
    char fingerprint[TLS_FINGERPRINT_SIZE];
    log_line("TLS fingerprint %s", tls_fingerprint(SSL_CTX_get0_certificate(context), fingerprint));
}

static bool load(SSL_CTX *context, const char *chain_path, const char *key_path, Problem *problem)
{
    ERR_clear_error();
    /* With an empty passphrase, a locked key fails rather than waits for someone to type. */
    SSL_CTX_set_default_passwd_cb_userdata(context, "");
    if (SSL_CTX_use_certificate_chain_file(context, chain_path) != 1)
        return problem_set(problem, "can't read a PEM certificate from %s: %s", chain_path,
                           tls_last_error());
    if (SSL_CTX_use_PrivateKey_file(context, key_path, SSL_FILETYPE_PEM) != 1 ||
        SSL_CTX_check_private_key(context) != 1)
        return problem_set(problem, "%s has no unlocked PEM key for that certificate: %s", key_path,
                           tls_last_error());
    log_fingerprint(context);
    return true;
}

/* As a client on this machine would judge it, but for the host's name, which only they know. */
static void warn_if_untrusted(SSL_CTX *context, const char *path)
{
    STACK_OF(X509) *chain = NULL;
    SSL_CTX_get0_chain_certs(context, &chain);
    X509_STORE *trusted = X509_STORE_new();
    X509_STORE_CTX *check = X509_STORE_CTX_new();
    if (!trusted || !check || !X509_STORE_set_default_paths(trusted) ||
        !X509_STORE_CTX_init(check, trusted, SSL_CTX_get0_certificate(context), chain))
        abort();
    X509_STORE_CTX_set_default(check, "ssl_server");
    if (X509_verify_cert(check) != 1)
        log_line("warning: players' systems may not trust %s, because %s", path,
                 tls_explain_distrust(SSL_CTX_get0_certificate(context),
                                      X509_STORE_CTX_get_error(check)));
    X509_STORE_CTX_free(check);
    X509_STORE_free(trusted);
    ERR_clear_error();
}

static void log_names(const X509 *certificate)
{
    Buffer names = {0};
    tls_add_names(&names, certificate);
    log_line("the certificate is for %s; players who use another name will have to pin it",
             buffer_text(&names));
    buffer_free(&names);
}

bool certificate_load(SSL_CTX *context, const char *chain_path, const char *key_path,
                      Problem *problem)
{
    if (!load(context, chain_path, key_path, problem))
        return false;
    log_names(SSL_CTX_get0_certificate(context));
    warn_if_untrusted(context, chain_path);
    return true;
}

static bool fill_in(X509 *certificate, EVP_PKEY *key)
{
    X509_NAME *name = X509_get_subject_name(certificate);
    BIGNUM *serial = BN_new();
    bool done = serial && BN_rand(serial, SERIAL_BITS, BN_RAND_TOP_ONE, BN_RAND_BOTTOM_ANY) &&
                BN_to_ASN1_INTEGER(serial, X509_get_serialNumber(certificate)) &&
                X509_set_version(certificate, X509_VERSION_3_CODE) &&
                X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const uint8_t *)"arcade", -1,
                                           -1, 0) &&
                X509_set_issuer_name(certificate, name) &&
                X509_gmtime_adj(X509_getm_notBefore(certificate), -CLOCK_SLACK_SECONDS) &&
                ASN1_TIME_set_string(X509_getm_notAfter(certificate), FOR_EVER) &&
                X509_set_pubkey(certificate, key) && X509_sign(certificate, key, EVP_sha256());
    BN_free(serial);
    return done;
}

static bool make(SSL_CTX *context, Problem *problem)
{
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "EC", "P-256");
    X509 *certificate = X509_new();
    bool made = key && certificate && fill_in(certificate, key) &&
                SSL_CTX_use_certificate(context, certificate) &&
                SSL_CTX_use_PrivateKey(context, key);
    X509_free(certificate);
    EVP_PKEY_free(key);
    return made || problem_set(problem, "can't make a certificate: %s", tls_last_error());
}

static bool make_or_copy(SSL_CTX *context, const SSL_CTX *current, Problem *problem)
{
    return current ? SSL_CTX_use_certificate(context, SSL_CTX_get0_certificate(current)) &&
                         SSL_CTX_use_PrivateKey(context, SSL_CTX_get0_privatekey(current))
                   : make(context, problem);
}

/* In one file, so that a crash can't leave one without the other. */
static void keep(const SSL_CTX *context, const char *path)
{
    BIO *text = BIO_new(BIO_s_mem());
    char *bytes = NULL;
    if (!text || !PEM_write_bio_X509(text, SSL_CTX_get0_certificate(context)) ||
        !PEM_write_bio_PrivateKey(text, SSL_CTX_get0_privatekey(context), NULL, NULL, 0, NULL,
                                  NULL) ||
        BIO_write(text, "", 1) != 1)
        abort();
    BIO_get_mem_data(text, &bytes);
    int error = atomic_file_replace(path, bytes, ATOMIC_FILE_PRIVATE);
    BIO_free(text);
    if (error)
        log_line(
            "can't keep %s: %s; players who pin this certificate will be warned after a restart",
            path, strerror(error));
}

bool certificate_keep_own(SSL_CTX *context, const char *folder, const SSL_CTX *current,
                          Problem *problem)
{
    if (!folder)
        return make_or_copy(context, current, problem);
    Buffer path = {0};
    buffer_printf(&path, "%s/" FOLDER_CERTIFICATE, folder);
    bool kept = access(path.bytes, F_OK) == 0;
    bool good = kept ? load(context, path.bytes, path.bytes, problem)
                     : make_or_copy(context, current, problem);
    if (good && !kept) {
        keep(context, path.bytes);
        log_fingerprint(context);
    }
    buffer_free(&path);
    return good;
}
