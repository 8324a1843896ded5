#include "client/link/run_file.h"

#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Any other ending, such as .json or none, is a replay file's. */
static const char *const foreign_endings[] = {
    "3gp",    "avi",  "flv",  "gifv", "m4v",  "mkv",  "mov",  "mp4",  "mpeg", "mpg",  "ogv",
    "ttyrec", "wmv",  "webm", "apng", "avif", "bmp",  "heic", "ico",  "jpeg", "jpg",  "jxl",
    "png",    "svg",  "tif",  "tiff", "webp", "flac", "m4a",  "mp3",  "ogg",  "wav",  "csv",
    "doc",    "docx", "htm",  "html", "pdf",  "xml",  "7z",   "bz2",  "gz",   "rar",  "tar",
    "tgz",    "xz",   "zip",  "zst",  "aac",  "opus", "ts",   "m2ts", "swf",  "ps",   "psd",
    "ppm",    "md",   "rtf",  "odt",  "xls",  "xlsx", "ppt",  "pptx", "toml", "yaml", "yml"};

const char *run_file_format(const char *path, Problem *problem)
{
    const char *dot = strrchr(path, '.');
    const char *ending = dot ? dot + 1 : "";
    bool is_foreign = dot && !ending[0];
    is_foreign |= strncasecmp(ending, "gi", 2) == 0 && strcasecmp(ending, "gif") != 0; /* a slip */
    for (int i = 0; i < COUNT_OF(foreign_endings); i++)
        is_foreign |= strcasecmp(ending, foreign_endings[i]) == 0;
    if (is_foreign && !strchr(ending, '/')) {
        problem_set(problem,
                    "can't save a run as .%s; end the name in .gif for a clip, .cast for "
                    "asciinema, or .replay for a replay file",
                    ending);
        return NULL;
    }
    return strcasecmp(ending, "gif") == 0    ? "gif"
           : strcasecmp(ending, "cast") == 0 ? "cast"
                                             : "replay";
}

static bool add_decoded(Buffer *file, const char *base64)
{
    size_t length = strlen(base64);
    if (length % 4 != 0)
        return false;
    uint8_t *bytes = must_alloc(length);
    int size = EVP_DecodeBlock(bytes, (const uint8_t *)base64, (int)length);
    size -= (base64[length - 1] == '=') + (base64[length - 2] == '=');
    if (size > 0)
        buffer_add(file, bytes, size);
    free(bytes);
    return size > 0;
}

bool run_file_add(Buffer *file, const cJSON *reply, const char *format)
{
    const char *piece = json_text(reply, format, "");
    if (piece[0] && strcmp(format, "gif") == 0)
        return add_decoded(file, piece);
    buffer_add_text(file, piece);
    return piece[0];
}
