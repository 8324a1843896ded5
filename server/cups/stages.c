#include "server/cups/stages.h"

#include "server/cups/coverage.h"
#include "server/cups/cup_table.h"
#include "server/cups/refreshing.h"
#include "server/games/options.h"
#include "server/tables/lifecycle.h"
#include "server/tables/seats.h"
#include "server/tables/ticker.h"

#define LONGEST_COUNT (2 * SECOND)
#define PATIENCE_WITH_BOTS (3 * SECOND)
#define TIME_TO_TRY_AGAIN SECOND
#define TIME_TO_COME_BACK (6 * CUP_BEAT)

enum { SPARE_TABLES = 8 };

static Agenda *agenda_of(const Cup *cup)
{
    return cup->screen->agenda;
}

static void beat_soon(Cup *cup)
{
    if (agenda_holds(agenda_of(cup), &cup->beat))
        return;
    cup->clock_read_at = agenda_of(cup)->now;
    agenda_at(agenda_of(cup), &cup->beat, cup->clock_read_at + CUP_BEAT);
}

static void refresh_tables(Cup *cup, bool has_news)
{
    refreshing_begin(cup, has_news);
    if (!cup->screen->shows)
        table_changed(cup->screen, CHANGED_PLAY);
}

static void set_stage(Cup *cup, CupStage stage)
{
    cup->stage = stage;
    cup->staged_at = agenda_of(cup)->now;
    cup->counting = cup->stored = cup->held = false;
    cup->break_left = cup_break_length(cup);
    agenda_cancel(agenda_of(cup), &cup->beat);
}

/* One player alone has nobody to meet in a final. */
static void award_points(Cup *cup)
{
    standings_award(&cup->standings, cup->stage == CUP_FINAL);
    bool has_final = cup->plan.final && cup->standings.count > 1;
    set_stage(cup, cup->round < cup->plan.rounds + has_final ? CUP_BREAK : CUP_PODIUM);
}

static void show_stage(Cup *cup)
{
    cup->listener->changed(cup, true);
    refresh_tables(cup, true);
    coverage_update(cup);
    cup->listener->staged(cup);
    beat_soon(cup);
}

static void gather_results(Cup *cup)
{
    LIST_FOR_EACH (link, &cup->tables)
        cup_table_report(cup_table_at(link));
    standings_sort(&cup->standings);
}

static void end_round(Cup *cup)
{
    cup->counting = true;
    cup->staged_at = agenda_of(cup)->now;
    gather_results(cup);
    LIST_FOR_EACH (link, &cup->tables)
        cup_table_finish(cup_table_at(link));
    cup->listener->round_ended(cup);
    reel_keep_round(cup);
}

/* Their viewers stay until the new tables are ready. */
static void retire_tables(Cup *cup)
{
    cup->old_tables = cup->tables;
    cup->tables = (List){0};
    LIST_FOR_EACH (link, &cup->old_tables) {
        CupTable *table = cup_table_at(link);
        for (int seat = 0; seat < table_seat_count(&table->table); seat++) {
            Entrant *entrant = table->entrants[seat];
            if (entrant->player)
                seats_stand_up(entrant->player);
            entrant->table = NULL;
        }
    }
}

static void close_old_tables(Cup *cup)
{
    LIST_FOR_EACH (link, &cup->old_tables)
        cup_table_close(cup_table_at(link));
    cup->old_tables = (List){0};
}

static void set_up_round(Cup *cup, int seats)
{
    const Game *game = cup_next_game(cup);
    const Settings *settings = cup_settings(cup);
    cup->round = cup_next_round(cup);
    cup->repeats = false;
    cup->setup = (Setup){game, .seats = seats};
    options_from_json(game, NULL, seats, &cup->setup.options, &(Problem){0});
    setup_random_seed(&cup->setup, cup->secrets);
    set_stage(cup, seats > 1 ? CUP_FINAL : CUP_ROUND);
    cup->clock = settings->clock == CLOCK_LOCKSTEP ? 0 : -settings->countdown * SECOND;
    cup->last_move = cup->steps = 0;
    beat_soon(cup);
    standings_clear_results(&cup->standings, seats > 1);
    cup->standings.live = true;
}

static void open_tables(Cup *cup, Entrant *const finalists[])
{
    if (cup->stage == CUP_FINAL)
        cup_table_open(cup, finalists, -cup->clock);
    for (Link *link = cup->standings.entered.first; link && cup->stage == CUP_ROUND;
         link = link->next) {
        Entrant *entrant = standings_entered_at(link);
        if (entrant_is_present(entrant))
            cup_table_open(cup, &entrant, -cup->clock);
    }
    standings_sort(&cup->standings);
    LIST_FOR_EACH (link, &cup->tables)
        cup_table_refresh(cup_table_at(link), false);
}

