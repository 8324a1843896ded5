/* What a browser's socket may send: HTTP requests, and WebSocket frames after an upgrade. The first
 * byte says in what pieces the rest arrives, which must make no difference to the lines that come
 * out. */
#include "server/hub/arcade.h"
#include "server/web/http.h"
#include "server/web/site.h"
#include "server/web/websocket.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/require.h"

#include <string.h>

static int64_t calendar(void)
{
    return 0;
}

/* Returns the whole lines that a session would get. */
static Buffer feed(Site *site, const char *bytes, size_t size, size_t piece)
{
    Caller caller = {.is_proxy = true};
    WebSocket socket = {0};
    Buffer pending = {0};
    Buffer out = {0};
    Buffer lines = {0};
    SiteOutcome outcome = SITE_WAITS;
    for (size_t at = 0; at < size && outcome != SITE_CLOSES; at += piece) {
        buffer_add(&pending, bytes + at, size - at < piece ? size - at : piece);
        while (outcome != SITE_UPGRADES &&
               (outcome = site_answer(site, &caller, &pending, &out)) == SITE_ANSWERED)
            buffer_truncate(&out, 0);
        if (outcome == SITE_UPGRADES) {
            REQUIRE(caller.origin.text[0]);
            websocket_receive(&socket, pending.bytes, pending.size, &lines, &out);
            buffer_truncate(&pending, 0);
        }
    }
    while (lines.size > 0 && lines.bytes[lines.size - 1] != '\n')
        buffer_truncate(&lines, lines.size - 1);
    websocket_free(&socket);
    buffer_free(&pending);
    buffer_free(&out);
    return lines;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Hub hub;
    if (size < 2)
        return 0;
    arcade_init(&hub, &(HubSettings){0}, &(Secrets){0}, calendar);
    Site site = {.hub = &hub, .names.public_url.path = "/play", .require_tls = true};
    proxies_add(&site.proxies, "10.0.0.0/8", &(Problem){0});
    http_is_first_line((const char *)data + 1, size - 1);
    Buffer whole = feed(&site, (const char *)data + 1, size - 1, size);
    Buffer pieces = feed(&site, (const char *)data + 1, size - 1, 1U + data[0]);
    REQUIRE(whole.size == pieces.size &&
            memcmp(buffer_text(&whole), buffer_text(&pieces), whole.size) == 0);
    buffer_free(&whole);
    buffer_free(&pieces);
    arcade_free(&hub);
    return 0;
}
