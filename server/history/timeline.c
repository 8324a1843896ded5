#include "server/history/timeline.h"

#include "common/rng.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { HELD_BITS = 8, TAP_BITS = 4, TAP_MASK = (1 << TAP_BITS) - 1 };
enum { FIRST_CAPACITY = 256, MOVES_PER_SECOND = 4 };

static_assert((int)MAX_SEATS == (int)GAME_MAX_SEATS, "the protocol carries every seat");
static_assert((int)NO_SEAT == (int)GAME_NO_WINNER, "a winner is a seat");

PackedInput input_pack(const SeatInput *input)
{
    PackedInput packed = input->held;
    for (int i = 0; i < input->tap_count; i++)
        packed |= (PackedInput)(input->taps[i] + 1) << (HELD_BITS + i * TAP_BITS);
    return packed;
}

SeatInput input_unpack(PackedInput packed)
{
    SeatInput input = {.held = (uint8_t)packed};
    for (packed >>= HELD_BITS; packed & TAP_MASK; packed >>= TAP_BITS)
        input_tap(&input, (int)(packed & TAP_MASK) - 1);
    return input;
}

void timeline_init(Timeline *timeline, const Setup *setup)
{
    *timeline = (Timeline){.setup = *setup};
}

void timeline_free(Timeline *timeline)
{
    free(timeline->inputs);
    timeline->inputs = NULL;
}

int timeline_hz(const Timeline *timeline)
{
    return timeline->setup.game->hz(&timeline->setup.options);
}

int timeline_pace_hz(const Timeline *timeline)
{
    int hz = timeline_hz(timeline);
    return hz ? hz : MOVES_PER_SECOND;
}

SeatInput timeline_input(const Timeline *timeline, int tick, int seat)
{
    return input_unpack(timeline->inputs[(tick - 1) * timeline->setup.seats + seat]);
}

bool timeline_advance(const Timeline *timeline, Playhead *head)
{
    const Setup *setup = &timeline->setup;
    SeatInput inputs[GAME_MAX_SEATS] = {0};
    for (int seat = 0; seat < setup->seats; seat++)
        inputs[seat] = timeline_input(timeline, head->tick + 1, seat);
    if (!setup->game->step(head->state, inputs))
        return false;
    head->tick++;
    return true;
}

/* Grows by a quarter rather than doubling: the log is half of a long run's memory. */
static PackedInput *next_inputs(Timeline *timeline)
{
    int seats = timeline->setup.seats;
    if (timeline->length == timeline->capacity) {
        timeline->capacity += FIRST_CAPACITY + timeline->capacity / 4;
        timeline->inputs =
            must_realloc(timeline->inputs, sizeof(PackedInput) * timeline->capacity * seats);
    }
    return timeline->inputs + timeline->length * seats;
}

bool timeline_record(Timeline *timeline, Playhead *head, const SeatInput inputs[])
{
    assert(head->tick == timeline->length && timeline->length < MAX_RUN_TICKS);
    PackedInput *packed = next_inputs(timeline);
    for (int seat = 0; seat < timeline->setup.seats; seat++)
        packed[seat] = input_pack(&inputs[seat]);
    if (!timeline_advance(timeline, head))
        return false;
    timeline->length++;
    return true;
}

GameOutcome timeline_outcome(const Timeline *timeline, const Playhead *head)
{
    GameOutcome outcome = {.status = GAME_PLAYING, .winner = GAME_NO_WINNER};
    timeline->setup.game->outcome(head->state, &outcome);
    if (outcome.status == GAME_PLAYING && head->tick >= MAX_RUN_TICKS)
        outcome.status = GAME_LOST;
    return outcome;
}

Status outcome_status(const GameOutcome *outcome)
{
    static const Status statuses[] = {
        [GAME_PLAYING] = STATUS_PLAYING, [GAME_WON] = STATUS_WON, [GAME_LOST] = STATUS_LOST};
    return statuses[outcome->status];
}

void playhead_init(Playhead *head, const Timeline *timeline)
{
    const Setup *setup = &timeline->setup;
    *head = (Playhead){.state = must_alloc(setup->game->state_size)};
    setup->game->init(head->state, &setup->options, rng_seed_from_text(setup->seed), setup->seats);
}

void playhead_free(Playhead *head)
{
    free(head->state);
    head->state = NULL;
}
