#include "server/web/hosts.h"

#include "server/base/origin.h"

#include <openssl/x509v3.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { HTTP_PORT = 80, HTTPS_PORT = 443 };

#define HOST_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:[]"

static const char *scheme_of(bool secure)
{
    return secure ? "https://" : "http://";
}

static bool parse_host(const char *text, bool secure, Address *address)
{
    return text[strspn(text, HOST_CHARACTERS)] == '\0' &&
           address_parse(text, secure ? HTTPS_PORT : HTTP_PORT, address, &(Problem){0});
}

bool base_url_parse(const char *text, BaseUrl *url, Problem *problem)
{
    url->secure = strncasecmp(text, scheme_of(true), strlen(scheme_of(true))) == 0;
    const char *scheme = scheme_of(url->secure);
    if (strncasecmp(text, scheme, strlen(scheme)) != 0)
        return problem_set(problem, "'%s' must begin with http:// or https://", text);

    const char *host = text + strlen(scheme);
    size_t size = strcspn(host, "/?#");
    if (host[size] && strcmp(host + size, "/") != 0)
        return problem_set(
            problem, "'%s' must have no path: the page needs a host or port of its own", text);
    char bare[ADDRESS_TEXT_SIZE];
    snprintf(bare, sizeof bare, "%.*s", (int)size, host);
    return parse_host(bare, url->secure, &url->address) ||
           problem_set(problem, "'%s' has no usable host and port", text);
}

const char *base_url_format(const BaseUrl *url, char text[BASE_URL_SIZE])
{
    char host[ADDRESS_TEXT_SIZE];
    address_format(&url->address, host);
    if (url->address.port == (url->secure ? HTTPS_PORT : HTTP_PORT))
        *strrchr(host, ':') = '\0';
    snprintf(text, BASE_URL_SIZE, "%s%s", scheme_of(url->secure), host);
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

bool hosts_is_ours(const HostNames *names, const char *host, X509 *certificate, bool from_afar)
{
    Address address;
    if (!parse_host(host, false, &address))
        return false;
    const char *name = address.host;
    return origin_parse(name, &(Origin){0}) || strcasecmp(name, "localhost") == 0 ||
           ends_with(name, ".localhost") || strcasecmp(name, names->machine) == 0 ||
           strcasecmp(name, names->public_url.address.host) == 0 ||
           (from_afar && is_private_name(name)) ||
           (certificate && X509_check_host(certificate, name, 0, 0, NULL) == 1);
}

static bool same_address(const Address *a, const Address *b)
{
    return a->port == b->port && strcasecmp(a->host, b->host) == 0;
}

bool hosts_is_our_page(const HostNames *names, const char *host, const char *origin)
{
    BaseUrl page = {0};
    Address reached;
    if (!base_url_parse(origin, &page, &(Problem){0}))
        return false;
    return same_address(&page.address, &names->public_url.address) ||
           (parse_host(host, page.secure, &reached) && same_address(&page.address, &reached));
}
