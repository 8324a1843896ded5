#include "server/web/hosts.h"

#include "server/base/origin.h"

#include <openssl/x509v3.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { NO_PORT = -1, HTTP_PORT = 80, HTTPS_PORT = 443 };

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_"

static const char *scheme_of(bool secure)
{
    return secure ? "https://" : "http://";
}

static int usual_port(bool secure)
{
    return secure ? HTTPS_PORT : HTTP_PORT;
}

static bool parse_host(const char *text, size_t size, int default_port, Address *address)
{
    char bare[ADDRESS_TEXT_SIZE];
    snprintf(bare, sizeof bare, "%.*s", (int)size, text);
    return strspn(bare, NAME_CHARACTERS ":[]") == size &&
           address_parse(bare, default_port, address, &(Problem){0});
}

/* Browsers would send any other path in another form than it has here. */
static bool is_plain_path(const char *path)
{
    while (path[0] == '/') {
        size_t size = strspn(++path, NAME_CHARACTERS "~%+@");
        if (size <= 2 && strspn(path, ".") == size)
            return false;
        path += size;
    }
    return !path[0];
}

bool base_url_parse(const char *text, BaseUrl *url, Problem *problem)
{
    url->secure = strncasecmp(text, scheme_of(true), strlen(scheme_of(true))) == 0;
    const char *scheme = scheme_of(url->secure);
    if (strncasecmp(text, scheme, strlen(scheme)) != 0)
        return problem_set(problem, "'%s' must begin with http:// or https://", text);
    if (strlen(text) >= BASE_URL_SIZE)
        return problem_set(problem, "must be shorter than %d characters", BASE_URL_SIZE);

    const char *host = text + strlen(scheme);
    size_t size = strcspn(host, "/?#");
    if (!parse_host(host, size, usual_port(url->secure), &url->address))
        return problem_set(problem, "'%s' has no usable host and port", text);
    const char *path = host + size;
    bool last_slash = text[strlen(text) - 1] == '/';
    snprintf(url->path, sizeof url->path, "%.*s", (int)strlen(path) - last_slash, path);
    return is_plain_path(url->path) ||
           problem_set(problem,
                       "'%s' must end in a plain path such as /games: names of letters, digits "
                       "and -._~%%+@, with no query",
                       text);
}

const char *base_url_format(const BaseUrl *url, char text[BASE_URL_SIZE])
{
    char host[ADDRESS_TEXT_SIZE];
    address_format(&url->address, host);
    if (url->address.port == usual_port(url->secure))
        *strrchr(host, ':') = '\0';
    snprintf(text, BASE_URL_SIZE, "%s%s%s", scheme_of(url->secure), host, url->path);
    return text;
}

static bool ends_with(const char *text, const char *ending)
{
    size_t size = strlen(text);
    return size > strlen(ending) && strcasecmp(text + size - strlen(ending), ending) == 0;
}

/* Nobody on the internet can own one of these. */
static bool is_private_name(const char *name)
{
    static const char *const endings[] = {".local", ".lan", ".home", ".home.arpa", ".internal"};
    for (int i = 0; i < COUNT_OF(endings); i++)
        if (ends_with(name, endings[i]))
            return true;
    return !strchr(name, '.');
}

static bool same_name(const Address *a, const Address *b)
{
    return strcasecmp(a->host, b->host) == 0;
}

static bool same_address(const Address *a, const Address *b)
{
    return a->port == b->port && same_name(a, b);
}

/* nginx sends two if it is told to set Host and also includes Debian's proxy_params, whose one has
 * no port. */
bool hosts_read(const char *header, bool proxied, char host[ADDRESS_TEXT_SIZE], Problem *problem)
{
    Address known = {.port = NO_PORT};
    for (const char *at = header;; at++) {
        size_t size = strcspn(at, ",");
        Address next;
        if (!parse_host(at, size, NO_PORT, &next))
            return problem_set(problem, "The Host header must be a name or an address, and perhaps "
                                        "a port.");
        bool agrees = same_name(&known, &next) &&
                      (known.port == next.port || known.port == NO_PORT || next.port == NO_PORT);
        if (at != header && !(proxied && agrees))
            return problem_set(problem, "The request has more than one Host header. A proxy in "
                                        "front of this arcade must set it only once.");
        if (known.port == NO_PORT) {
            known = next;
            snprintf(host, ADDRESS_TEXT_SIZE, "%.*s", (int)size, at);
        }
        at += size;
        if (!*at)
            return true;
    }
}

bool hosts_check_name(const HostNames *names, const char *host, X509 *certificate, bool from_afar,
                      Problem *problem)
{
    Address address = {0};
    parse_host(host, strlen(host), NO_PORT, &address);
    const char *name = address.host;
    return origin_parse(name, &(Origin){0}) || strcasecmp(name, "localhost") == 0 ||
           ends_with(name, ".localhost") || strcasecmp(name, names->machine) == 0 ||
           same_name(&address, &names->public_url.address) ||
           (from_afar && is_private_name(name)) ||
           (certificate && X509_check_host(certificate, name, 0, 0, NULL) == 1) ||
           problem_set(problem,
                       "This arcade doesn't go by the name %s. If it should, its host can start it "
                       "with --public-url, or have its proxy pass on the visitor's own Host.",
                       name);
}

/* Where a proxy leaves out the port and no public URL gives it, the name alone has to do. */
bool hosts_check_page(const HostNames *names, const char *host, const char *origin, bool proxied,
                      Problem *problem)
{
    const Address *published = &names->public_url.address;
    BaseUrl page = {0};
    Address reached;
    if (!base_url_parse(origin, &page, &(Problem){0}) || page.path[0] ||
        !parse_host(host, strlen(host), NO_PORT, &reached))
        return problem_set(problem, "Another site's page may not connect.");
    bool lacks_port = reached.port == NO_PORT && same_name(&page.address, &reached);
    if (reached.port == NO_PORT)
        reached.port = usual_port(page.secure);
    if (same_address(&page.address, published) || same_address(&page.address, &reached) ||
        (lacks_port && proxied && !published->host[0]))
        return true;
    char url[BASE_URL_SIZE];
    return problem_set(problem,
                       "The page at %s may not connect, since the request's Host, %s, %s. If that "
                       "page is this arcade's, its host must name it in --public-url, or have the "
                       "proxy pass on Host unchanged.",
                       base_url_format(&page, url), host,
                       lacks_port ? "has no port" : "is another site");
}
