#include "client/commands/settings.h"

#include "client/commands/settings_syntax.h"
#include "client/link/catalog.h"
#include "client/link/files.h"
#include "client/link/spelling.h"
#include "common/utf8.h"
#include "proto/validate.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char file_name[] = "settings.conf";

const char settings_template[] =
    "# Settings for arcade. Take the # off a line to use it.\n"
    "# The command line comes before anything here.\n"
    "\n"
    "# What others call you. Otherwise it is your login name.\n"
    "# name = ada\n"
    "\n"
    "# The server to use, as HOST or HOST:PORT. Otherwise it is one on this machine.\n"
    "# server = arcade.example.org\n"
    "\n"
    "# Draw with ASCII only: yes or no.\n"
    "# ascii = no\n"
    "\n"
    "# The terminal's background: dark, light, or auto to ask the terminal.\n"
    "# background = auto\n"
    "\n"
    "# Keys that can be held: hold, sticky (taps do it all), or auto for what suits the terminal.\n"
    "# controls = auto\n"
    "\n"
    "# In a room, the key before the = acts as the key after it. A key is one character, or\n"
    "# left, right, up, down, space, enter, tab, esc, backspace, delete, home, end, pageup\n"
    "# or pagedown. A key set to none does nothing.\n"
    "# key z = space\n"
    "# key backspace = t\n"
    "# key n = none\n";

static bool take_name(Settings *settings, const char *value, Problem *problem)
{
    snprintf(settings->name, sizeof settings->name, "%s", value);
    return validate_name(value, problem);
}

static bool take_server(Settings *settings, const char *value, Problem *problem)
{
    Target target;
    if (!target_read_server(&target, value, problem))
        return false;
    target_format_server(&target, settings->server);
    return true;
}

static bool take_ascii(Settings *settings, const char *value, Problem *problem)
{
    return catalog_parse_truth(value, &settings->look.ascii) ||
           problem_set(problem, "ascii must be yes or no, not '%s'", value);
}

/* In any letter case; or -1. */
static int find_word(const char *const words[], int count, const char *value)
{
    for (int i = 0; i < count; i++)
        if (strcasecmp(value, words[i]) == 0)
            return i;
    return -1;
}

static bool take_background(Settings *settings, const char *value, Problem *problem)
{
    static const char *const words[] = {
        [BACKGROUND_AUTO] = "auto", [BACKGROUND_DARK] = "dark", [BACKGROUND_LIGHT] = "light"};
    int index = find_word(words, COUNT_OF(words), value);
    settings->look.background = max_int(0, index);
    return index >= 0 ||
           problem_set(problem, "background must be dark, light or auto, not '%s'", value);
}

static bool take_controls(Settings *settings, const char *value, Problem *problem)
{
    static const char *const words[] = {
        [CONTROLS_AUTO] = "auto", [CONTROLS_HOLD] = "hold", [CONTROLS_STICKY] = "sticky"};
    int index = find_word(words, COUNT_OF(words), value);
    settings->keymap.controls = max_int(0, index);
    return index >= 0 ||
           problem_set(problem, "controls must be hold, sticky or auto, not '%s'", value);
}

static const struct {
    const char *name;
    bool (*take)(Settings *settings, const char *value, Problem *problem);
} known[] = {{"name", take_name},
             {"server", take_server},
             {"ascii", take_ascii},
             {"background", take_background},
             {"controls", take_controls}};

typedef struct {
    Settings *settings;
    int line;
    int set_on[COUNT_OF(known)], bound_on[KEYMAP_SIZE]; /* the lines that did so, or 0 */
} Reading;

static bool read_key(const char *name, uint32_t *code, Problem *problem)
{
    *code = input_named(name);
    return *code ||
           problem_set(problem,
                       "'%s' is no key; use one character, or a name such as left or space", name);
}

