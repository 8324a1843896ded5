#include "client/terminal/sequence.h"

#include "common/utf8.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { KEYS, MODIFIERS, TEXT };               /* a key's fields */
enum { UNSHIFTED, SHIFTED, ON_US_LAYOUT };    /* the parts of KEYS */
enum { UNSAID, PRESSED, REPEATED, RELEASED }; /* the second part of MODIFIERS */
enum { SUPER_HYPER_META = 8 | 16 | 32, CAPS_LOCK = 64 };
/* Kitty numbers the keys that type nothing within Unicode's private use area. */
enum { FUNCTION_FIRST = 57344, FUNCTION_LAST = 63743, KEYPAD_FIRST = 57399 };
enum { LARGEST_NUMBER = 0x10FFFF, FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF };

/* Keys known by their final byte, and by their number too if that byte is '~'. */
static const struct {
    char final;
    int number;
    uint32_t code;
} special_keys[] = {
    {'A', 0, INPUT_UP},        {'B', 0, INPUT_DOWN},   {'C', 0, INPUT_RIGHT},
    {'D', 0, INPUT_LEFT},      {'H', 0, INPUT_HOME},   {'F', 0, INPUT_END},
    {'Z', 0, INPUT_BACK_TAB},  {'~', 1, INPUT_HOME},   {'~', 7, INPUT_HOME},
    {'~', 4, INPUT_END},       {'~', 8, INPUT_END},    {'~', 5, INPUT_PAGE_UP},
    {'~', 6, INPUT_PAGE_DOWN}, {'~', 3, INPUT_DELETE}, {'M', 0, INPUT_ENTER},
};

static const uint32_t keypad[] = {
    '0',        '1',         '2',      '3',         '4',           '5',
    '6',        '7',         '8',      '9',         '.',           '/',
    '*',        '-',         '+',      INPUT_ENTER, '=',           ',',
    INPUT_LEFT, INPUT_RIGHT, INPUT_UP, INPUT_DOWN,  INPUT_PAGE_UP, INPUT_PAGE_DOWN,
    INPUT_HOME, INPUT_END,   0,        INPUT_DELETE};

bool sequence_parse(const char *text, char final, Sequence *sequence)
{
    *sequence = (Sequence){.marker = *text++ == 'O' ? 'O' : 0, .final = final};
    if (*text && strchr("<=>?", *text))
        sequence->marker = *text++;
    for (int field = 0, part = 0; *text; text++) {
        if (*text == ';') {
            field++;
            part = 0;
        } else if (*text == ':') {
            part++;
        } else if (*text < '0' || *text > '9') {
            return false;
        } else if (field < SEQUENCE_MAX_FIELDS && part < SEQUENCE_MAX_PARTS) {
            int *number = &sequence->fields[field][part];
            *number = *number * 10 + (*text - '0');
            if (*number > LARGEST_NUMBER)
                return false;
        }
    }
    return true;
}

/* ESC [ < button ; column ; row, then M, or m for a release. */
static int read_mouse(const Sequence *sequence, Input *input)
{
    enum { MODIFIER_BITS = 4 | 8 | 16, MOVING = 32, WHEEL = 64 };
    int button = sequence->fields[0][0] & ~MODIFIER_BITS;
    uint32_t code = button == 0           ? (sequence->final == 'M' ? MOUSE_DOWN : MOUSE_UP)
                    : button == MOVING    ? MOUSE_DRAG
                    : button == WHEEL     ? MOUSE_WHEEL_UP
                    : button == WHEEL + 1 ? MOUSE_WHEEL_DOWN
                                          : 0;
    *input = (Input){.kind = INPUT_MOUSE,
                     .code = code,
                     .x = sequence->fields[1][0] - 1,
                     .y = sequence->fields[2][0] - 1};
    return code != 0;
}

/* 0 for a number that is no character. */
static uint32_t character(int number)
{
    bool none = (number >= FUNCTION_FIRST && number <= FUNCTION_LAST) ||
                (number >= FIRST_SURROGATE && number <= LAST_SURROGATE);
    return none ? 0 : (uint32_t)number;
}

static uint32_t key_code(const Sequence *sequence)
{
    int number = sequence->fields[KEYS][UNSHIFTED];
    if (sequence->final == 'u' && number >= KEYPAD_FIRST &&
        number - KEYPAD_FIRST < COUNT_OF(keypad))
        return keypad[number - KEYPAD_FIRST];
    if (sequence->final == 'u')
        return character(number);
    for (int i = 0; i < COUNT_OF(special_keys); i++)
        if (special_keys[i].final == sequence->final &&
            (sequence->final != '~' || special_keys[i].number == number))
            return special_keys[i].code;
    return 0;
}

