#include "server/cups/reel.h"

#include "server/cups/cup.h"

#include <stdio.h>

#define TIME_FOR_THE_PODIUM (10 * SECOND)

static void let_go(KeptMoment *moment)
{
    for (int seat = 0; seat < moment->timeline.setup.seats; seat++)
        person_release(moment->people[seat]);
    timeline_free(&moment->timeline);
}

void reel_clear(Reel *reel)
{
    while (reel->count > 0)
        let_go(&reel->kept[--reel->count]);
}

/* Frees the first place, if need be at the cost of the dullest. */
static KeptMoment *make_room(Reel *reel)
{
    int gap = reel->count;
    if (reel->count == REEL_MOMENTS) {
        gap = 0;
        for (int i = 1; i < reel->count; i++)
            gap = reel->kept[i].drama <= reel->kept[gap].drama ? i : gap;
        let_go(&reel->kept[gap]);
        reel->count--;
    }
    memmove(reel->kept + 1, reel->kept, gap * sizeof(KeptMoment));
    reel->count++;
    return reel->kept;
}

/* The first tick with a score above that one. */
static int tick_of_passing(const Timeline *timeline, int score)
{
    Playhead head;
    playhead_init(&head, timeline);
    int low = 0;
    for (int high = timeline->length; low < high;) {
        int middle = low + (high - low) / 2;
        timeline_seek(timeline, &head, middle);
        if (timeline_outcome(timeline, &head).scores[0] > score)
            high = middle;
        else
            low = middle + 1;
    }
    playhead_free(&head);
    return low;
}

/* A round is decided where its winner passes the runner-up, and the closer they end the better. */
static void judge_round(KeptMoment *moment, const Standings *standings)
{
    const Result *best = &standings->by_result[0]->result;
    const Result *next = standings->played > 1 ? &standings->by_result[1]->result : NULL;
    bool by_score = !moment->timeline.setup.game->low_score_wins;
    memcpy(moment->result, best->text, RESULT_TEXT_SIZE);
    moment->drama = 50;
    if (!by_score || !next || next->score <= 0)
        return;
    moment->tick = tick_of_passing(&moment->timeline, next->score - (next->score == best->score));
    moment->drama = (int)(100LL * next->score / max_int(1, best->score));
}

void reel_keep_round(Cup *cup)
{
    const Standings *standings = &cup->standings;
    const CupTable *table = cup->stage == CUP_FINAL ? cup_table_at(cup->tables.first)
                            : standings->played > 0 ? standings->by_result[0]->table
                                                    : NULL;
    if (!table || table->table.run.timeline.length == 0)
        return;
    const Timeline *timeline = &table->table.run.timeline;
    KeptMoment *moment = make_room(&cup->reel);
    *moment = (KeptMoment){
        .tick = timeline_deciding_tick(timeline), .round = cup->round, .winner = NO_SEAT};
    memcpy(moment->run, table->table.run.id, RUN_ID_SIZE);
    timeline_copy(&moment->timeline, timeline, timeline->length);
    for (int seat = 0; seat < timeline->setup.seats; seat++) {
        moment->people[seat] = person_hold(table->entrants[seat]->person);
        if (!standings_is_tied(standings) && table->entrants[seat]->round_place == 1)
            moment->winner = seat;
    }
    if (cup->stage == CUP_ROUND)
        judge_round(moment, standings);
}

/* Whoever has been kicked since is not shown again. */
static bool is_showable(const Cup *cup, const KeptMoment *kept)
{
    for (int seat = 0; seat < kept->timeline.setup.seats; seat++) {
        const Entrant *entrant = standings_find(&cup->standings, kept->people[seat]->id);
        if (!entrant || !entrant->listed)
            return false;
    }
    return true;
}

static Moment moment_of(const KeptMoment *kept, Time elapsed)
{
    Moment moment = {&kept->timeline, kept->tick, elapsed, kept->run, .label = "Replay"};
    const char *title = kept->timeline.setup.game->title;
    for (int seat = 0; seat < kept->timeline.setup.seats; seat++)
        moment.names[seat] = kept->people[seat]->name;
    if (kept->timeline.setup.seats == 1)
        snprintf(moment.caption, sizeof moment.caption, "%s %s %s with %s", moment.names[0],
                 kept->winner == NO_SEAT ? "shares first place in" : "wins", title, kept->result);
    else if (kept->winner != NO_SEAT)
        snprintf(moment.caption, sizeof moment.caption, "%s wins the final",
                 moment.names[kept->winner]);
    else
        snprintf(moment.caption, sizeof moment.caption, "a drawn final");
    return moment;
}

/* It takes half the break at most, so a short one loses its start. */
static Moment moment_of_break(const Cup *cup, Time age)
{
    const KeptMoment *kept = cup->reel.kept;
    Time spare = cup_break_length(cup) / 2;
    Time elapsed = age + (spare < MOMENT_LENGTH ? MOMENT_LENGTH - spare : 0);
    bool is_due = kept->round == cup->round && !cup->repeats && elapsed < MOMENT_LENGTH;
    return is_due && is_showable(cup, kept) ? moment_of(kept, elapsed) : (Moment){0};
}

/* The podium and the moments take turns. */
static Moment moment_of_podium(const Cup *cup, Time age)
{
    const KeptMoment *shown[REEL_MOMENTS];
    int count = 0;
    for (int i = 0; i < cup->reel.count; i++)
        if (is_showable(cup, &cup->reel.kept[i]))
            shown[count++] = &cup->reel.kept[i];
    Time cycle = 2 * TIME_FOR_THE_PODIUM + count * MOMENT_LENGTH;
    Time into = age % cycle - TIME_FOR_THE_PODIUM;
    int index = (int)(into / MOMENT_LENGTH);
    if (into < 0 || index >= count)
        return (Moment){0};
    Moment moment = moment_of(shown[index], into % MOMENT_LENGTH);
    snprintf(moment.label, sizeof moment.label, "Replay: best moments, %d of %d", index + 1, count);
    return moment;
}

Moment reel_moment_due(const Cup *cup)
{
    Time age = cup->screen->agenda->now - cup->staged_at;
    if (cup->reel.count == 0 || (cup->stage != CUP_BREAK && cup->stage != CUP_PODIUM))
        return (Moment){0};
    return (cup->stage == CUP_BREAK ? moment_of_break : moment_of_podium)(cup, age);
}