/* Everyone hears of the new game and of their seat before its first frame. */
static void begin_round(Cup *cup, Entrant *const finalists[], int seats)
{
    retire_tables(cup);
    set_up_round(cup, seats);
    open_tables(cup, finalists);
    cup->listener->changed(cup, true);
    LIST_FOR_EACH (link, &cup->standings.entered)
        if (standings_entered_at(link)->table)
            cup_table_seat(standings_entered_at(link));
    coverage_update(cup);
    cup->listener->staged(cup);
    close_old_tables(cup);
    standings_forget_idle(&cup->standings);
    LIST_FOR_EACH (link, &cup->tables)
        table_changed(&cup_table_at(link)->table, CHANGED_PLAY);
    cup->listener->calling(cup);
}

void stages_go_on(Cup *cup)
{
    if (cup->stage == CUP_PODIUM) {
        standings_clear_points(&cup->standings);
        reel_clear(&cup->reel);
        cup->round = 0;
        cup->repeats = false;
    }
    standings_sort(&cup->standings);
    Entrant *finalists[FINALISTS];
    bool is_final = cup_next_round(cup) > cup->plan.rounds;
    int seats = is_final ? cup_find_finalists(cup, finalists) : 1;
    if (!is_final || seats > 1) {
        begin_round(cup, finalists, seats);
        return;
    }
    set_stage(cup, CUP_PODIUM);
    show_stage(cup);
}

/* However slow its bots are, or its players' tables, a round ends. */
static Time longest_round(const Cup *cup)
{
    const Settings *settings = cup_settings(cup);
    Time length = cup->plan.seconds * SECOND;
    if (settings->clock != CLOCK_TURNS)
        return length * 3 / 2 + 5 * SECOND;
    Time per_tick =
        settings->turn_ms * MILLISECOND + (settings->max_hz ? SECOND / settings->max_hz : 0);
    return 20 * SECOND + 3 * length + per_tick * cup->plan.seconds * cup_ticks_per_second(cup);
}

static bool have_bots_stopped(const Cup *cup)
{
    Time turn = cup_settings(cup)->turn_ms * MILLISECOND;
    Time patience = TIME_TO_TRY_AGAIN;
    LIST_FOR_EACH (link, &cup->tables) {
        const Table *table = &cup_table_at(link)->table;
        if (table->phase.now != PHASE_OVER && table_present_players(table) > 0)
            patience = max_time(turn, PATIENCE_WITH_BOTS);
    }
    return cup_settings(cup)->clock == CLOCK_TURNS && cup_now(cup) - cup->last_move >= patience;
}

/* Nobody waits for a table whose player has withdrawn. */
static bool is_round_over(const Cup *cup)
{
    bool any_finished = false;
    bool any_busy = false;
    LIST_FOR_EACH (link, &cup->tables) {
        const CupTable *table = cup_table_at(link);
        any_finished |= cup_table_is_finished(table);
        any_busy |= !cup_table_is_finished(table) && table->table.players.count > 0;
    }
    return (any_finished && !any_busy) || have_bots_stopped(cup) ||
           cup_now(cup) >= longest_round(cup);
}

static void retire_table(Cup *cup, CupTable *table)
{
    table->entrants[0]->table = NULL;
    list_remove(&cup->tables, &table->link);
    list_append(&cup->old_tables, &table->link);
}

/* Only the best few wait for players who have withdrawn, or coming and going would fill the memory.
 * Their results stand. Returns whether any were retired. */
static bool retire_deserted_tables(Cup *cup)
{
    const Standings *standings = &cup->standings;
    int spare = SPARE_TABLES + standings->entered.count / 4;
    for (int i = 0; i < standings->count; i++)
        if (standings->by_result[i]->table && !standings->by_result[i]->player && spare-- <= 0)
            retire_table(cup, standings->by_result[i]->table);
    LIST_FOR_EACH (link, &cup->tables)
        if (!cup_table_at(link)->entrants[0]->listed && spare-- <= 0)
            retire_table(cup, cup_table_at(link));
    return cup->old_tables.first;
}

static void tend_round(Cup *cup)
{
    bool has_news = cup->has_news;
    cup->has_news = false;
    if (has_news)
        gather_results(cup);
    refresh_tables(cup, has_news);
    bool has_retired = retire_deserted_tables(cup);
    coverage_update(cup);
    if (cup->has_latecomer || has_retired)
        cup->listener->staged(cup);
    close_old_tables(cup);
    cup->has_latecomer = false;
    if (is_round_over(cup))
        end_round(cup);
    else if (has_news)
        cup->listener->changed(cup, false);
}

static bool is_break_running(const Cup *cup)
{
    return cup->stage == CUP_BREAK && !cup->held && cup_count_present(cup, 1) > 0;
}

