/* A settings file. Either all that it sets is fit for use, or the problem names one of its lines.
 */
#include "client/commands/settings.h"
#include "proto/validate.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

static void check_settings(const Settings *settings)
{
    Problem problem;
    Target target;
    REQUIRE(!settings->name[0] || validate_name(settings->name, &problem));
    REQUIRE(!settings->server[0] || target_read_server(&target, settings->server, &problem));
    const Keymap *keymap = &settings->keymap;
    REQUIRE(keymap->count <= KEYMAP_SIZE);
    for (int i = 0; i < keymap->count; i++) {
        uint32_t pressed = keymap->keys[i].pressed;
        char name[INPUT_NAME_SIZE];
        REQUIRE(pressed && input_named(input_name(pressed, name)) == pressed);
        REQUIRE(keymap_apply(keymap, (Input){.code = pressed}).code == keymap->keys[i].meant);
    }
}

static void check_problem(const char *text, const uint8_t *data, size_t size)
{
    long lines = 1;
    for (size_t i = 0; i < size; i++)
        lines += data[i] == '\n' || data[i] == '\r';
    REQUIRE(strncmp(text, "line ", strlen("line ")) == 0);
    long line = strtol(text + strlen("line "), NULL, 10);
    REQUIRE(line >= 1 && line <= lines);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Settings settings;
    Problem problem;
    if (settings_parse((const char *)data, size, &settings, &problem))
        check_settings(&settings);
    else
        check_problem(problem.text, data, size);
    return 0;
}
