#include "client/terminal/decoder.h"

#include "client/terminal/sequence.h"
#include "common/utf8.h"

enum { LONE_ESCAPE_MS = 50, UNFINISHED_MS = 1500, PASTE_BEGIN = 200, PASTE_END = 201 };
enum { KITTY_REPORTS_RELEASES = 2 };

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

/* What doesn't fit is lost, and a sequence that fills the buffer is ignored. */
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
        emit(decoder, byte | (byte < INPUT_ESCAPE ? 0x60U : 0x40U), INPUT_CONTROL);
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
    if (byte == ']' && !decoder->pasting) {
        decoder->state = DECODER_STRING;
        return;
    }
    if (byte == INPUT_ESCAPE)
        emit(decoder, INPUT_ESCAPE, 0);
    else
        decoder->alt = true;
    take_ground(decoder, byte);
}

static void take_windows_key(Decoder *decoder, const Sequence *sequence)
{
    Input input;
    Decoder *inner = decoder->inner;
    decoder->releases = true;
    if (!windows_keys_read(&decoder->windows, sequence, &input))
        return;
    bool wrapped = !input.physical || (inner && inner->pasting);
    char bytes[UTF8_MAX_BYTES];
    if (!wrapped || input.kind == INPUT_RELEASE)
        decoder->emit(decoder->context, &input);
    else if (inner && input.code < INPUT_LEFT)
        decoder_feed(inner, bytes, utf8_encode(input.code, bytes));
}

static void act_on(Decoder *decoder, const Sequence *sequence)
{
    int number = sequence->fields[0][0];
    if (sequence->final == '~' && (number == PASTE_BEGIN || number == PASTE_END))
        decoder->pasting = number == PASTE_BEGIN;
    if (decoder->pasting && (sequence->final != 'n' || sequence->marker))
        return;
    if (sequence->final == '_' && !sequence->marker) {
        take_windows_key(decoder, sequence);
        return;
    }
    if (sequence->marker == '?' && sequence->final == 'u')
        decoder->releases = number & KITTY_REPORTS_RELEASES;
    Input inputs[SEQUENCE_MAX_PARTS];
    int count = sequence_inputs(sequence, decoder->releases, inputs);
    for (int i = 0; i < count; i++) {
        decoder->releases |= inputs[i].kind == INPUT_RELEASE;
        decoder->emit(decoder->context, &inputs[i]);
    }
}

static void finish_sequence(Decoder *decoder, char final)
{
    Sequence sequence;
    bool good = decoder->size < DECODER_SEQUENCE_SIZE - 1 &&
                sequence_parse(decoder->pending, final, &sequence);
    reset(decoder);
    if (good)
        act_on(decoder, &sequence);
}

static void take_sequence(Decoder *decoder, uint8_t byte)
{
    bool first = decoder->size == 1 && decoder->pending[0] == '[';
    if (byte < ' ' || byte > '~') {
        reset(decoder);
        take_ground(decoder, byte);
    } else if (first && byte == 'M' && !decoder->pasting) {
        reset(decoder);
        decoder->state = DECODER_OLD_MOUSE;
    } else if (byte < '@' || (first && byte == '[')) { /* Linux's F1 is ESC [ [ A */
        keep(decoder, byte);
    } else {
        finish_sequence(decoder, (char)byte);
    }
}

/* A terminal without SGR reports sends ESC [ M and three bytes, which could pass for keys. */
static void take_old_mouse(Decoder *decoder, uint8_t byte)
{
    enum { BYTES = 3, BIAS = 32, ANY_RELEASE = 3 };
    keep(decoder, byte);
    if (decoder->size < BYTES)
        return;
    Sequence sequence = {.marker = '<', .final = 'M'};
    for (int i = 0; i < BYTES; i++)
        sequence.fields[i][0] = max_int(0, (uint8_t)decoder->pending[i] - BIAS);
    if (sequence.fields[0][0] == ANY_RELEASE) {
        sequence.fields[0][0] = 0;
        sequence.final = 'm';
    }
    reset(decoder);
    act_on(decoder, &sequence);
}

/* ESC ] number ; text, and then BEL or ESC \. Without the number it was Alt-]. */
static void take_string(Decoder *decoder, uint8_t byte)
{
    bool begun = decoder->size > 0;
    if (begun ? byte >= ' ' : byte >= '0' && byte <= '9') {
        keep(decoder, byte);
        return;
    }
    Input answer;
    bool known = begun && sequence_background(decoder->pending, &answer);
    reset(decoder);
    if (known)
        decoder->emit(decoder->context, &answer);
    if (begun && byte == INPUT_ESCAPE)
        decoder->state = DECODER_STRING_END;
    else if (byte != '\a')
        take_ground(decoder, byte);
}

static void take_string_end(Decoder *decoder, uint8_t byte)
{
    reset(decoder);
    if (byte != '\\')
        take_escape(decoder, byte);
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
        [DECODER_GROUND] = take_ground,     [DECODER_ESCAPE] = take_escape,
        [DECODER_SEQUENCE] = take_sequence, [DECODER_OLD_MOUSE] = take_old_mouse,
        [DECODER_STRING] = take_string,     [DECODER_STRING_END] = take_string_end,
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
