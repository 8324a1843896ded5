/* Which names the page may be reached by. Any site can point a name of its own at this server, or
 * open a WebSocket to it, and so reach it from inside a visitor's network. */
#pragma once

#include "common/address.h"

#include <openssl/x509.h>

/* The start of a URL, such as https://example.org. */
typedef struct {
    bool secure;
    Address address; /* its host is "" if there is none */
} BaseUrl;

enum { BASE_URL_SIZE = ADDRESS_TEXT_SIZE + sizeof "https://" };

bool base_url_parse(const char *text, BaseUrl *url, Problem *problem);
/* Without a port that goes without saying, or a last slash. Returns `text`. */
const char *base_url_format(const BaseUrl *url, char text[BASE_URL_SIZE]);

typedef struct {
    BaseUrl public_url;
    char machine[ADDRESS_HOST_SIZE]; /* this machine's own name */
} HostNames;

/* Judges a Host header. `certificate` is the one that the caller was shown, or NULL. */
bool hosts_is_ours(const HostNames *names, const char *host, X509 *certificate, bool from_afar);
/* Whether an Origin header is that of our own page, as reached by that Host. */
bool hosts_is_our_page(const HostNames *names, const char *host, const char *origin);
