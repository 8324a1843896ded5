#include "server/history/packing.h"

#include "server/games/options.h"

enum { GROUP_BITS = 7, MORE = 1 << GROUP_BITS, NUMBER_BITS = 32 };

static void add_number(Buffer *out, uint32_t number)
{
    for (; number >= MORE; number >>= GROUP_BITS)
        buffer_add_char(out, (char)(number | MORE));
    buffer_add_char(out, (char)number);
}

void packing_add(Buffer *out, const Timeline *timeline, int after_tick)
{
    int seats = timeline->setup.seats;
    const PackedInput *inputs = timeline->inputs;
    int end = timeline->length * seats;
    for (int first = after_tick * seats; first < end;) {
        int next = first + seats;
        while (next < end && inputs[next] == inputs[next - seats])
            next++;
        int ticks = (next - first) / seats;
        add_number(out, ticks);
        for (int seat = 0; seat < seats; seat++)
            add_number(out, inputs[first + seat]);
        first += ticks * seats;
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

static bool read_input(Cursor *cursor, const Game *game, SeatInput *input)
{
    PackedInput packed;
    if (!read_number(cursor, &packed))
        return false;
    *input = input_unpack(packed);
    int actions = game_action_count(game);
    for (int i = 0; i < input->tap_count; i++)
        if (input->taps[i] >= actions || game->actions[input->taps[i]].kind != ACTION_TAP)
            return false;
    for (int action = 0; action < actions; action++)
        if (input_holds(input, action) && game->actions[action].kind != ACTION_HOLD)
            return false;
    return input->held >> actions == 0;
}

bool packing_play(Timeline *timeline, Playhead *head, const uint8_t *bytes, size_t size)
{
    for (Cursor cursor = {bytes, size}; cursor.left > 0;) {
        uint32_t ticks;
        SeatInput inputs[MAX_SEATS] = {0};
        if (!read_number(&cursor, &ticks))
            return false;
        for (int seat = 0; seat < timeline->setup.seats; seat++)
            if (!read_input(&cursor, timeline->setup.game, &inputs[seat]))
                return false;
        for (; ticks > 0; ticks--)
            if (timeline_outcome(timeline, head).status != GAME_PLAYING ||
                !timeline_record(timeline, head, inputs))
                return false;
    }
    return true;
}
