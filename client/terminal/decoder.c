#include "client/terminal/decoder.h"

#include "common/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { LONE_ESCAPE_MS = 50, UNFINISHED_MS = 1500, PASTE_BEGIN = 200, PASTE_END = 201 };

/* What follows `ESC [` or `ESC O`: a final byte, after a number if that byte is '~'. */
static const struct {
    char final;
    int number;
    uint32_t code;
} sequences[] = {
    {'A', 0, INPUT_UP},        {'B', 0, INPUT_DOWN},   {'C', 0, INPUT_RIGHT},
    {'D', 0, INPUT_LEFT},      {'H', 0, INPUT_HOME},   {'F', 0, INPUT_END},
    {'Z', 0, INPUT_BACK_TAB},  {'~', 1, INPUT_HOME},   {'~', 7, INPUT_HOME},
    {'~', 4, INPUT_END},       {'~', 8, INPUT_END},    {'~', 5, INPUT_PAGE_UP},
    {'~', 6, INPUT_PAGE_DOWN}, {'~', 3, INPUT_DELETE},
};

static void reset(Decoder *decoder)
{
    decoder->state = DECODER_GROUND;
    decoder->size = 0;
    decoder->alt = false;
}

static void emit(Decoder *decoder, uint32_t code, unsigned modifiers)
{
    Input input = {.code = code, .modifiers = modifiers | (decoder->alt ? INPUT_ALT : 0)};
    reset(decoder);
    if (decoder->pasting) {
        bool blank = code == INPUT_ENTER || code == INPUT_TAB;
        input =
            (Input){.kind = INPUT_PASTE, .code = blank ? ' ' : code, .modifiers = input.modifiers};
        if (!input_is_text(&input))
            return;
    }
    decoder->emit(decoder->context, &input);
}

/* A sequence too long for the buffer loses its middle, and so matches nothing of use. */
static void keep(Decoder *decoder, uint8_t byte)
{
    if (decoder->size < DECODER_SEQUENCE_SIZE - 1)
        decoder->pending[decoder->size++] = (char)byte;
    decoder->pending[decoder->size] = '\0';
}

static void take_ground(Decoder *decoder, uint8_t byte)
{
    if (byte == INPUT_ESCAPE) {
        decoder->state = DECODER_ESCAPE;
    } else if (byte >= 0x80) {
        decoder->state = DECODER_UTF8;
        keep(decoder, byte);
    } else if (byte == '\n') {
        emit(decoder, INPUT_ENTER, 0);
    } else if (byte == '\b') {
        emit(decoder, INPUT_BACKSPACE, 0);
    } else if (byte < ' ' && byte != INPUT_ENTER && byte != INPUT_TAB) {
        emit(decoder, byte | 0x60U, INPUT_CONTROL);
    } else {
        emit(decoder, byte, 0);
    }
}

static void take_escape(Decoder *decoder, uint8_t byte)
{
    if (byte == '[' || byte == 'O') {
        decoder->state = DECODER_SEQUENCE;
        keep(decoder, byte);
        return;
    }
    if (byte == INPUT_ESCAPE)
        emit(decoder, INPUT_ESCAPE, 0);
    else
        decoder->alt = true;
    take_ground(decoder, byte);
}

/* An SGR report: ESC [ < button ; column ; row, then M, or m for a release. */
static void finish_mouse(Decoder *decoder, char final)
{
    enum { MODIFIER_BITS = 4 | 8 | 16, MOVING = 32, WHEEL = 64, FURTHEST = 9999 };
    long numbers[3] = {-1, -1, -1};
    char *rest = decoder->pending + 1;
    for (int i = 0; i < COUNT_OF(numbers) && *rest == (i ? ';' : '<'); i++)
        numbers[i] = strtol(rest + 1, &rest, 10);
    long button = numbers[0] & ~MODIFIER_BITS;
    uint32_t code = button == 0           ? (final == 'M' ? MOUSE_DOWN : MOUSE_UP)
                    : button == MOVING    ? MOUSE_DRAG
                    : button == WHEEL     ? MOUSE_WHEEL_UP
                    : button == WHEEL + 1 ? MOUSE_WHEEL_DOWN
                                          : 0;
    bool placed =
        numbers[1] >= 0 && numbers[1] <= FURTHEST && numbers[2] >= 0 && numbers[2] <= FURTHEST;
    reset(decoder);
    if (code && placed && !decoder->pasting)
        decoder->emit(decoder->context, &(Input){.kind = INPUT_MOUSE,
                                                 .code = code,
                                                 .x = (int)numbers[1] - 1,
                                                 .y = (int)numbers[2] - 1});
}