static void tend_rest(Cup *cup)
{
    bool has_news = cup->has_news;
    cup->has_news = false;
    if (has_news)
        standings_sort(&cup->standings);
    if (has_news && cup->stage != CUP_WAITING)
        cup->listener->changed(cup, false);
    if (is_break_running(cup))
        cup->break_left -= CUP_BEAT;
    else
        agenda_cancel(agenda_of(cup), &cup->beat);
    if (is_break_running(cup) && cup->break_left == TIME_TO_COME_BACK)
        cup->listener->calling(cup);
    if (is_break_running(cup) && cup->break_left <= 0) {
        stages_go_on(cup);
        return;
    }
    refresh_tables(cup, has_news);
    coverage_update(cup);
}

static void finish_count(Cup *cup)
{
    if (!cup->stored && agenda_of(cup)->now - cup->staged_at < LONGEST_COUNT)
        return;
    award_points(cup);
    show_stage(cup);
}

/* A look at a round takes in every table, so a larger one gets fewer. */
static int beats_apart(const Cup *cup)
{
    return min_int(1 + cup->tables.count / (2 * LARGE_CUP), (int)(SECOND / CUP_BEAT));
}

/* A beat that is late adds no more to the clock than one that isn't. */
static void on_beat(Task *task)
{
    Cup *cup = CONTAINER_OF(task, Cup, beat);
    Agenda *agenda = agenda_of(cup);
    cup->clock += CUP_BEAT;
    cup->clock_read_at = agenda->now - task->due < CUP_BEAT ? task->due : agenda->now;
    agenda_at(agenda, task, cup->clock_read_at + CUP_BEAT);
    if (cup->counting)
        finish_count(cup);
    else if (!cup_is_playing(cup))
        tend_rest(cup);
    else if (++cup->beats % beats_apart(cup) == 0)
        tend_round(cup);
}

void stages_note_stored(Cup *cup)
{
    if (!cup->counting)
        return;
    cup->stored = true;
    agenda_at(agenda_of(cup), &cup->beat, agenda_of(cup)->now);
}

bool stages_step(Cup *cup, bool is_last)
{
    cup->steps++;
    bool is_busy = false;
    LIST_FOR_EACH (link, &cup->tables) {
        cup_table_step(cup_table_at(link));
        is_busy |= cup_table_time_left(cup_table_at(link)) > 0 &&
                   !cup_table_is_finished(cup_table_at(link));
    }
    if (is_last || !is_busy)
        tend_round(cup);
    return !cup->counting;
}

void stages_hold(Cup *cup, bool held)
{
    if (cup->stage != CUP_BREAK || cup->held == held)
        return;
    cup->held = held;
    if (cup->break_left < SHORTEST_BREAK * SECOND && cup_settings(cup)->clock == CLOCK_TIMER)
        cup->break_left = SHORTEST_BREAK * SECOND;
    cup->listener->changed(cup, true);
    refresh_tables(cup, true);
    beat_soon(cup);
}

void stages_note_people(Cup *cup)
{
    cup->has_news = true;
    standings_note_change(&cup->standings);
    beat_soon(cup);
}

void stages_open(Cup *cup, Table *screen, Secrets *secrets, const CupListener *listener,
                 const CupPlan *plan)
{
    *cup = (Cup){screen, secrets, listener, *plan, .beat = {.run = on_beat}};
    cup->standings.by_person.salt = screen->shared->slots.salt;
    set_stage(cup, CUP_WAITING);
}

void stages_restore(Cup *cup, People *people, const cJSON *fields)
{
    int stage = protocol_find_word(cup_stage_names, json_text(fields, "stage", NULL));
    standings_from_json(&cup->standings, people, json_get(fields, "entrants"));
    cup->round = clamp_int(json_int(fields, "round", 0), 0, cup->plan.rounds + 1);
    cup->repeats = cup->round > 0 && json_true(fields, "repeats");
    set_stage(cup, max_int(0, stage));
    if (cup_is_playing(cup) && json_true(fields, "counting")) {
        award_points(cup);
    } else if (cup_is_playing(cup)) {
        cup->repeats = cup->round > 0;
        set_stage(cup, CUP_BREAK);
        standings_clear_results(&cup->standings, false);
    }
    cup->held = cup->stage == CUP_BREAK && json_true(fields, "held");
    cup->break_left = LONGEST_BREAK * SECOND;
}

void stages_close(Cup *cup)
{
    agenda_cancel(agenda_of(cup), &cup->beat);
    agenda_cancel(agenda_of(cup), &cup->refreshing);
    table_show(cup->screen, NULL);
    retire_tables(cup);
    close_old_tables(cup);
    reel_clear(&cup->reel);
    standings_free(&cup->standings);
}
