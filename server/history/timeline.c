#include "server/history/timeline.h"

#include "common/rng.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { HELD_BITS = 8, TAP_BITS = 4, TAP_MASK = (1 << TAP_BITS) - 1 };
enum { FIRST_CAPACITY = 256, MOVES_PER_SECOND = 4 };
enum { SNAPSHOT_BUDGET = 3000000, SHORTEST_INTERVAL = 32, SECONDS_PER_HOUR = 3600 };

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

static size_t state_size(const Timeline *timeline)
{
    return timeline->setup.game->state_size;
}

static int most_snapshots(const Timeline *timeline)
{
    enum { OVERHEAD = 32 }; /* a pointer, and what malloc adds */
    return max_int(2, (int)(SNAPSHOT_BUDGET / (state_size(timeline) + OVERHEAD)));
}

static void add_snapshot(Timeline *timeline, const void *state)
{
    int count = timeline->snapshot_count++;
    bool full = (count & (count - 1)) == 0; /* the array doubles at each power of two */
    if (full)
        timeline->snapshots =
            must_realloc(timeline->snapshots, sizeof(void *) * max_int(1, count * 2));
    timeline->snapshots[count] = must_copy(state, state_size(timeline));
}

static void keep_snapshots(Timeline *timeline, int count)
{
    while (timeline->snapshot_count > count)
        free(timeline->snapshots[--timeline->snapshot_count]);
}

static void drop_every_other_snapshot(Timeline *timeline)
{
    for (int i = 0; i < timeline->snapshot_count; i++) {
        if (i % 2)
            free(timeline->snapshots[i]);
        else
            timeline->snapshots[i / 2] = timeline->snapshots[i];
    }
    timeline->snapshot_count = (timeline->snapshot_count + 1) / 2;
    timeline->interval *= 2;
}

/* Snapshots start just far enough apart that an hour of them fits the budget. */
void timeline_init(Timeline *timeline, const Setup *setup)
{
    *timeline = (Timeline){.setup = *setup};
    int hour = SECONDS_PER_HOUR * timeline_pace_hz(timeline);
    timeline->interval = max_int(SHORTEST_INTERVAL, hour / (most_snapshots(timeline) - 1) + 1);
    void *state = must_alloc(state_size(timeline));
    setup->game->init(state, &setup->options, rng_seed_from_text(setup->seed), setup->seats);
    add_snapshot(timeline, state);
    free(state);
}

void timeline_copy(Timeline *timeline, const Timeline *source, int length)
{
    assert(length <= source->length);
    *timeline = (Timeline){
        .setup = source->setup,
        .length = length,
        .capacity = length,
        .inputs = must_copy(source->inputs, sizeof(PackedInput) * length * source->setup.seats),
        .interval = source->interval,
    };
    for (int i = 0; i <= length / source->interval; i++)
        add_snapshot(timeline, source->snapshots[i]);
}

void timeline_free(Timeline *timeline)
{
    free(timeline->inputs);
    keep_snapshots(timeline, 0);
    free(timeline->snapshots);
    *timeline = (Timeline){0};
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
    if (++timeline->length % timeline->interval == 0)
        add_snapshot(timeline, head->state);
    if (timeline->snapshot_count > most_snapshots(timeline))
        drop_every_other_snapshot(timeline);
    return true;
}

void timeline_seek(const Timeline *timeline, Playhead *head, int tick)
{
    tick = clamp_int(tick, 0, timeline->length);
    int nearest = tick / timeline->interval;
    if (head->tick > tick || head->tick < nearest * timeline->interval) {
        memcpy(head->state, timeline->snapshots[nearest], state_size(timeline));
        head->tick = nearest * timeline->interval;
    }
    while (head->tick < tick && timeline_advance(timeline, head))
        continue;
    assert(head->tick == tick);
}

void timeline_truncate(Timeline *timeline, int length)
{
    assert(length <= timeline->length);
    timeline->length = length;
    keep_snapshots(timeline, length / timeline->interval + 1);
}

size_t timeline_bytes(const Timeline *timeline)
{
    return sizeof(PackedInput) * timeline->capacity * timeline->setup.seats +
           (state_size(timeline) + sizeof(void *)) * timeline->snapshot_count;
}

GameOutcome timeline_outcome(const Timeline *timeline, const Playhead *head)
{
    GameOutcome outcome = {.status = GAME_PLAYING, .winner = GAME_NO_WINNER};
    timeline->setup.game->outcome(head->state, &outcome);
    if (outcome.status == GAME_PLAYING && head->tick >= MAX_RUN_TICKS)
        outcome.status = GAME_LOST;
    return outcome;
}

GameOutcome timeline_final_outcome(const Timeline *timeline)
{
    Playhead head;
    playhead_init(&head, timeline);
    timeline_seek(timeline, &head, timeline->length);
    GameOutcome outcome = timeline_outcome(timeline, &head);
    playhead_free(&head);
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
    *head = (Playhead){.state = must_copy(timeline->snapshots[0], state_size(timeline))};
}

void playhead_free(Playhead *head)
{
    free(head->state);
    head->state = NULL;
}