static bool take_binding(Reading *reading, char *rest, Problem *problem)
{
    Keymap *keymap = &reading->settings->keymap;
    const char *from = settings_syntax_word(&rest);
    const char *to = settings_syntax_value(rest);
    uint32_t pressed;
    uint32_t meant = 0;
    if (!from[0] || !to || !to[0])
        return problem_set(problem, "a key is set as in: key z = space. Put # or ; in quotes");
    if (!read_key(from, &pressed, problem) ||
        (strcasecmp(to, "none") != 0 && !read_key(to, &meant, problem)))
        return false;
    int row = keymap_find(keymap, pressed);
    if (row >= 0)
        return keymap->keys[row].meant == meant ||
               problem_set(problem, "key %s is already set on line %d", from,
                           reading->bound_on[row]);
    if (keymap->count == KEYMAP_SIZE)
        return problem_set(problem, "at most %d keys can be set", KEYMAP_SIZE);
    reading->bound_on[keymap->count] = reading->line;
    keymap->keys[keymap->count].pressed = pressed;
    keymap->keys[keymap->count++].meant = meant;
    return true;
}

/* Saying the same thing twice is harmless. Saying two things is a mistake that we can't settle. */
static bool take_setting(Reading *reading, int index, char *rest, Problem *problem)
{
    const char *value = settings_syntax_value(rest);
    if (!value)
        return problem_set(problem, "the quotes must go round the whole value");
    if (!value[0])
        return problem_set(problem, "%s has no value; give it one, or put # before the line",
                           known[index].name);
    Settings *now = reading->settings;
    Settings before = *now;
    if (!known[index].take(now, value, problem))
        return false;
    bool same = strcmp(before.name, now->name) == 0 && strcmp(before.server, now->server) == 0 &&
                before.look.ascii == now->look.ascii &&
                before.look.background == now->look.background &&
                before.keymap.controls == now->keymap.controls;
    if (reading->set_on[index] && !same)
        return problem_set(problem, "%s is already set on line %d", known[index].name,
                           reading->set_on[index]);
    reading->set_on[index] = reading->line;
    return true;
}

static bool take_line(Reading *reading, char *line, Problem *problem)
{
    if (settings_syntax_is_remark(line))
        return true;
    if (!utf8_valid(line, strlen(line)))
        return problem_set(problem, "this isn't UTF-8; save the file as UTF-8");
    const char *word = settings_syntax_word(&line);
    if (strcasecmp(word, "key") == 0 || strcasecmp(word, "bind") == 0)
        return take_binding(reading, line, problem);
    Spelling spelling = {.typed = word};
    spelling_consider(&spelling, "key");
    for (int i = 0; i < COUNT_OF(known); i++) {
        if (strcasecmp(word, known[i].name) == 0)
            return take_setting(reading, i, line, problem);
        spelling_consider(&spelling, known[i].name);
    }
    if (spelling.nearest)
        return problem_set(problem, "there is no setting '%.40s'; did you mean '%s'?", word,
                           spelling.nearest);
    return problem_set(
        problem,
        "there is no setting '%.40s'; use name, server, ascii, background, controls or key", word);
}

bool settings_parse(const char *bytes, size_t size, Settings *settings, Problem *problem)
{
    *settings = (Settings){0};
    Reading reading = {.settings = settings};
    Buffer text = {0};
    settings_syntax_tidy(&text, bytes, size);
    Problem cause;
    bool good = true;
    for (char *rest = text.bytes; good && rest;) {
        reading.line++;
        good = take_line(&reading, strsep(&rest, "\n"), &cause);
    }
    buffer_free(&text);
    return good || problem_set(problem, "line %d: %s", reading.line, cause.text);
}

bool settings_load(Settings *settings, Problem *problem)
{
    Buffer path = {0};
    Buffer bytes = {0};
    Problem cause;
    bool good = files_read_config(file_name, &path, &bytes, &cause) &&
                settings_parse(buffer_text(&bytes), bytes.size, settings, &cause);
    if (!good)
        problem_set(problem, "%s: %s", buffer_text(&path), cause.text);
    buffer_free(&path);
    buffer_free(&bytes);
    return good;
}

void settings_offer(void)
{
    files_offer_config(file_name, settings_template);
}
