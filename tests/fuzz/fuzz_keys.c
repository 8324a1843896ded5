/* Bytes from a terminal. They must decode alike in any pieces, into inputs that screens can trust.
 */
#include "client/screens/field.h"
#include "client/terminal/decoder.h"
#include "common/utf8.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

typedef struct {
    Decoder decoder;
    Field field;
    Buffer record;
} Keyboard;

static void take(void *context, const Input *input)
{
    Keyboard *keyboard = context;
    REQUIRE(!keyboard->decoder.pasting || input->kind == INPUT_PASTE ||
            input->kind == INPUT_ANSWER);
    REQUIRE(input->kind != INPUT_PASTE || input_is_text(input));
    REQUIRE(input->kind != INPUT_RELEASE || input->physical);
    REQUIRE(input->kind == INPUT_KEY || !(input_plain_key(input) || input_control_key(input)));
    if (input->kind == INPUT_KEY) {
        char name[INPUT_NAME_SIZE];
        REQUIRE(input->code > 0 && input->code <= INPUT_BACK_TAB);
        input_name(input->code, name);
        REQUIRE(utf8_valid(name, strlen(name)));
    }
    field_input(&keyboard->field, input);
    buffer_printf(&keyboard->record, "%d %u %u %u %d %d\n", input->kind, input->code,
                  input->modifiers, input->physical, input->x, input->y);
}

static Buffer decode(const uint8_t *data, size_t size, size_t piece)
{
    Keyboard keyboard = {.decoder = {.emit = take, .context = &keyboard}};
    for (size_t at = 0; at < size; at += piece)
        decoder_feed(&keyboard.decoder, (const char *)data + at,
                     piece < size - at ? piece : size - at);
    decoder_expire(&keyboard.decoder);
    REQUIRE(decoder_patience_ms(&keyboard.decoder) == 0);
    REQUIRE(utf8_valid(keyboard.field.text, strlen(keyboard.field.text)));
    for (const char *text = keyboard.field.text; *text;)
        REQUIRE(!utf8_is_control(utf8_next(&text)));
    return keyboard.record;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer whole = decode(data, size, size);
    Buffer split = decode(data, size, 1);
    REQUIRE(strcmp(buffer_text(&whole), buffer_text(&split)) == 0);
    buffer_free(&whole);
    buffer_free(&split);
    return 0;
}
