/* Which names the page may be reached by. Any site can point a name of its own at this server, or
 * open a WebSocket to it, and so reach it from inside a visitor's network. */
#pragma once

#include "common/address.h"

#include <openssl/x509.h>

/* A terminal keeps this much of the page's address. */
enum { BASE_URL_SIZE = ADDRESS_HOST_SIZE };

/* The start of a URL, such as https://example.org or https://example.org/games. */
typedef struct {
    bool secure;
    Address address;          /* its host is "" if there is none */
    char path[BASE_URL_SIZE]; /* without a last slash, and safe in HTML and headers as it is */
} BaseUrl;

bool base_url_parse(const char *text, BaseUrl *url, Problem *problem);
/* Without a port that goes without saying, or a last slash. Returns `text`. */
const char *base_url_format(const BaseUrl *url, char text[BASE_URL_SIZE]);

typedef struct {
    BaseUrl public_url;
    char machine[ADDRESS_HOST_SIZE]; /* this machine's own name */
} HostNames;

/* Reads a Host header. A proxy may have sent several, which must then agree. */
bool hosts_read(const char *header, bool proxied, char host[ADDRESS_TEXT_SIZE], Problem *problem);
/* Whether that host is ours. `certificate` is the one that the caller was shown, or NULL. */
bool hosts_check_name(const HostNames *names, const char *host, X509 *certificate, bool from_afar,
                      Problem *problem);
/* Whether an Origin header is that of our own page, as reached by that host. */
bool hosts_check_page(const HostNames *names, const char *host, const char *origin, bool proxied,
                      Problem *problem);
