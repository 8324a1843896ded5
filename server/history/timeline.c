#include "server/history/timeline.h"

#include "common/rng.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { SNAPSHOT_BUDGET = 3000000, SHORTEST_INTERVAL = 32, SECONDS_PER_HOUR = 3600 };

static_assert((int)MAX_SEATS == (int)GAME_MAX_SEATS, "the protocol carries every seat");
static_assert((int)NO_SEAT == (int)GAME_NO_WINNER, "a winner is a seat");

struct Snapshot {
    int holders;
    Meter *meter;
    Story story;
    max_align_t state[];
};

static size_t state_size(const Timeline *timeline)
{
    return timeline->setup.game->state_size;
}

static size_t snapshot_size(const Timeline *timeline)
{
    return sizeof(Story) + state_size(timeline);
}

static int most_snapshots(const Timeline *timeline)
{
    enum { OVERHEAD = 48 }; /* a pointer, the rest of a Snapshot, and what malloc adds */
    return max_int(2, (int)(SNAPSHOT_BUDGET / (snapshot_size(timeline) + OVERHEAD)));
}

static void count_on_meter(const Timeline *timeline, Snapshot *snapshot)
{
    snapshot->meter = timeline->log.meter;
    if (snapshot->meter)
        snapshot->meter->bytes += (int64_t)snapshot_size(timeline);
}

static void let_go(const Timeline *timeline, Snapshot *snapshot)
{
    if (--snapshot->holders > 0)
        return;
    if (snapshot->meter)
        snapshot->meter->bytes -= (int64_t)snapshot_size(timeline);
    free(snapshot);
}

static void hold(Timeline *timeline, Snapshot *snapshot)
{
    int count = timeline->snapshot_count++;
    bool full = (count & (count - 1)) == 0; /* the array doubles at each power of two */
    if (full)
        timeline->snapshots =
            must_realloc(timeline->snapshots, sizeof(Snapshot *) * max_int(1, count * 2));
    timeline->snapshots[count] = snapshot;
    snapshot->holders++;
}

static void add_snapshot(Timeline *timeline, const void *state, const Story *story)
{
    Snapshot *snapshot = must_alloc(sizeof *snapshot + state_size(timeline));
    memcpy(snapshot->state, state, state_size(timeline));
    snapshot->story = *story;
    count_on_meter(timeline, snapshot);
    hold(timeline, snapshot);
}

static void keep_snapshots(Timeline *timeline, int count)
{
    while (timeline->snapshot_count > count)
        let_go(timeline, timeline->snapshots[--timeline->snapshot_count]);
}

static void add_milestone(Milestones *milestones, int tick)
{
    if (milestones->count == MAX_MILESTONES)
        memmove(milestones->ticks, milestones->ticks + 1, --milestones->count * sizeof(int));
    milestones->ticks = must_realloc(milestones->ticks, (milestones->count + 1) * sizeof(int));
    milestones->ticks[milestones->count++] = tick;
}

static void cut_milestones(Milestones *milestones, int length)
{
    while (milestones->count > 0 && milestones->ticks[milestones->count - 1] > length)
        milestones->count--;
}

static void copy_milestones(Milestones *copy, const Milestones *source, int length)
{
    free(copy->ticks);
    *copy = (Milestones){NULL, source->count};
    if (source->count > 0)
        copy->ticks = must_copy(source->ticks, source->count * sizeof(int));
    cut_milestones(copy, length);
}

static void drop_every_other_snapshot(Timeline *timeline)
{
    for (int i = 0; i < timeline->snapshot_count; i++) {
        if (i % 2)
            let_go(timeline, timeline->snapshots[i]);
        else
            timeline->snapshots[i / 2] = timeline->snapshots[i];
    }
    timeline->snapshot_count = (timeline->snapshot_count + 1) / 2;
    timeline->interval *= 2;
}

