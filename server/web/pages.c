#include "server/web/pages.h"

#include <string.h>
#include <zlib.h>

#define POLICIES                                                                                   \
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; "           \
    "img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "              \
    "frame-ancestors 'none'\r\nCross-Origin-Resource-Policy: same-origin\r\n"
#define INDEX "/index.html"

/* nginx fails an answer whose whole head is over 4 KB. */
enum { ROOM_FOR_HEADERS = 3000 };

/* Whether the path is this folder and one name in it, perhaps with a last slash. */
static bool is_name_in(const char *path, const char *folder)
{
    if (strncmp(path, folder, strlen(folder)) != 0)
        return false;
    const char *name = path + strlen(folder);
    size_t size = strcspn(name, "/");
    return size > 0 && (!name[size] || !name[size + 1]);
}

static bool opens_the_page(const char *path)
{
    return strcmp(path, "/") == 0 || strcmp(path, "/tv") == 0 || strcmp(path, "/tv/") == 0 ||
           is_name_in(path, "/room/") || is_name_in(path, "/run/");
}

static const WebFile *file_at(const char *path)
{
    for (const WebFile *file = web_files; file->path; file++)
        if (strcmp(file->path, path) == 0)
            return file;
    return NULL;
}

const WebFile *pages_find(const char *path)
{
    return file_at(opens_the_page(path) ? INDEX : path);
}

static const char *type_of(const WebFile *file)
{
    static const char *const types[][2] = {{".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    for (int i = 0; i < COUNT_OF(types); i++)
        if (strcmp(strrchr(file->path, '.'), types[i][0]) == 0)
            return types[i][1];
    return "text/html; charset=utf-8";
}

/* Otherwise a browser would learn of each module only from the one that imports it. */
static void announce_modules(Buffer *headers, const char *root)
{
    const char *before = "Link: ";
    for (const WebFile *file = web_files; file->path && headers->size < ROOM_FOR_HEADERS; file++) {
        if (strcmp(strrchr(file->path, '.'), ".js") != 0)
            continue;
        buffer_printf(headers, "%s<%s%s>;rel=modulepreload", before, root, file->path);
        before = ",";
    }
    buffer_add_text(headers, "\r\n");
}

/* Puts the root before every attribute's value that begins with a slash. */
static void add_index(Buffer *body, const WebFile *file, const char *root, const char *tags)
{
    const char *html = (const char *)file->bytes;
    const char *title = memmem(html, file->size, "<title>", strlen("<title>"));
    for (size_t i = 0; i < file->size; i++) {
        if (html + i == title)
            buffer_add_text(body, tags);
        if (i >= 2 && memcmp(html + i - 2, "=\"/", 3) == 0)
            buffer_add_text(body, root);
        buffer_add_char(body, html[i]);
    }
}

static int status_for(const HttpRequest *request, const char *tag)
{
    if (http_header(request, HEADER_IF_MATCH) && !http_header_has(request, HEADER_IF_MATCH, "*") &&
        !http_header_has(request, HEADER_IF_MATCH, tag))
        return 412;
    /* A proxy that compresses marks the tag as weak, and it still counts here. */
    bool known = strstr(buffer_text(&request->headers[HEADER_IF_NONE_MATCH]), tag) ||
                 http_header_has(request, HEADER_IF_NONE_MATCH, "*");
    return known ? 304 : 200;
}

static void add_checksum(Buffer *tag, const char *bytes, size_t size)
{
    buffer_printf(tag, "%lx-%zu", crc32_z(0, (const Bytef *)bytes, size), size);
}

Page pages_render_picture(const Buffer *gif, const HttpRequest *request)
{
    Buffer tag = {0};
    buffer_add_char(&tag, '"');
    add_checksum(&tag, gif->bytes, gif->size);
    buffer_add_char(&tag, '"');
    Page page = {.status = status_for(request, tag.bytes), .type = "image/gif"};
    buffer_printf(&page.headers, "Cross-Origin-Resource-Policy: cross-origin\r\nETag: %s\r\n",
                  tag.bytes);
    buffer_free(&tag);
    if (page.status != 412)
        buffer_add(&page.body, gif->bytes, gif->size);
    return page;
}

Page pages_render(const WebFile *file, const char *root, const char *tags,
                  const HttpRequest *request)
{
    Buffer tag = {0};
    buffer_printf(&tag, "\"%s%s", file->tag, root);
    if (tags[0])
        add_checksum(&tag, tags, strlen(tags));
    buffer_add_char(&tag, '"');
    Page page = {.status = status_for(request, tag.bytes), .type = type_of(file)};
    buffer_printf(&page.headers, POLICIES "ETag: %s\r\n", tag.bytes);
    buffer_free(&tag);
    if (page.status == 412)
        return page;
    if (strcmp(file->path, INDEX) == 0) {
        announce_modules(&page.headers, root);
        add_index(&page.body, file, root, tags);
    } else {
        buffer_add(&page.body, file->bytes, file->size);
    }
    return page;
}
