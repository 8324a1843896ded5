#include "server/cups/cup.h"

#include <stdio.h>

enum { MOVES_PER_CUP_SECOND = 20 };
enum { ROWS_IN_EVENT = WALL_SLOTS, ARRIVALS_IN_EVENT = 48, TITLE_SIZE = 64 };

Time cup_now(const Cup *cup)
{
    Time since = cup->screen->agenda->now - cup->clock_read_at;
    if (cup_settings(cup)->clock == CLOCK_LOCKSTEP)
        return cup->steps * SECOND / cup_ticks_per_second(cup);
    return cup->clock + min_time(since, CUP_BEAT);
}

Time cup_break_length(const Cup *cup)
{
    enum { BOTS_BREAK = 1 };
    bool is_timed = cup_settings(cup)->clock == CLOCK_TIMER;
    int seconds = clamp_int(cup->plan.seconds / 2, SHORTEST_BREAK, LONGEST_BREAK);
    return (cup->repeats ? LONGEST_BREAK : is_timed ? seconds : BOTS_BREAK) * SECOND;
}

int cup_ticks_per_second(const Cup *cup)
{
    int hz = cup->setup.game->hz(&cup->setup.options);
    return hz ? hz : MOVES_PER_CUP_SECOND;
}

int cup_count_present(const Cup *cup, int most)
{
    int count = 0;
    for (Link *link = cup->standings.entered.first; link && count < most; link = link->next)
        count += entrant_is_present(standings_entered_at(link));
    return count;
}

bool cup_admits(const Cup *cup, const Person *person)
{
    return cup->standings.all.count < MAX_ENTRANTS || standings_find(&cup->standings, person->id);
}

int cup_seat_of(const Cup *cup, const Entrant *entrant)
{
    return entrant->table || cup->stage == CUP_FINAL ? entrant->player->seat : 0;
}

int cup_next_round(const Cup *cup)
{
    return cup->round + !cup->repeats;
}

const Game *cup_next_game(const Cup *cup)
{
    int round = cup_next_round(cup);
    return round > cup->plan.rounds ? plan_final_game(&cup->plan) : cup->plan.games[round - 1];
}

/* A phone that sleeps through the break, or a look at a run, mustn't cost a seat that was won. */
static bool is_expected(const Entrant *entrant)
{
    return entrant_is_present(entrant) || (entrant->result.played && !entrant_has_left(entrant));
}

int cup_find_finalists(const Cup *cup, Entrant *finalists[FINALISTS])
{
    const Standings *standings = &cup->standings;
    int seats = min_int(plan_final_game(&cup->plan)->max_seats, FINALISTS);
    int others_wanted = 2;
    for (int i = 0; i < standings->count && others_wanted > 0; i++)
        others_wanted -= is_expected(standings->by_points[i]);
    int count = 0;
    for (int i = 0; i < standings->count && count < seats; i++)
        if (is_expected(standings->by_points[i]) || others_wanted-- > 0)
            finalists[count++] = standings->by_points[i];
    return count;
}

const Entrant *cup_champion(const Cup *cup)
{
    return cup->stage == CUP_PODIUM && cup->standings.count ? cup->standings.by_points[0] : NULL;
}

bool cup_was_won_on_a_tie(const Cup *cup)
{
    if (cup->standings.count < 2)
        return false;
    const Entrant *first = cup->standings.by_points[0];
    const Entrant *second = cup->standings.by_points[1];
    bool drew_final = cup->round > cup->plan.rounds && second->result.played &&
                      first->result.merit == second->result.merit;
    return drew_final || first->points == second->points;
}

const char *cup_public_seed(const Cup *cup)
{
    return cup->tables.first && !cup_is_playing(cup) ? cup->setup.seed : NULL;
}

Stage *cup_stage_for(const Cup *cup, const Entrant *own, const char *looks_at)
{
    const Entrant *whose = own && own->table ? own : standings_find(&cup->standings, looks_at);
    return whose && whose->table ? &whose->table->table.stage : &cup->screen->stage;
}

void cup_broadcast(const Cup *cup, const Buffer *line)
{
    LIST_FOR_EACH (link, &cup->old_tables)
        stage_broadcast(&cup_table_at(link)->table.stage, line);
    LIST_FOR_EACH (link, &cup->tables)
        stage_broadcast(&cup_table_at(link)->table.stage, line);
}

static void add_title(const Cup *cup, cJSON *fields)
{
    static const char *const fixed[] = {[CUP_WAITING] = "Waiting for players",
                                        [CUP_FINAL] = "The final",
                                        [CUP_PODIUM] = "The podium"};
    char title[TITLE_SIZE];
    snprintf(title, sizeof title, "%s %d of %d",
             cup->stage == CUP_ROUND ? "Round"
             : cup->repeats          ? "Before round"
                                     : "After round",
             cup->round, cup->plan.rounds);
    json_add_text(fields, "title",
                  fixed[cup->stage]               ? fixed[cup->stage]
                  : cup->round > cup->plan.rounds ? "Before the final"
                                                  : title);
}

static cJSON *latest_arrivals(const Cup *cup)
{
    cJSON *names = cJSON_CreateArray();
    Link *link = cup->standings.entered.last;
    for (int i = 1; link && link->previous && i < ARRIVALS_IN_EVENT; i++)
        link = link->previous;
    for (; link; link = link->next) {
        const Entrant *entrant = standings_entered_at(link);
        if (entrant_is_present(entrant))
            cJSON_AddItemToArray(names, cJSON_CreateString(entrant->person->name));
    }
    return names;
}

static void add_rows(const Cup *cup, cJSON *fields)
{
    if (cup->stage == CUP_WAITING) {
        cJSON_AddItemToObject(fields, "arrivals", latest_arrivals(cup));
        return;
    }
    cJSON_AddItemToObject(fields, "results",
                          standings_rows(&cup->standings, true, 0, ROWS_IN_EVENT));
    if (cup->stage != CUP_ROUND)
        cJSON_AddItemToObject(fields, "leaders",
                              standings_rows(&cup->standings, false, 0, ROWS_IN_EVENT));
}

static cJSON *describe_stage(const Cup *cup)
{
    cJSON *fields = cJSON_CreateObject();
    plan_to_json(&cup->plan, fields);
    json_add_text(fields, "stage", cup_stage_names[cup->stage]);
    json_add_int(fields, "round", cup->round);
    return fields;
}

cJSON *cup_describe(const Cup *cup, bool rows)
{
    cJSON *fields = describe_stage(cup);
    bool has_next = cup->stage == CUP_WAITING || cup->stage == CUP_BREAK;
    add_title(cup, fields);
    json_add_int(fields, "players", cup->standings.entered.count);
    json_add_text(fields, "next", has_next ? cup_next_game(cup)->id : NULL);
    cJSON_AddBoolToObject(fields, "held", cup->held);
    json_add_text(fields, "champion", cup_champion(cup) ? cup_champion(cup)->person->name : NULL);
    if (rows)
        add_rows(cup, fields);
    return fields;
}

cJSON *cup_to_json(const Cup *cup)
{
    cJSON *fields = describe_stage(cup);
    cJSON_AddBoolToObject(fields, "held", cup->held);
    cJSON_AddBoolToObject(fields, "repeats", cup->repeats);
    cJSON_AddBoolToObject(fields, "counting", cup->counting);
    cJSON_AddItemToObject(fields, "entrants", standings_to_json(&cup->standings));
    return fields;
}
