#include "server/history/story.h"

#include <assert.h>
#include <string.h>

enum { REMARK_SECONDS = 3, COOLING_SECONDS = 4, WRECK_SECONDS = 2 };
enum { PERCENT = 100, FULL_HEAT = 100 * PERCENT, NOTABLE_HEAT = FULL_HEAT / 4 };

static_assert((int)CUE_NOBODY == (int)NO_SEAT, "a cue is about a seat");

static const struct {
    int weight;  /* a remark gives way only to one that has as much */
    int heat;    /* the percentage of the way to full excitement that it goes */
    bool spoken; /* even without a phrase from the game */
} traits[CUE_KINDS] = {
    [CUE_MOVE] = {0, 0, false},    [CUE_SHOT] = {0, 0, false},    [CUE_SCORE] = {1, 6, false},
    [CUE_DANGER] = {1, 30, false}, [CUE_LEVEL] = {2, 15, true},   [CUE_BONUS] = {3, 35, true},
    [CUE_HIT] = {4, 50, true},     [CUE_LEAD] = {4, 35, true},    [CUE_OUT] = {5, 40, true},
    [CUE_APPEAR] = {2, 10, false}, [CUE_PICKUP] = {2, 15, false}, [CUE_BACK] = {4, 25, true},
};

const Story story_beginning = {.leader = NO_SEAT};

static void drop_cue(LatestCues *recent, int at)
{
    TimedCue *list = recent->list;
    memmove(list + at, list + at + 1, (--recent->count - at) * sizeof *list);
    list[recent->count] = (TimedCue){0};
}

/* Shots and moves are many, so only each seat's last is kept. */
static void remember(LatestCues *recent, TimedCue cue, int hz)
{
    for (int i = recent->count - 1; i >= 0; i--) {
        const TimedCue *old = &recent->list[i];
        bool repeats = cue.kind <= CUE_SHOT && old->kind == cue.kind && old->seat == cue.seat;
        if (repeats || cue.tick - old->tick >= hz)
            drop_cue(recent, i);
    }
    if (recent->count == MAX_LATEST_CUES)
        drop_cue(recent, 0);
    recent->list[recent->count++] = cue;
}

static int heat_at(const Story *story, int tick, int hz)
{
    int span = COOLING_SECONDS * hz;
    return story->heat * clamp_int(span - (tick - story->heat_at), 0, span) / span;
}

static void warm(Story *story, CueKind kind, int tick, int hz)
{
    if (traits[kind].heat == 0)
        return;
    int heat = heat_at(story, tick, hz);
    story->heat = heat + (FULL_HEAT - heat) * traits[kind].heat / PERCENT;
    story->heat_at = tick;
    if (story->heat >= story->best_heat) {
        story->best_heat = story->heat;
        story->best_at = tick;
    }
}

static void remark_on(Story *story, Cue cue, const GameOutcome *outcome, int tick, int hz)
{
    if (cue.phrase == CUE_PLAIN && !traits[cue.kind].spoken)
        return;
    const Remark *standing = story_remark(story, tick, hz);
    if (standing && traits[standing->cue.kind].weight > traits[cue.kind].weight)
        return;
    story->remark = (Remark){tick, cue, outcome->scores[max_int(0, cue.seat)], outcome->level};
}

static void note_moment(Story *story, Cue cue, int seats, int tick)
{
    story->hit_at = cue.kind == CUE_HIT ? tick : story->hit_at;
    story->level_at = cue.kind == CUE_LEVEL ? tick : story->level_at;
    story->out_at = cue.kind == CUE_OUT ? tick : story->out_at;
    story->lead_at = cue.kind == CUE_LEAD && cue.by != CUE_NOBODY ? tick : story->lead_at;
    if (cue.kind == CUE_BONUS || (cue.kind == CUE_OUT && seats > 1) ||
        (cue.kind == CUE_LEAD && cue.by != CUE_NOBODY))
        story->highlight_at = tick;
}

static void take_cue(Story *story, const Setup *setup, Cue cue, const GameOutcome *outcome,
                     int tick, int hz)
{
    remember(&story->recent, (TimedCue){tick, cue.kind, cue.seat}, hz);
    warm(story, cue.kind, tick, hz);
    remark_on(story, cue, outcome, tick, hz);
    note_moment(story, cue, setup->seats, tick);
}