/* Makes a key look as it would without the protocol, when the terminal didn't say what it types. */
static void apply_modifiers(Input *key, const int keys[], unsigned held)
{
    bool shift = held & INPUT_SHIFT;
    if (key->code == INPUT_TAB && shift)
        key->code = INPUT_BACK_TAB;
    if (key->code >= INPUT_LEFT)
        return;
    key->modifiers &= ~(unsigned)INPUT_SHIFT;
    uint32_t capital = (uint32_t)utf8proc_toupper((int32_t)key->code);
    if (held & INPUT_CONTROL) /* Ctrl-C is the same key on a Cyrillic layout */
        key->code = key->code > '~' && character(keys[ON_US_LAYOUT]) ? character(keys[ON_US_LAYOUT])
                                                                     : key->code;
    else if (capital != key->code)
        key->code = shift != !!(held & CAPS_LOCK) ? capital : key->code;
    else if (shift && character(keys[SHIFTED]))
        key->code = character(keys[SHIFTED]);
}

static int read_text(const int text[], Input key, Input inputs[])
{
    int count = 0;
    for (int i = 0; i < SEQUENCE_MAX_PARTS; i++) {
        if (utf8_is_control(character(text[i])))
            continue;
        inputs[count] = (Input){
            .code = character(text[i]), .on_us_layout = key.on_us_layout, .repeat = key.repeat};
        inputs[count].physical = count == 0 ? key.physical : 0;
        count++;
    }
    return count;
}

static int read_key(const Sequence *sequence, bool releases, Input inputs[])
{
    unsigned held = (unsigned)max_int(0, sequence->fields[MODIFIERS][0] - 1);
    int event = sequence->fields[MODIFIERS][1];
    Input key = {.code = key_code(sequence),
                 .modifiers = (held & (INPUT_SHIFT | INPUT_ALT | INPUT_CONTROL)) |
                              (held & SUPER_HYPER_META ? INPUT_ALT : 0),
                 .on_us_layout = character(sequence->fields[KEYS][ON_US_LAYOUT]),
                 .repeat = event == REPEATED};
    if (event != UNSAID || (releases && sequence->marker != 'O'))
        key.physical =
            sequence->final == 'u' ? (uint32_t)sequence->fields[KEYS][UNSHIFTED] : key.code;
    if (event >= RELEASED) {
        inputs[0] = (Input){.kind = INPUT_RELEASE, .physical = key.physical};
        return event == RELEASED && key.physical;
    }
    bool types = sequence->final == 'u' && !(held & (INPUT_CONTROL | SUPER_HYPER_META));
    int count = types ? read_text(sequence->fields[TEXT], key, inputs) : 0;
    if (count > 0 || !key.code)
        return count;
    apply_modifiers(&key, sequence->fields[KEYS], held);
    inputs[0] = key;
    return 1;
}

int sequence_inputs(const Sequence *sequence, bool releases, Input inputs[SEQUENCE_MAX_PARTS])
{
    char marker = sequence->marker;
    char final = sequence->final;
    if (marker == '<' && (final == 'M' || final == 'm'))
        return read_mouse(sequence, inputs);
    if (marker == '?' && final == 'c')
        inputs[0] = (Input){.kind = INPUT_ANSWER, .code = ANSWER_DONE};
    else if (!marker && final == 'n')
        inputs[0] = (Input){.kind = INPUT_ANSWER, .code = ANSWER_RECEIPT};
    else if (!marker && final == 'R' && sequence->fields[0][0] == 2 && sequence->fields[1][0] == 3)
        inputs[0] = (Input){.kind = INPUT_ANSWER, .code = ANSWER_WIDE_LINES};
    else if (!marker && (final == 'I' || final == 'O'))
        inputs[0] = (Input){.kind = final == 'I' ? INPUT_FOCUS : INPUT_BLUR};
    else
        return !marker || marker == 'O' ? read_key(sequence, releases, inputs) : 0;
    return 1;
}

/* 11;rgb:RRRR/GGGG/BBBB, with one to four digits to a channel. */
bool sequence_background(const char *text, Input *answer)
{
    static const int percents[] = {30, 59, 11}; /* of brightness, in red, green and blue */
    enum { MOST_DIGITS = 4 };
    const char *at = strncmp(text, "11;rgb", strlen("11;rgb")) == 0 ? strchr(text, ':') : NULL;
    long brightness = 0;
    for (int i = 0; i < COUNT_OF(percents); i++) {
        size_t digits = at && *at ? strspn(++at, "0123456789abcdefABCDEF") : 0;
        if (digits == 0 || digits > MOST_DIGITS || (at[digits] && at[digits] != '/'))
            return false;
        brightness += percents[i] * strtol(at, NULL, 16) / ((1L << 4 * digits) - 1);
        at += digits;
    }
    *answer = (Input){.kind = INPUT_ANSWER, .code = brightness > 50 ? ANSWER_LIGHT : ANSWER_DARK};
    return true;
}
