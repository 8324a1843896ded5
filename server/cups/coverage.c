#include "server/cups/coverage.h"

#include "server/cups/cup_table.h"
#include "server/cups/merit.h"
#include "server/cups/refreshing.h"
#include "server/tables/lifecycle.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define REMARK_LENGTH (3 * SECOND)
#define LAST_STRETCH (10 * SECOND)
#define OPENING (3 * SECOND)

enum { NAME_COLUMNS = 24, FOR_BEING_NAMED = 80 };

static bool leads_alone(const Standings *standings)
{
    return standings->played > 1 && standings->by_result[1]->round_place > 1;
}

static Race race_of(const Cup *cup, const Entrant *entrant)
{
    const Standings *standings = &cup->standings;
    if (standings->played < 2)
        return (Race){0};
    bool leads = leads_alone(standings) && standings->by_result[0] == entrant;
    int64_t rival = standings->by_result[leads]->result.merit;
    bool is_race = leads_alone(standings) && cup->stage == CUP_ROUND && rival <= INT32_MAX;
    return (Race){is_race, leads, .rival = is_race ? (int)rival : 0};
}

/* Between rounds the screen has the best table, as it ended. */
static Candidate candidate_of(const Cup *cup, CupTable *table)
{
    const Entrant *entrant = table->entrants[0];
    Race race = race_of(cup, entrant);
    Appeal appeal = appeal_of(&table->table, &race);
    if (cup->stage == CUP_ROUND && !entrant_is_present(entrant))
        appeal = (Appeal){.interest = INTEREST_IDLE};
    if (cup->stage != CUP_FINAL && (!cup_is_playing(cup) || !entrant->listed))
        appeal =
            (Appeal){.interest = entrant->listed && entrant->round_place == 1 ? INTEREST_RESTING
                                                                              : INTEREST_IDLE};
    if (cup->remark.text[0] && cup->remark.leader == entrant->number + 1)
        appeal.worth += FOR_BEING_NAMED;
    appeal.worth += entrant->place == 1 && entrant->points > 0; /* a round opens on the favourite */
    return (Candidate){&table->table, appeal,
                       .fits_wall = cup->stage == CUP_ROUND && entrant->listed && entrant->player};
}

static void choose_table(Cup *cup)
{
    Candidate *candidates = must_alloc((cup->tables.count + 1) * sizeof *candidates);
    int count = 0;
    LIST_FOR_EACH (link, &cup->tables)
        candidates[count++] = candidate_of(cup, cup_table_at(link));
    director_decide(&cup->director, candidates, count, cup->screen->agenda->now);
    free(candidates);
    if (cup->screen->shows == cup->director.shown)
        return;
    table_show(cup->screen, cup->director.shown);
    stage_publish(&cup->screen->stage, NEWS_ANYTHING);
}

static PRINTF_LIKE(2, 3) void remark(Cup *cup, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(cup->remark.text, sizeof cup->remark.text, format, values);
    va_end(values);
    cup->remark.until = cup->screen->agenda->now + REMARK_LENGTH;
}

static void tell_of_race(Cup *cup)
{
    const Standings *standings = &cup->standings;
    const Entrant *first = standings->by_result[0];
    const Entrant *second = standings->by_result[1];
    bool ends_soon = cup_now(cup) >= cup->plan.seconds * SECOND - LAST_STRETCH &&
                     cup->plan.seconds * SECOND > 2 * LAST_STRETCH;
    if (cup->remark.leader != first->number + 1) {
        remark(cup, "%.*s takes the lead", merit_short_name_size(first->person->name, NAME_COLUMNS),
               first->person->name);
    } else if (ends_soon && !cup->remark.told_of_end) {
        remark(cup, "last seconds: %.*s has %s to beat",
               merit_short_name_size(second->person->name, NAME_COLUMNS), second->person->name,
               first->result.text);
        cup->remark.told_of_end = true;
    }
    cup->remark.leader = first->number + 1;
}

/* One that is no longer true stands only until it has been read. */
static bool remark_stands(const Cup *cup)
{
    const Standings *standings = &cup->standings;
    bool is_true =
        leads_alone(standings) && cup->remark.leader == standings->by_result[0]->number + 1;
    return cup->screen->agenda->now < cup->remark.until - (is_true ? 0 : REMARK_LENGTH / 2);
}

static void comment(Cup *cup)
{
    bool is_round = cup->stage == CUP_ROUND;
    bool had_text = cup->remark.text[0];
    if (is_round && remark_stands(cup))
        return;
    memset(cup->remark.text, 0, sizeof cup->remark.text);
    cup->remark.until = 0;
    if (!is_round)
        cup->remark = (CupRemark){0};
    else if (leads_alone(&cup->standings) && cup_now(cup) >= OPENING)
        tell_of_race(cup);
    if (had_text || cup->remark.text[0])
        refreshing_begin(cup, true);
}

void coverage_update(Cup *cup)
{
    comment(cup);
    choose_table(cup);
}