/* The seat whose score is above all the others, if this is a race for points. */
static int top_scorer(const Setup *setup, const GameOutcome *outcome)
{
    if (setup->seats == 1 || setup_is_cooperative(setup) || setup->game->low_score_wins)
        return NO_SEAT;
    int top = 0;
    bool shared = false;
    for (int seat = 1; seat < setup->seats; seat++) {
        if (outcome->scores[seat] < outcome->scores[top])
            continue;
        shared = outcome->scores[seat] == outcome->scores[top];
        top = seat;
    }
    return shared ? NO_SEAT : top;
}

void story_add(Story *story, const Setup *setup, const Cues *cues, const GameOutcome *outcome,
               int tick, int hz)
{
    for (int i = 0; i < cues->count; i++)
        take_cue(story, setup, cues->list[i], outcome, tick, hz);
    int top = top_scorer(setup, outcome);
    if (top == NO_SEAT || top == story->leader)
        return;
    Cue lead = {CUE_LEAD, (int8_t)top, (int8_t)story->leader, CUE_PLAIN};
    take_cue(story, setup, lead, outcome, tick, hz);
    story->leader = top;
}

Cues story_infer_cues(const Setup *setup, const GameOutcome *before, const GameOutcome *after)
{
    Cues cues = {0};
    int only_seat = setup->seats == 1 ? 0 : CUE_NOBODY;
    int loser = only_seat; /* an outcome counts the lives of all seats together */
    for (int seat = 0; seat < setup->seats; seat++) {
        if (after->scores[seat] > before->scores[seat])
            cues_add(&cues, setup->game->low_score_wins ? CUE_MOVE : CUE_SCORE, seat);
        if (after->out[seat] && !before->out[seat]) {
            cues_add(&cues, CUE_OUT, seat);
            loser = seat;
        }
        if (before->out[seat] && !after->out[seat])
            cues_add(&cues, CUE_BACK, seat);
    }
    if (setup->game->low_score_wins && after->distance < before->distance)
        cues_add(&cues, CUE_SCORE, only_seat);
    if (after->lives < before->lives)
        cues_add(&cues, CUE_HIT, loser);
    if (after->level > before->level)
        cues_add(&cues, CUE_LEVEL, CUE_NOBODY);
    return cues;
}

LatestCues story_cues(const Story *story, const GameOutcome *outcome, int tick, int hz)
{
    const LatestCues *recent = &story->recent;
    bool fresh = recent->count > 0 && tick - recent->list[recent->count - 1].tick < hz;
    LatestCues shown = fresh ? *recent : (LatestCues){0};
    if (outcome->status == GAME_WON)
        remember(&shown, (TimedCue){tick, CUE_WIN, (int16_t)outcome->winner}, hz);
    return shown;
}

const Remark *story_remark(const Story *story, int tick, int hz)
{
    const Remark *remark = &story->remark;
    return remark->tick > 0 && tick - remark->tick < REMARK_SECONDS * hz ? remark : NULL;
}

int story_excitement(const Story *story, int tick, int hz)
{
    return heat_at(story, tick, hz) / PERCENT;
}

/* A wreck may burn for a moment before its seat is out. */
static int last_knockout(const Story *story, int hz)
{
    bool by_a_hit = story->hit_at > 0 && story->hit_at <= story->out_at &&
                    story->out_at - story->hit_at <= WRECK_SECONDS * hz;
    return by_a_hit ? story->hit_at : story->out_at;
}

int story_deciding_tick(const Story *story, const GameOutcome *outcome, int tick, int hz)
{
    int winner = outcome->winner;
    if (winner != NO_SEAT && story->out_at == tick && !outcome->out[winner])
        return last_knockout(story, hz);
    if (story->lead_at > 0 && (winner == story->leader || outcome->status == GAME_PLAYING))
        return story->lead_at;
    bool is_contest = story->leader != NO_SEAT || winner != NO_SEAT;
    if (is_contest || outcome->status == GAME_WON || story->best_heat < NOTABLE_HEAT)
        return tick;
    return story->best_at == story->out_at ? last_knockout(story, hz) : story->best_at;
}
