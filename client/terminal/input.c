#include "client/terminal/input.h"

#include "common/utf8.h"

#include <stdio.h>
#include <strings.h>
#include <utf8proc.h>

/* A key's first name is its usual one. */
static const struct {
    uint32_t code;
    const char *name;
} names[] = {
    {INPUT_LEFT, "left"},
    {INPUT_LEFT, "←"},
    {INPUT_RIGHT, "right"},
    {INPUT_RIGHT, "→"},
    {INPUT_UP, "up"},
    {INPUT_UP, "↑"},
    {INPUT_DOWN, "down"},
    {INPUT_DOWN, "↓"},
    {' ', "space"},
    {' ', "spacebar"},
    {INPUT_ENTER, "enter"},
    {INPUT_ENTER, "return"},
    {INPUT_TAB, "tab"},
    {INPUT_ESCAPE, "esc"},
    {INPUT_ESCAPE, "escape"},
    {INPUT_BACKSPACE, "backspace"},
    {INPUT_DELETE, "delete"},
    {INPUT_DELETE, "del"},
    {INPUT_HOME, "home"},
    {INPUT_END, "end"},
    {INPUT_PAGE_UP, "pageup"},
    {INPUT_PAGE_UP, "pgup"},
    {INPUT_PAGE_DOWN, "pagedown"},
    {INPUT_PAGE_DOWN, "pgdn"},
    {INPUT_BACK_TAB, "backtab"},
};

/* For terminals that don't say where a key is. */
static const struct {
    const uint32_t *letters;
    const char *on_us_layout;
} layouts[] = {
    {U"йцукенгшщзфывапролдячсмитьі", "qwertyuiopasdfghjklzxcvbnms"},
    {U"ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"},
};

static uint32_t lower(uint32_t code)
{
    return (uint32_t)utf8proc_tolower((int32_t)code);
}

bool input_is_text(const Input *input)
{
    return (input->kind == INPUT_KEY || input->kind == INPUT_PASTE) && !input->modifiers &&
           input->code < INPUT_LEFT && !utf8_is_control(input->code);
}

uint32_t input_typed_key(const Input *input)
{
    bool plain = input->kind == INPUT_KEY && !(input->modifiers & (INPUT_ALT | INPUT_CONTROL));
    return plain ? lower(input->code) : 0;
}

uint32_t input_plain_key(const Input *input)
{
    uint32_t key = input_typed_key(input);
    if (key <= INPUT_BACKSPACE || key >= INPUT_LEFT)
        return key;
    if (input->on_us_layout)
        return input->on_us_layout;
    for (int i = 0; i < COUNT_OF(layouts); i++)
        for (int place = 0; layouts[i].letters[place]; place++)
            if (layouts[i].letters[place] == key)
                return (uint32_t)layouts[i].on_us_layout[place];
    return key;
}

uint32_t input_control_key(const Input *input)
{
    return input->kind == INPUT_KEY && input->modifiers == INPUT_CONTROL ? lower(input->code) : 0;
}

const char *input_name(uint32_t code, char name[INPUT_NAME_SIZE])
{
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (names[i].code == code) {
            snprintf(name, INPUT_NAME_SIZE, "%s", names[i].name);
            return name;
        }
    }
    name[utf8_encode(code, name)] = '\0';
    return name;
}

uint32_t input_named(const char *name)
{
    for (int i = 0; i < COUNT_OF(names); i++)
        if (strcasecmp(names[i].name, name) == 0)
            return names[i].code;
    uint32_t code = *name ? utf8_next(&name) : 0;
    return *name || utf8_is_control(code) ? 0 : lower(code);
}
