#include "server/input/controls.h"

#include <string.h>

static bool tapped_before(const SeatInput *input, int action, int place)
{
    return memchr(input->taps, action, place) != NULL;
}

/* A tap that says nothing new and may give way to `action`; or -1. */
static int find_spare_tap(const SeatInput *input, int action)
{
    int last = input->tap_count - 1;
    if (input->taps[last] == action)
        return -1;
    for (int i = last; i > 0; i--)
        if (input->taps[i] == input->taps[i - 1])
            return i;
    for (int i = last; i > 0 && !tapped_before(input, action, input->tap_count); i--)
        if (tapped_before(input, input->taps[i], i))
            return i;
    return -1;
}

/* Only a few taps fit in a tick, and one key's auto-repeat must not crowd out another key. */
static void queue_tap(SeatInput *input, int action)
{
    int spare = input->tap_count == GAME_MAX_TAPS ? find_spare_tap(input, action) : -1;
    if (spare >= 0) {
        input->tap_count--;
        memmove(input->taps + spare, input->taps + spare + 1, input->tap_count - spare);
    }
    input_tap(input, action);
}

static void set_pressed(Controls *controls, PressedActions *pressed_actions, int action,
                        bool pressed)
{
    if ((*pressed_actions >> action & 1) == pressed)
        return;
    *pressed_actions ^= (PressedActions)(1 << action);
    controls->holders[action] += pressed ? 1 : -1;
}

void controls_key(Controls *controls, PressedActions *pressed_actions, int action, KeyEvent event)
{
    if (event == KEY_TAP)
        held_keys_tap(&controls->guess, controls->game, action);
    if (controls->game->actions[action].kind != ACTION_HOLD) {
        if (event != KEY_RELEASE)
            queue_tap(&controls->fresh, action);
        return;
    }
    if (event == KEY_STICKY) {
        sticky_keys_tap(&controls->sticky, controls->game, action);
        return;
    }
    if (event != KEY_RELEASE)
        sticky_keys_clear(&controls->sticky, controls->game, action);
    /* However soon it comes up again, a key that went down counts for one tick. */
    if (event != KEY_RELEASE && !(*pressed_actions >> action & 1))
        input_hold(&controls->fresh, action);
    if (event != KEY_TAP) {
        set_pressed(controls, pressed_actions, action, event == KEY_PRESS);
        controls->guess.keys[action] = (KeyGuess){0};
    }
}

void controls_let_go(Controls *controls, PressedActions *pressed_actions)
{
    for (int action = 0; action < GAME_MAX_ACTIONS; action++)
        set_pressed(controls, pressed_actions, action, false);
}

void controls_forget(Controls *controls)
{
    controls->fresh = (SeatInput){0};
    controls->sticky = (StickyKeys){0};
    controls->guess = (HeldKeys){0};
}

SeatInput controls_take(Controls *controls)
{
    SeatInput input = controls->fresh;
    controls->fresh = (SeatInput){0};
    for (int action = 0; action < GAME_MAX_ACTIONS; action++)
        if (controls->holders[action])
            input_hold(&input, action);
    sticky_keys_tick(&controls->sticky, &input);
    held_keys_tick(&controls->guess, &input);
    return input;
}
