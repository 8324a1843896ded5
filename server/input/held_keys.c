#include "server/input/held_keys.h"

enum {
    /* At 30 Hz, auto-repeat comes every 1 to 3 ticks; a finger can't tap that fast. Once a stream
     * has begun, a longer gap is put down to the network. */
    REPEAT_GAP = 3,
    STREAM_GAP = 5,
    JITTER_TICKS = 2,
    /* Taps of other keys renew a coast, but the key may have come up unseen, so not for ever. */
    COASTS_PER_STREAM = 3,
};

static void tap_own(KeyGuess *key, const GameAction *action)
{
    bool streaming = key->coast_left > 0;
    bool repeat = key->recent && (streaming || key->since_tap <= REPEAT_GAP);
    key->ticks_left =
        max_int(1, repeat ? key->since_tap : action->nudge) + (repeat ? JITTER_TICKS : 0);
    key->coast_left = repeat ? 1 + action->coast * COASTS_PER_STREAM : 0;
    key->since_tap = 0;
    key->recent = true;
}

static void tap_other(KeyGuess *key, const GameAction *action, const GameAction *tapped)
{
    if (action->axis && action->axis == tapped->axis)
        *key = (KeyGuess){0};
    else if (key->ticks_left > 0)
        key->ticks_left = max_int(key->ticks_left, min_int(action->coast, key->coast_left));
}

void held_keys_tap(HeldKeys *held_keys, const Game *game, int action)
{
    for (int i = 0; i < GAME_MAX_ACTIONS; i++) {
        if (i != action)
            tap_other(&held_keys->keys[i], &game->actions[i], &game->actions[action]);
        else if (game->actions[i].kind == ACTION_HOLD)
            tap_own(&held_keys->keys[i], &game->actions[i]);
    }
}

void held_keys_tick(HeldKeys *held_keys, SeatInput *input)
{
    for (int action = 0; action < GAME_MAX_ACTIONS; action++) {
        KeyGuess *key = &held_keys->keys[action];
        if (key->ticks_left > 0) {
            input_hold(input, action);
            key->ticks_left--;
            key->coast_left -= key->coast_left > 0;
        }
        if (key->recent && ++key->since_tap > STREAM_GAP)
            key->recent = false;
    }
}
