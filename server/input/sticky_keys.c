#include "server/input/sticky_keys.h"

/* In ticks at 30 Hz. Auto-repeat begins within 660 ms, and then comes at least 6 times a second. */
enum { LONGEST_REPEAT_DELAY = 22, LONGEST_REPEAT_GAP = 6, JITTER_TICKS = 2 };

bool sticky_keys_clear(StickyKeys *sticky, const Game *game, int action)
{
    int axis = game->actions[action].axis;
    bool opposite_was_on = false;
    for (int i = 0; i < GAME_MAX_ACTIONS; i++) {
        if (i != action && (!axis || game->actions[i].axis != axis))
            continue;
        opposite_was_on |= i != action && sticky->keys[i].on;
        sticky->keys[i] = (StickyKey){0};
    }
    return opposite_was_on;
}

static bool tapped_within(const StickyKey *key, int ticks)
{
    return key->age > 0 && key->age - 1 <= ticks;
}

void sticky_keys_tap(StickyKeys *sticky, const Game *game, int action)
{
    StickyKey *key = &sticky->keys[action];
    StickyKey before = *key;
    if (sticky_keys_clear(sticky, game, action))
        return;
    key->age = 1;
    if (game->actions[action].sticky == STICKY_STEP)
        key->ticks_left = max_int(1, game->actions[action].step);
    else if (game->actions[action].sticky == STICKY_SWITCH)
        key->on = !before.on || tapped_within(&before, LONGEST_REPEAT_DELAY);
    else if (tapped_within(&before, LONGEST_REPEAT_GAP))
        key->ticks_left = max_int(1, before.age - 1) + JITTER_TICKS;
    else
        key->on = !before.on;
}

void sticky_keys_tick(StickyKeys *sticky, SeatInput *input)
{
    for (int action = 0; action < GAME_MAX_ACTIONS; action++) {
        StickyKey *key = &sticky->keys[action];
        if (key->on || key->ticks_left > 0)
            input_hold(input, action);
        key->ticks_left -= key->ticks_left > 0;
        key->age = tapped_within(key, LONGEST_REPEAT_DELAY) ? key->age + 1 : 0;
    }
}
