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

SeatInput hands_follow(Hands *hands, const SeatInput *wish, Time at)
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
