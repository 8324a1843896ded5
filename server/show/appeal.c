#include "server/show/appeal.h"

#include <stdlib.h>

#define TIME_TO_THINK (10 * SECOND)
#define HICCUP (2 * SECOND)

enum {
    PLAIN_WORTH = 75,
    FOR_PEOPLE = 30, /* as against bots */
    FOR_EACH_SEAT = 8,
    MOST_SEATS_COUNTED = 4,
    FOR_REAL_TIME = 25,
    FOR_LEADING = 40,
    FOR_LAST_LIFE = 15,
    FOR_DANGER = 60,
    FOR_CLOSE_RACE = 55,
    FOR_NEAR_SOLUTION = 70,
    FOR_RECORD = 80,
    LEAST_TO_MENTION = 30,
    CLOSE_PERCENT = 25, /* of the larger figure */
    NEAR_DISTANCE = 10,
};

typedef struct {
    Appeal appeal;
    int weightiest;
} Tally;

static void add_reason(Tally *tally, int worth, const char *why)
{
    tally->appeal.worth += worth;
    if (worth < LEAST_TO_MENTION || worth <= tally->weightiest)
        return;
    tally->weightiest = worth;
    tally->appeal.why = why;
}

/* All of `worth` when they are level, and less down to none as they part. Two scores that have
 * barely begun are no race. */
static int for_closeness(int worth, int one, int other)
{
    int64_t larger = llabs(one) > llabs(other) ? llabs(one) : llabs(other);
    int64_t span = larger * CLOSE_PERCENT / 100 + 3;
    int64_t gap = llabs((int64_t)one - other);
    return larger < 2 || gap >= span ? 0 : (int)(worth * (span - gap) / span);
}

/* The race between the best two who are still in. */
static void weigh_contest(Tally *tally, const Table *table, const GameOutcome *outcome)
{
    int first = 0;
    int second = 0;
    for (int seat = 0; seat < table_seat_count(table); seat++) {
        int score = outcome->out[seat] ? 0 : outcome->scores[seat];
        second = max_int(second, min_int(first, score));
        first = max_int(first, score);
    }
    add_reason(tally, for_closeness(FOR_CLOSE_RACE, first, second), "a close race");
}

static void weigh_solo(Tally *tally, const Table *table, const GameOutcome *outcome,
                       const Race *race)
{
    const Game *game = table_game(table);
    int progress = game->low_score_wins ? -outcome->distance : outcome->scores[0];
    if (race->has_rival)
        add_reason(tally, for_closeness(FOR_CLOSE_RACE, progress, race->rival),
                   race->leads ? "a narrow lead" : "closing on the leader");
    if (game->low_score_wins && outcome->distance > 0 && outcome->distance < NEAR_DISTANCE)
        add_reason(tally, FOR_NEAR_SOLUTION - outcome->distance, "nearly solved");
    if (race->record > 0 && progress > race->record)
        add_reason(tally, FOR_RECORD, "past the record");
    else if (race->record > 0 && for_closeness(FOR_RECORD, progress, race->record) > 0)
        add_reason(tally, FOR_RECORD, "a record in reach");
}

static bool has_just_been_in_danger(const Playhead *head, int hz)
{
    const LatestCues *recent = &head->story.recent;
    for (const TimedCue *cue = recent->list; cue < recent->list + recent->count; cue++)
        if ((cue->kind == CUE_DANGER || cue->kind == CUE_HIT) && head->tick - cue->tick < 2 * hz)
            return true;
    return false;
}

static void weigh_danger(Tally *tally, const Table *table, const GameOutcome *outcome,
                         const Race *race)
{
    const Run *run = &table->run;
    int hz = timeline_pace_hz(&run->timeline);
    int excitement = story_excitement(&run->head.story, run->head.tick, hz);
    bool is_last_life = outcome->lives == 1 && run->timeline.deaths.count > 0;
    bool is_in_danger = has_just_been_in_danger(&run->head, hz);
    tally->appeal.worth += excitement / 3 + is_last_life * FOR_LAST_LIFE;
    tally->appeal.is_gripping = is_in_danger;
    if (race->leads && (is_in_danger || is_last_life))
        add_reason(tally, FOR_DANGER, "the leader is in danger");
}

static bool is_live(const Table *table, Time still)
{
    Time patience = table_is_turn_based(table) ? TIME_TO_THINK : HICCUP;
    return table->phase.now == PHASE_COUNTDOWN ||
           (table->phase.now == PHASE_RUNNING && still < patience);
}

Appeal appeal_of(const Table *table, const Race *race)
{
    Time still = table->agenda->now - table->moved_at;
    Tally tally = {
        .appeal = {INTEREST_RESTING, still, .worth = PLAIN_WORTH + race->leads * FOR_LEADING}};
    if (!is_live(table, still))
        return tally.appeal;
    GameOutcome outcome = run_outcome(&table->run);
    tally.appeal.interest = INTEREST_LIVE;
    if (table->players.first && !CONTAINER_OF(table->players.first, Player, in_table)->bot)
        tally.appeal.worth += FOR_PEOPLE;
    tally.appeal.worth += min_int(table_present_players(table), MOST_SEATS_COUNTED) * FOR_EACH_SEAT;
    tally.appeal.worth += table_is_turn_based(table) ? 0 : FOR_REAL_TIME;
    if (table_seat_count(table) == 1)
        weigh_solo(&tally, table, &outcome, race);
    else if (!setup_is_cooperative(&table->run.timeline.setup))
        weigh_contest(&tally, table, &outcome);
    weigh_danger(&tally, table, &outcome, race);
    return tally.appeal;
}
