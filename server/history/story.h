/* What a run's cues add up to at one tick: what has just happened, who leads, and what there is to
 * say. It is flat and goes wherever the game's state does, so it is the same however the tick was
 * reached. Every `hz` here is timeline_pace_hz. */
#pragma once

#include "proto/frame.h"
#include "server/history/setup.h"

/* A cue that is worth a line, with the numbers that the line may name. */
typedef struct {
    int tick; /* 0 for none */
    Cue cue;
    int score, level;
} Remark;

typedef struct {
    LatestCues recent;
    Remark remark;
    int leader; /* of a contest, or NO_SEAT. Drawing level with them doesn't take the lead */
    /* The latest tick with each of these, or 0. A lead counts only if it changed hands. A highlight
     * is that, a bonus or a knockout. */
    int hit_at, level_at, out_at, lead_at, highlight_at;
    int heat, heat_at; /* the excitement after the latest cue, in hundredths */
    int best_heat, best_at;
} Story;

extern const Story story_beginning;

/* Takes in the cues of that tick, with the outcome that it left. */
void story_add(Story *story, const Setup *setup, const Cues *cues, const GameOutcome *outcome,
               int tick, int hz);
/* The cues of a game that has none of its own, from its outcomes before and after a tick. */
Cues story_infer_cues(const Setup *setup, const GameOutcome *before, const GameOutcome *after);

/* A frame's `cues`. They change only when one is added, or when all are a second old. */
LatestCues story_cues(const Story *story, const GameOutcome *outcome, int tick, int hz);
/* The remark that stands at that tick, or NULL. */
const Remark *story_remark(const Story *story, int tick, int hz);
/* From 0 to 100: how much danger, loss and scoring the last few seconds have had. */
int story_excitement(const Story *story, int tick, int hz);
/* See timeline_deciding_tick. `tick` is the run's last. */
int story_deciding_tick(const Story *story, const GameOutcome *outcome, int tick, int hz);