static void finish_sequence(Decoder *decoder, char final)
{
    char *rest;
    long number = strtol(decoder->pending + 1, &rest, 10);
    long modifiers = *rest == ';' ? strtol(rest + 1, &rest, 10) : 1;
    reset(decoder);
    if (*rest || modifiers < 1)
        return;
    if (final == '~' && (number == PASTE_BEGIN || number == PASTE_END))
        decoder->pasting = number == PASTE_BEGIN;
    for (int i = 0; i < COUNT_OF(sequences); i++)
        if (sequences[i].final == final && (final != '~' || sequences[i].number == number))
            emit(decoder, sequences[i].code,
                 (unsigned)(modifiers - 1) & (INPUT_SHIFT | INPUT_ALT | INPUT_CONTROL));
}

static void take_sequence(Decoder *decoder, uint8_t byte)
{
    bool console_function_key = byte == '[' && decoder->size == 1; /* Linux: ESC [ [ A */
    if (byte < ' ' || byte > '~') {
        reset(decoder);
        take_ground(decoder, byte);
    } else if (byte < '@' || console_function_key) {
        keep(decoder, byte);
    } else if (decoder->pending[1] == '<' && (byte == 'M' || byte == 'm')) {
        finish_mouse(decoder, (char)byte);
    } else {
        finish_sequence(decoder, (char)byte);
    }
}

static void take_utf8(Decoder *decoder, uint8_t byte)
{
    if ((byte & 0xC0) != 0x80) {
        reset(decoder);
        take_ground(decoder, byte);
        return;
    }
    uint32_t code;
    keep(decoder, byte);
    if (utf8_decode(decoder->pending, decoder->size, &code))
        emit(decoder, code, 0);
    else if (decoder->size == UTF8_MAX_BYTES)
        reset(decoder);
}

void decoder_feed(Decoder *decoder, const char *bytes, size_t size)
{
    static void (*const takers[])(Decoder *, uint8_t) = {
        [DECODER_GROUND] = take_ground,
        [DECODER_ESCAPE] = take_escape,
        [DECODER_SEQUENCE] = take_sequence,
        [DECODER_UTF8] = take_utf8,
    };
    for (size_t at = 0; at < size; at++)
        takers[decoder->state](decoder, (uint8_t)bytes[at]);
}

int decoder_patience_ms(const Decoder *decoder)
{
    if (decoder->state == DECODER_ESCAPE && !decoder->pasting)
        return LONE_ESCAPE_MS;
    return decoder->state != DECODER_GROUND || decoder->pasting ? UNFINISHED_MS : 0;
}

void decoder_expire(Decoder *decoder)
{
    if (decoder->state == DECODER_ESCAPE)
        emit(decoder, INPUT_ESCAPE, 0);
    reset(decoder);
    decoder->pasting = false;
}

bool input_is_text(const Input *input)
{
    return !input->modifiers && input->code < INPUT_LEFT && !utf8_is_control(input->code);
}

uint32_t input_plain_key(const Input *input)
{
    if (input->kind != INPUT_KEY || input->modifiers & (INPUT_ALT | INPUT_CONTROL))
        return 0;
    return input->code >= 'A' && input->code <= 'Z' ? input->code + ('a' - 'A') : input->code;
}