/* Snapshots start just far enough apart that an hour of them fits the budget. */
void timeline_init(Timeline *timeline, const Setup *setup)
{
    *timeline = (Timeline){.setup = *setup, .log.seats = setup->seats};
    int hour = SECONDS_PER_HOUR * timeline_pace_hz(timeline);
    timeline->interval = max_int(SHORTEST_INTERVAL, hour / (most_snapshots(timeline) - 1) + 1);
    void *state = must_alloc(state_size(timeline));
    setup->game->init(state, &setup->options, rng_seed_from_text(setup->seed), setup->seats);
    add_snapshot(timeline, state, &story_beginning);
    free(state);
}

void timeline_borrow(Timeline *timeline, const Timeline *other, int tick)
{
    assert(tick <= other->length);
    keep_snapshots(timeline, 0);
    timeline->length = tick;
    timeline->interval = other->interval;
    for (int i = 0; i <= tick / other->interval; i++)
        hold(timeline, other->snapshots[i]);
    copy_milestones(&timeline->deaths, &other->deaths, tick);
    copy_milestones(&timeline->levels, &other->levels, tick);
    copy_milestones(&timeline->highlights, &other->highlights, tick);
}

void timeline_copy(Timeline *timeline, const Timeline *source, int length)
{
    *timeline = (Timeline){.setup = source->setup, .log = input_log_copy(&source->log, length)};
    timeline_borrow(timeline, source, length);
}

int timeline_common_ticks(const Timeline *timeline, const Timeline *other)
{
    if (!setup_equal(&timeline->setup, &other->setup))
        return 0;
    return input_log_common_blocks(&timeline->log, &other->log) * BLOCK_TICKS;
}

void timeline_set_meter(Timeline *timeline, Meter *meter)
{
    input_log_set_meter(&timeline->log, meter);
    for (int i = 0; i < timeline->snapshot_count; i++)
        if (!timeline->snapshots[i]->meter)
            count_on_meter(timeline, timeline->snapshots[i]);
}

