#include "server/session/invitation.h"

#include "server/session/entrance.h"

#include <qrencode.h>
#include <stdio.h>
#include <string.h>

#define ROOMS "/room/"
#define TO_PLAY "?play"

enum { MAX_KEPT_CODES = 64, LINK_SIZE = ENTRANCE_URL_SIZE + ROOM_NAME_SIZE + sizeof ROOMS TO_PLAY };

const char *const reach_names[] = {"machine", "opened", "network"};

/* A screen isn't smudged or torn, so the least correction will do, and gives the smallest code. */
static void encode(const char *url, Buffer *json)
{
    QRcode *code = QRcode_encodeString8bit(url, 0, QR_ECLEVEL_L);
    int width = code ? code->width : 0;
    buffer_add_char(json, '[');
    for (int y = 0; y < width; y++) {
        buffer_add_text(json, y ? ",\"" : "\"");
        for (int x = 0; x < width; x++)
            buffer_add_char(json, code->data[y * width + x] & 1 ? '1' : '0');
        buffer_add_char(json, '"');
    }
    buffer_add_char(json, ']');
    QRcode_free(code);
}

/* A room's people all ask for the same code, so it is kept. */
static void add_code(cJSON *reply, Entrance *entrance, const char *url)
{
    const char *kept = entrance ? map_find(&entrance->qr_codes, url) : NULL;
    Buffer json = {0};
    if (!kept)
        encode(url, &json);
    cJSON_AddRawToObject(reply, "qr", kept ? kept : json.bytes);
    if (entrance && !kept) {
        if (entrance->qr_codes.count == MAX_KEPT_CODES)
            map_clear(&entrance->qr_codes);
        memcpy(map_ensure(&entrance->qr_codes, url, json.size + 1), json.bytes, json.size);
    }
    buffer_free(&json);
}

/* A browser finds the scheme by itself, but for https on a port of its own. */
static const char *as_typed(const char *base)
{
    const char *host = strstr(base, "://") + strlen("://");
    bool has_port = host[strcspn(host, ":/")] == ':';
    return has_port && strncmp(base, "https", strlen("https")) == 0 ? base : host;
}

static void format_link(char link[LINK_SIZE], const char *base, const char *room, bool plays)
{
    snprintf(link, LINK_SIZE, "%s" ROOMS "%s%s", base, room, plays ? TO_PLAY : "");
}

static bool find_base(Request *request, char base[ENTRANCE_URL_SIZE])
{
    Entrance *entrance = request->hub->entrance;
    const char *dialled = request_text(request, "host", NULL);
    snprintf(base, ENTRANCE_URL_SIZE, "http://localhost:%d", DEFAULT_PORT);
    if (entrance && !entrance->find_url(entrance, request->session, dialled, base))
        request_refuse(request, ERROR_NOT_FOUND,
                       "this server doesn't know its address on your network; its host can give "
                       "it one with --public-url");
    return !request->refused;
}

void invitation_add(Request *request, const char *room, bool takes_players)
{
    static const char *const fields[] = {"url", "short", "qr", "reach"};
    Entrance *entrance = request->hub->entrance;
    char base[ENTRANCE_URL_SIZE];
    if (!find_base(request, base))
        return;
    for (int i = 0; i < COUNT_OF(fields); i++)
        cJSON_DeleteItemFromObjectCaseSensitive(request->reply, fields[i]);

    char link[LINK_SIZE];
    format_link(link, base, room, takes_players);
    json_add_text(request->reply, "url", link);
    add_code(request->reply, entrance, link);
    format_link(link, as_typed(base), room, takes_players);
    if (takes_players && entrance && entrance->has_short_path(entrance, room))
        snprintf(link, sizeof link, "%s/%s", as_typed(base), room);
    json_add_text(request->reply, "short", link);
    json_add_text(request->reply, "reach", reach_names[entrance ? entrance->reach : REACH_MACHINE]);
}

void invitation_add_path(Request *request, const char *room, bool takes_players)
{
    char path[LINK_SIZE];
    format_link(path, "", room, takes_players);
    json_add_text(request->reply, "url", path);
}

/* As in hello, a relay's own public URL comes before the server's. */
void invitation_complete(Request *request)
{
    const char *url = json_text(request->reply, "url", "");
    const char *slash = strrchr(url, '/');
    if (!slash || (url[0] != '/' && !request->hub->settings.web_url_is_public))
        return;
    char room[ROOM_NAME_SIZE];
    snprintf(room, sizeof room, "%.*s", (int)strcspn(slash + 1, "?"), slash + 1);
    invitation_add(request, room, strchr(slash, '?'));
}
