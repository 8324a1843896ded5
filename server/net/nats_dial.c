#include "server/net/nats_dial.h"

#include "common/buffer.h"

#include <openssl/err.h>
#include <stdlib.h>
#include <string.h>

#define WANTS_CERTIFICATE "; it may want a certificate from its clients, and an arcade has none"

enum {
    /* A node that is frozen or cut off is left within a second and a half. */
    PING_MS = 400,
    PINGS_UNANSWERED = 2,
    SMALLEST_PAYLOAD = 256,
};

/* libnats puts a user, password or token into JSON as it is. */
static void add_escaped(Buffer *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            buffer_add_char(out, '\\');
        buffer_add_char(out, *text);
    }
}

/* The file has USER:PASSWORD or a token, or is one of NATS's own .creds files. */
static bool set_secret(natsOptions *options, const NatsDialer *dialer)
{
    if (strstr(dialer->secret, "BEGIN NATS USER JWT"))
        return !natsOptions_SetUserCredentialsFromFiles(options, dialer->secret_file, NULL);
    Buffer text = {0};
    add_escaped(&text, dialer->secret);
    char *colon = strchr(buffer_text(&text), ':');
    if (colon)
        *colon = '\0';
    natsStatus status = colon ? natsOptions_SetUserInfo(options, text.bytes, colon + 1)
                              : natsOptions_SetToken(options, text.bytes);
    buffer_free(&text);
    return status == NATS_OK;
}

/* Without one, libnats would print on standard error. The connection keeps its last error. */
static void ignore_error(natsConnection *connection, natsSubscription *subscription,
                         natsStatus status, void *data)
{
    (void)connection, (void)subscription, (void)status, (void)data;
}

static natsOptions *options_new(const char *name)
{
    natsOptions *options;
    if (natsOptions_Create(&options) != NATS_OK)
        abort();
    natsOptions_SetName(options, name);
    natsOptions_SetSendAsap(options, true);
    natsOptions_SetTimeout(options, NATS_ATTEMPT_MS);
    natsOptions_SetWriteDeadline(options, NATS_ATTEMPT_MS);
    natsOptions_SetPingInterval(options, PING_MS);
    natsOptions_SetMaxPingsOut(options, PINGS_UNANSWERED);
    /* It would do so on a thread that can't be interrupted, and without saying what went wrong. */
    natsOptions_SetAllowReconnect(options, false);
    natsOptions_SetErrorHandler(options, ignore_error, NULL);
    return options;
}

static bool set_security(natsOptions *options, const NatsDialer *dialer, Problem *problem)
{
    if (dialer->uses_tls && natsOptions_SetSecure(options, true) != NATS_OK)
        return problem_set(problem, "can't use TLS for NATS: %s", nats_GetLastError(NULL));
    if (dialer->trusted_file &&
        natsOptions_LoadCATrustedCertificates(options, dialer->trusted_file) != NATS_OK)
        return problem_set(problem, "can't read PEM certificates from %s", dialer->trusted_file);
    return !dialer->secret_file || set_secret(options, dialer) ||
           problem_set(problem, "NATS won't take the secret in --nats-secret");
}

bool nats_dialer_prepare(NatsDialer *dialer, Problem *problem)
{
    if (dialer->secret_file && !password_file_read(dialer->secret_file, dialer->secret, problem))
        return false;
    natsOptions *options = options_new(dialer->name);
    bool good = set_security(options, dialer, problem);
    natsOptions_Destroy(options);
    return good;
}

static natsStatus connect_to(natsConnection **connection, natsOptions *options,
                             const NatsNode *node)
{
    char address[ADDRESS_TEXT_SIZE];
    Buffer url = {0};
    buffer_add_text(&url, "nats://");
    add_escaped(&url, node->login);
    buffer_add_text(&url, address_format(&node->address, address));
    natsStatus status = natsOptions_SetURL(options, url.bytes);
    buffer_free(&url);
    if (status == NATS_OK && node->tls_name[0])
        status = natsOptions_SetExpectedHostname(options, node->tls_name);
    return status == NATS_OK ? natsConnection_Connect(connection, options) : status;
}