void timeline_free(Timeline *timeline)
{
    input_log_free(&timeline->log);
    keep_snapshots(timeline, 0);
    free(timeline->snapshots);
    free(timeline->deaths.ticks);
    free(timeline->levels.ticks);
    free(timeline->highlights.ticks);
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

int timeline_tick_at(const Timeline *timeline, int milliseconds)
{
    return (int)(((int64_t)milliseconds * timeline_pace_hz(timeline) + 500) / 1000);
}

SeatInput timeline_input(const Timeline *timeline, int tick, int seat)
{
    return input_unpack(input_log_at(&timeline->log, tick)[seat]);
}

static bool play(const Timeline *timeline, Playhead *head, const SeatInput inputs[])
{
    const Setup *setup = &timeline->setup;
    const Game *game = setup->game;
    GameOutcome before = game->cues ? (GameOutcome){0} : timeline_outcome(timeline, head);
    if (!game->step(head->state, inputs))
        return false;
    head->tick++;
    if (game->cues && game->cues(head->state)->count == 0)
        return true;
    GameOutcome after = timeline_outcome(timeline, head);
    Cues cues = game->cues ? *game->cues(head->state) : story_infer_cues(setup, &before, &after);
    story_add(&head->story, setup, &cues, &after, head->tick, timeline_pace_hz(timeline));
    return true;
}

static bool step(const Timeline *timeline, Playhead *head, const PackedInput packed[])
{
    SeatInput inputs[GAME_MAX_SEATS] = {0};
    for (int seat = 0; seat < timeline->setup.seats; seat++)
        inputs[seat] = input_unpack(packed[seat]);
    return play(timeline, head, inputs);
}

bool timeline_advance(const Timeline *timeline, Playhead *head)
{
    return step(timeline, head, input_log_at(&timeline->log, head->tick + 1));
}

void timeline_try(const Timeline *timeline, Playhead *head, const SeatInput inputs[])
{
    play(timeline, head, inputs);
}

bool timeline_is_legal(const Timeline *timeline, const Playhead *head, int seat, int action)
{
    SeatInput inputs[GAME_MAX_SEATS] = {0};
    input_tap(&inputs[seat], action);
    void *trial = must_copy(head->state, state_size(timeline));
    bool legal = timeline->setup.game->step(trial, inputs);
    free(trial);
    return legal;
}

static void extend_to(Timeline *timeline, const Playhead *head)
{
    if (head->story.hit_at == head->tick)
        add_milestone(&timeline->deaths, head->tick);
    if (head->story.level_at == head->tick)
        add_milestone(&timeline->levels, head->tick);
    if (head->story.highlight_at == head->tick)
        add_milestone(&timeline->highlights, head->tick);
    timeline->length = head->tick;
    if (timeline->length % timeline->interval == 0)
        add_snapshot(timeline, head->state, &head->story);
    if (timeline->snapshot_count > most_snapshots(timeline))
        drop_every_other_snapshot(timeline);
}

bool timeline_record(Timeline *timeline, Playhead *head, const SeatInput inputs[])
{
    assert(head->tick == timeline->log.length && timeline->length < MAX_RUN_TICKS);
    PackedInput packed[GAME_MAX_SEATS] = {0};
    for (int seat = 0; seat < timeline->setup.seats; seat++)
        packed[seat] = input_pack(&inputs[seat]);
    if (!step(timeline, head, packed))
        return false;
    input_log_add(&timeline->log, packed);
    extend_to(timeline, head);
    return true;
}

bool timeline_catch_up(Timeline *timeline, Playhead *head, int ticks)
{
    assert(head->tick == timeline->length);
    for (; ticks > 0 && timeline->length < timeline->log.length; ticks--) {
        if (timeline_outcome(timeline, head).status != GAME_PLAYING ||
            !timeline_advance(timeline, head)) {
            timeline_truncate(timeline, timeline->length);
            return false;
        }
        extend_to(timeline, head);
    }
    return true;
}

void timeline_seek(const Timeline *timeline, Playhead *head, int tick)
{
    tick = clamp_int(tick, 0, timeline->length);
    int nearest = tick / timeline->interval;
    if (head->tick > tick || head->tick < nearest * timeline->interval) {
        memcpy(head->state, timeline->snapshots[nearest]->state, state_size(timeline));
        head->story = timeline->snapshots[nearest]->story;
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
    input_log_truncate(&timeline->log, length);
    keep_snapshots(timeline, length / timeline->interval + 1);
    cut_milestones(&timeline->deaths, length);
    cut_milestones(&timeline->levels, length);
    cut_milestones(&timeline->highlights, length);
}

size_t timeline_bytes(const Timeline *timeline)
{
    return input_log_bytes(&timeline->log) +
           (state_size(timeline) + sizeof(Snapshot) + sizeof(void *)) * timeline->snapshot_count;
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

int timeline_deciding_tick(const Timeline *timeline)
{
    Playhead head;
    playhead_init(&head, timeline);
    timeline_seek(timeline, &head, timeline->length);
    GameOutcome outcome = timeline_outcome(timeline, &head);
    int tick = story_deciding_tick(&head.story, &outcome, head.tick, timeline_pace_hz(timeline));
    playhead_free(&head);
    return tick;
}

Status outcome_status(const GameOutcome *outcome)
{
    static const Status statuses[] = {
        [GAME_PLAYING] = STATUS_PLAYING, [GAME_WON] = STATUS_WON, [GAME_LOST] = STATUS_LOST};
    return statuses[outcome->status];
}

void playhead_init(Playhead *head, const Timeline *timeline)
{
    *head = (Playhead){.state = must_copy(timeline->snapshots[0]->state, state_size(timeline)),
                       .story = story_beginning};
}

void playhead_copy(Playhead *head, const Playhead *source, const Timeline *timeline)
{
    head->tick = source->tick;
    head->story = source->story;
    memcpy(head->state, source->state, timeline->setup.game->state_size);
}

void playhead_free(Playhead *head)
{
    free(head->state);
    head->state = NULL;
}
