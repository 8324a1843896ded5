#include "tests/bench/hands.h"

#include "tests/support/require.h"

#include <string.h>

/* Twelve even draws add up to nearly a normal one. */
static Time draw_error(Hands *hands)
{
    enum { DRAWS = 12, SCALE = 1000 };
    int sum = 0;
    for (int i = 0; i < DRAWS; i++)
        sum += rng_between(&hands->rng, -SCALE / 2, SCALE / 2);
    return hands->error * sum / SCALE;
}

/* Fingers may be early or late, but they keep their order. */
static void plan(Hands *hands, int action, KeyEvent event, Time at)
{
    REQUIRE(hands->count < MAX_STROKES);
    at += draw_error(hands);
    if (hands->count > 0 && at < hands->strokes[hands->count - 1].at)
        at = hands->strokes[hands->count - 1].at;
    hands->strokes[hands->count++] = (Stroke){at, action, event};
}

static int opposite_of(const Game *game, int action)
{
    for (int i = 0; i < GAME_MAX_ACTIONS; i++)
        if (i != action && game->actions[i].axis &&
            game->actions[i].axis == game->actions[action].axis)
            return i;
    return action;
}

/* The key to tap for the sake of that action, or -1. Fire is turned on, and left on. */
static int choose_tap(const Hands *hands, const SeatInput *wish, int action)
{
    const StickyKey *key = &hands->believed.sticky.keys[action];
    if (input_holds(wish, action))
        return key->on || key->ticks_left ? -1 : action;
    bool stops = key->on && hands->game->actions[action].sticky == STICKY_GO;
    return stops ? opposite_of(hands->game, action) : -1;
}

static SeatInput follow_by_tapping(Hands *hands, const SeatInput *wish, Time at)
{
    enum { TICKS_BETWEEN_TAPS = 2, TICKS_BETWEEN_TAPS_OF_ONE_KEY = 4 };
    hands->believed.game = hands->game;
    hands->tick++;
    for (int action = 0; action < GAME_MAX_ACTIONS; action++) {
        int key = choose_tap(hands, wish, action);
        if (key < 0 || hands->tick - hands->last_tap < TICKS_BETWEEN_TAPS ||
            hands->tick - hands->tapped_at[key] < TICKS_BETWEEN_TAPS_OF_ONE_KEY)
            continue;
        hands->last_tap = hands->tapped_at[key] = hands->tick;
        controls_key(&hands->believed, &hands->down, key, KEY_STICKY);
        plan(hands, key, KEY_STICKY, at);
    }
    for (int i = 0; i < wish->tap_count; i++) {
        controls_key(&hands->believed, &hands->down, wish->taps[i], KEY_STICKY);
        plan(hands, wish->taps[i], KEY_STICKY, at);
    }
    return controls_take(&hands->believed);
}

static SeatInput follow_by_holding(Hands *hands, const SeatInput *wish, Time at)
{
    for (int action = 0; action < GAME_MAX_ACTIONS; action++)
        if ((hands->down & ~wish->held) >> action & 1)
            plan(hands, action, KEY_RELEASE, at);
    for (int action = 0; action < GAME_MAX_ACTIONS; action++)
        if ((wish->held & ~hands->down) >> action & 1)
            plan(hands, action, KEY_PRESS, at);
    hands->down = wish->held;
    for (int i = 0; i < wish->tap_count; i++)
        plan(hands, wish->taps[i], KEY_TAP, at);
    return *wish;
}

SeatInput hands_follow(Hands *hands, const SeatInput *wish, Time at)
{
    SeatInput wanted = *wish;
    for (int action = 0; action < GAME_MAX_ACTIONS; action++)
        if (hands->keyboard.keeps_firing && hands->game->actions[action].sticky == STICKY_SWITCH)
            input_hold(&wanted, action);
    return hands->keyboard.kind == KEYBOARD_STICKY ? follow_by_tapping(hands, &wanted, at)
                                                   : follow_by_holding(hands, &wanted, at);
}

static bool repeats_next(const Hands *hands)
{
    return hands->repeat.at && (hands->count == 0 || hands->repeat.at < hands->strokes[0].at);
}

Time hands_next(const Hands *hands)
{
    return repeats_next(hands) ? hands->repeat.at : hands->count ? hands->strokes[0].at : NEVER;
}

/* Only the last key to go down repeats. False if the terminal sends nothing for this stroke. */
static bool pass_without_releases(Hands *hands, Stroke *stroke)
{
    KeyEvent event = stroke->event;
    stroke->event = KEY_TAP;
    if (event == KEY_PRESS)
        hands->repeat =
            (Stroke){stroke->at + hands->keyboard.repeat_delay, stroke->action, KEY_TAP};
    else if (event == KEY_TAP || stroke->action == hands->repeat.action)
        hands->repeat.at = 0;
    return event != KEY_RELEASE;
}

bool hands_take(Hands *hands, Time now, Stroke *sent)
{
    while (hands_next(hands) <= now) {
        if (repeats_next(hands)) {
            *sent = hands->repeat;
            hands->repeat.at += hands->keyboard.repeat_gap;
            return true;
        }
        *sent = hands->strokes[0];
        memmove(hands->strokes, hands->strokes + 1, --hands->count * sizeof(Stroke));
        if (hands->keyboard.kind != KEYBOARD_REPEATS || pass_without_releases(hands, sent))
            return true;
    }
    return false;
}
