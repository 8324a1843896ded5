#include "server/base/password_file.h"

#include "common/lines.h"
#include "common/utf8.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { MOST_TO_READ = 4096 };

static bool can_be_typed(Line line)
{
    if (!utf8_valid(line.text, line.size) || strlen(line.text) != line.size)
        return false;
    for (const char *next = line.text; *next;)
        if (utf8_is_control(utf8_next(&next)))
            return false;
    return true;
}

static const char *take_password(LineReader *lines, char password[PASSWORD_SIZE])
{
    Line line;
    LineStatus status = lines_next(lines, &line);
    if (status != LINE_READY)
        return status == LINE_TOO_LONG ? "the password is longer than 512 bytes" : "it is empty";
    if (!can_be_typed(line))
        return "the password must be UTF-8 text without control characters";
    while (line.size > 0 && line.text[line.size - 1] == ' ')
        line.size--;
    size_t indent = strspn(line.text, " ");
    snprintf(password, PASSWORD_SIZE, "%.*s", (int)(line.size - indent), line.text + indent);
    return NULL;
}

bool password_file_read(const char *path, char password[PASSWORD_SIZE], Problem *problem)
{
    char bytes[MOST_TO_READ];
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    const char *cause = !file || ferror(file) ? strerror(errno) : NULL;
    if (file)
        fclose(file);
    LineReader lines = {.limit = PASSWORD_SIZE - 1};
    lines_feed(&lines, bytes, size);
    lines_feed(&lines, "\n", 1);
    if (!cause)
        cause = take_password(&lines, password);
    lines_free(&lines);
    return !cause || problem_set(problem, "can't use the password file %s: %s", path, cause);
}
