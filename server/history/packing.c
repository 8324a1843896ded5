#include "server/history/packing.h"

#include "proto/protocol.h"
#include "server/games/options.h"

enum { GROUP_BITS = 7, MORE = 1 << GROUP_BITS, NUMBER_BITS = 32 };

static void add_number(Buffer *out, uint32_t number)
{
    for (; number >= MORE; number >>= GROUP_BITS)
        buffer_add_char(out, (char)(number | MORE));
    buffer_add_char(out, (char)number);
}

void packing_add(Buffer *out, const InputLog *log, int from, int to)
{
    while (from < to) {
        const PackedInput *inputs = input_log_at(log, from + 1);
        int ticks = 1;
        while (from + ticks < to && memcmp(inputs, input_log_at(log, from + ticks + 1),
                                           sizeof *inputs * log->seats) == 0)
            ticks++;
        add_number(out, ticks);
        for (int seat = 0; seat < log->seats; seat++)
            add_number(out, inputs[seat]);
        from += ticks;
    }
}

typedef struct {
    const uint8_t *bytes;
    size_t left;
} Cursor;

static bool read_number(Cursor *cursor, uint32_t *number)
{
    *number = 0;
    for (int shift = 0; shift < NUMBER_BITS && cursor->left > 0; shift += GROUP_BITS) {
        uint8_t byte = *cursor->bytes++;
        cursor->left--;
        *number |= (uint32_t)(byte % MORE) << shift;
        if (byte < MORE)
            return true;
    }
    return false;
}

static bool read_input(Cursor *cursor, const Game *game, PackedInput *packed)
{
    if (!read_number(cursor, packed))
        return false;
    SeatInput input = input_unpack(*packed);
    *packed = input_pack(&input);
    int actions = game_action_count(game);
    for (int i = 0; i < input.tap_count; i++)
        if (input.taps[i] >= actions || game->actions[input.taps[i]].kind != ACTION_TAP)
            return false;
    for (int action = 0; action < actions; action++)
        if (input_holds(&input, action) && game->actions[action].kind != ACTION_HOLD)
            return false;
    return input.held >> actions == 0;
}

bool packing_read(InputLog *log, const Game *game, const uint8_t *bytes, size_t size)
{
    for (Cursor cursor = {bytes, size}; cursor.left > 0;) {
        uint32_t ticks;
        PackedInput inputs[GAME_MAX_SEATS];
        if (!read_number(&cursor, &ticks) || ticks > (uint32_t)(MAX_RUN_TICKS - log->length))
            return false;
        for (int seat = 0; seat < log->seats; seat++)
            if (!read_input(&cursor, game, &inputs[seat]))
                return false;
        for (; ticks > 0; ticks--)
            input_log_add(log, inputs);
    }
    return true;
}
