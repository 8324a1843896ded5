#include "client/terminal/windows_keys.h"

enum { KEY, SCAN_CODE, CHARACTER, DOWN, MODIFIERS };
enum { EITHER_ALT = 1 | 2, EITHER_CONTROL = 4 | 8, SHIFT = 16 };
enum { FIRST_HALVES = 0xD800, SECOND_HALVES = 0xDC00, HALF_BITS = 10, PAST_16_BITS = 0x10000 };

/* Windows' virtual-key codes. */
static const struct {
    int key;
    uint32_t code;
} special_keys[] = {
    {0x08, INPUT_BACKSPACE}, {0x09, INPUT_TAB}, {0x0D, INPUT_ENTER},     {0x1B, INPUT_ESCAPE},
    {0x21, INPUT_PAGE_UP},   {0x23, INPUT_END}, {0x22, INPUT_PAGE_DOWN}, {0x24, INPUT_HOME},
    {0x25, INPUT_LEFT},      {0x26, INPUT_UP},  {0x27, INPUT_RIGHT},     {0x28, INPUT_DOWN},
    {0x2E, INPUT_DELETE},
};

/* Reports are in UTF-16. 0 until the character is whole. */
static uint32_t join_halves(WindowsKeys *keys, uint32_t unit)
{
    uint32_t first = keys->first_half;
    keys->first_half = unit >> HALF_BITS == FIRST_HALVES >> HALF_BITS ? unit : 0;
    if (unit >> HALF_BITS != SECOND_HALVES >> HALF_BITS)
        return keys->first_half ? 0 : unit;
    return first ? PAST_16_BITS + ((first - FIRST_HALVES) << HALF_BITS) + unit - SECOND_HALVES : 0;
}

/* A virtual key follows the layout, but a scan code is a place. 0 if no US letter is there. */
static uint32_t letter_at(int scan_code)
{
    enum { FIRST = 0x10 };
    static const char letters[] = "qwertyuiop    asdfghjkl     zxcvbnm";
    int at = scan_code - FIRST;
    return at >= 0 && at < (int)sizeof letters && letters[at] != ' ' ? (uint32_t)letters[at] : 0;
}

static void name_key(Input *input, int key, unsigned held)
{
    bool alt = held & EITHER_ALT;
    bool control = held & EITHER_CONTROL;
    bool typed_with_alt_gr = alt && control && input->code >= ' ';
    if (!typed_with_alt_gr)
        input->modifiers = (alt ? INPUT_ALT : 0) | (control ? INPUT_CONTROL : 0);

    if (input->code > 0 && input->code < ' ')
        input->code |= input->code < INPUT_ESCAPE ? 0x60U : 0x40U;
    for (int i = 0; i < COUNT_OF(special_keys); i++)
        if (special_keys[i].key == key)
            input->code = special_keys[i].code;
    if (held & SHIFT && input->code == INPUT_TAB)
        input->code = INPUT_BACK_TAB;
    if (held & SHIFT && input->code >= INPUT_LEFT)
        input->modifiers |= INPUT_SHIFT;
}

bool windows_keys_read(WindowsKeys *keys, const Sequence *sequence, Input *input)
{
    int key = sequence->fields[KEY][0];
    if (!sequence->fields[DOWN][0]) {
        keys->last_down = key == keys->last_down ? 0 : keys->last_down;
        *input = (Input){.kind = INPUT_RELEASE, .physical = (uint32_t)key};
        return key != 0;
    }
    *input = (Input){.code = join_halves(keys, (uint32_t)sequence->fields[CHARACTER][0]),
                     .physical = (uint32_t)key};
    if (key != 0) {
        input->repeat = key == keys->last_down;
        keys->last_down = key;
        input->on_us_layout = letter_at(sequence->fields[SCAN_CODE][0]);
        name_key(input, key, (unsigned)sequence->fields[MODIFIERS][0]);
    }
    return input->code != 0;
}