/* What a host can do about something that libnats, OpenSSL or the node has said; or "". */
static const char *advice_on(const char *said)
{
    static const char untrusted[] = "; name its authority's certificate with --nats-ca";
    static const char *const advice[][2] = {
        {"mismatch", "; --nats must have a name that is in its certificate"},
        {"self-signed", untrusted},
        {"self signed", untrusted},
        {"issuer certificate", untrusted},
        {"alert bad certificate", WANTS_CERTIFICATE},
        {"alert certificate required", WANTS_CERTIFICATE},
        {"has expired", "; renew it, or set this machine's clock"},
        {"not yet valid", "; check both machines' clocks"},
        {"Authorization Violation", "; check --nats-secret"},
    };
    for (int i = 0; i < COUNT_OF(advice); i++)
        if (strstr(said, advice[i][0]))
            return advice[i][1];
    return "";
}

/* Of this thread's last error, without the place in libnats's source that it begins with. */
static const char *last_error(void)
{
    const char *text = nats_GetLastError(NULL);
    const char *place_end = text && text[0] == '(' ? strstr(text, "): ") : NULL;
    return place_end ? place_end + strlen("): ") : text ? text : "";
}

static void explain(natsStatus status, bool uses_tls, int64_t milliseconds, Problem *problem)
{
    const char *said = last_error();
    if (status == NATS_TIMEOUT || milliseconds >= NATS_ATTEMPT_MS)
        problem_set(problem, "it didn't answer in time");
    else if (status == NATS_NO_SERVER)
        problem_set(problem, "nothing accepts connections there");
    else if (status == NATS_SECURE_CONNECTION_WANTED)
        problem_set(problem, "it doesn't offer TLS, which tls:// and --nats-ca ask for");
    else if (status == NATS_CONNECTION_CLOSED || status == NATS_IO_ERROR || strstr(said, "got ''"))
        problem_set(problem, "it hung up%s", uses_tls ? WANTS_CERTIFICATE : "");
    else if (status == NATS_INVALID_ARG) /* libnats would quote the URL, with its password */
        problem_set(problem, "libnats can't read its URL; put the password in --nats-secret");
    else
        problem_set(problem, "%s: %s%s", natsStatus_GetText(status), said, advice_on(said));
}

bool nats_check_payload(int64_t max_payload, Problem *problem)
{
    return max_payload >= SMALLEST_PAYLOAD ||
           problem_set(problem, "its max_payload is %d, and must be at least %d", (int)max_payload,
                       SMALLEST_PAYLOAD);
}

static void on_hung_up(natsConnection *connection, void *data)
{
    (void)connection;
    ((NatsDialer *)data)->hung_up = true;
}

/* If libnats has begun closing by itself, natsConnection_Close doesn't wait for that to end. */
void nats_hang_up(NatsDialer *dialer, natsConnection *connection)
{
    natsConnection_Close(connection);
    for (int waited = 0; !dialer->hung_up && waited < NATS_ATTEMPT_MS; waited++)
        nats_Sleep(1);
}

natsConnection *nats_dial(NatsDialer *dialer, const NatsNode *node, Problem *problem)
{
    /* Loading certificates counts, as it does for the timer that interrupts a handshake. */
    int64_t began = nats_Now();
    /* Both libraries would take an earlier attempt's error for this one's. */
    nats_ReleaseThreadMemory();
    ERR_clear_error();
    natsConnection *connection = NULL;
    natsOptions *options = options_new(dialer->name);
    dialer->hung_up = false;
    natsOptions_SetClosedCB(options, on_hung_up, dialer);
    if (set_security(options, dialer, problem)) {
        natsStatus status = connect_to(&connection, options, node);
        if (status != NATS_OK)
            explain(status, dialer->uses_tls, nats_Now() - began, problem);
    }
    natsOptions_Destroy(options);
    if (!connection || nats_check_payload(natsConnection_GetMaxPayload(connection), problem))
        return connection;
    nats_hang_up(dialer, connection);
    natsConnection_Destroy(connection);
    return NULL;
}
