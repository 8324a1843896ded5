#include "server/cups/cup_table.h"

#include "server/cups/merit.h"
#include "server/tables/lifecycle.h"
#include "server/tables/play.h"
#include "server/tables/seats.h"
#include "server/tables/ticker.h"

#include <stdio.h>
#include <stdlib.h>

#define TIME_TO_SEE_THE_END (2 * SECOND)

static CupTable *cup_table_of(const Table *table)
{
    return CONTAINER_OF(table, CupTable, table);
}

static bool is_final(const CupTable *table)
{
    return table_seat_count(&table->table) > 1;
}

static bool takes_turns(const CupTable *table)
{
    return table->table.settings->clock == CLOCK_TURNS;
}

static Time time_in_ticks_left(const CupTable *table)
{
    return (table->table.last_tick - table->table.run.head.tick) * SECOND /
           cup_ticks_per_second(table->cup);
}

Time cup_table_time_left(const CupTable *table)
{
    const PhaseState *phase = &table->table.phase;
    if (phase->time_is_up)
        return 0;
    if (takes_turns(table) || (table->table.last_tick && phase->now != PHASE_OVER))
        return time_in_ticks_left(table);
    Time now = cup_now(table->cup);
    Time left = table->runs_out_at - max_time(now, 0);
    return max_time(left, 0);
}

static int whole_seconds(Time time)
{
    return (int)((time + SECOND - 1) / SECOND);
}

/* A contest has a clock of its own, and whichever runs out first ends it. */
static int seconds_left_of_final(const CupTable *table)
{
    const Run *run = &table->table.run;
    int ends_at = run_outcome(run).ends_at;
    Time own = (ends_at - run->head.tick) * SECOND / cup_ticks_per_second(table->cup);
    Time left = cup_table_time_left(table);
    return table->table.phase.now == PHASE_OVER ? 0
                                                : whole_seconds(ends_at && own < left ? own : left);
}

static int seconds_left(const CupTable *table)
{
    const Cup *cup = table->cup;
    if (is_final(table) && cup_is_playing(cup))
        return seconds_left_of_final(table);
    if (cup_is_playing(cup))
        return whole_seconds(cup_table_time_left(table));
    return cup_awaits_start(cup) ? 0 : whole_seconds(cup->break_left);
}

bool cup_table_is_solved(const CupTable *table)
{
    return table_game(&table->table)->low_score_wins &&
           run_outcome(&table->table.run).status == GAME_WON;
}

bool cup_table_is_finished(const CupTable *table)
{
    if (table->table.phase.now != PHASE_OVER)
        return false;
    if (is_final(table))
        return table->table.settings->clock != CLOCK_TIMER ||
               cup_now(table->cup) >= table->moved_at + TIME_TO_SEE_THE_END;
    return table->table.phase.time_is_up || cup_table_is_solved(table);
}

bool cup_table_may_try_again(const CupTable *table)
{
    return table->table.phase.now == PHASE_OVER && !is_final(table) &&
           !cup_table_is_solved(table) && cup_table_time_left(table) > 0;
}

static void note_result(CupTable *table, const GameOutcome *outcome, int seat)
{
    int64_t merit = merit_of(table, outcome, seat);
    Result *best = &table->results[seat];
    table->merit = merit > table->merit ? merit : table->merit;
    if (best->played && merit <= best->merit)
        return;
    Result result = merit_result(table, outcome, seat);
    table->cup->has_news |= strcmp(best->text, result.text) != 0;
    *best = result;
}

/* A bot that is slower than this plays on while others do, but isn't waited for. */
static Time longest_move(const CupTable *table)
{
    const Settings *settings = table->table.settings;
    return max_int(1000, settings->turn_ms) * MILLISECOND +
           (settings->max_hz ? SECOND / settings->max_hz : 0);
}

/* Once for each tick. */
static void note_play(CupTable *table)
{
    Cup *cup = table->cup;
    int tick = table->table.run.head.tick;
    if (tick == table->noted_tick || !cup_is_playing(cup) || cup->counting)
        return;
    /* A puzzle is stopped when its table is next refreshed, which in a large cup can take a second.
     */
    if (!table->table.last_tick && cup_table_time_left(table) == 0)
        return;
    GameOutcome outcome = run_outcome(&table->table.run);
    table->noted_tick = tick;
    if (cup_now(cup) > 0 && cup_now(cup) - table->moved_at <= longest_move(table))
        cup->last_move = cup_now(cup);
    table->moved_at = cup_now(cup);
    if (table->table.last_tick)
        table->runs_out_at = table->moved_at + time_in_ticks_left(table);
    for (int seat = 0; seat < table_seat_count(&table->table); seat++) {
        table->lasted[seat] = outcome.out[seat] ? table->lasted[seat] : tick;
        note_result(table, &outcome, seat);
    }
}

static bool ticks_soon(const Table *table)
{
    return table->phase.now == PHASE_RUNNING && agenda_holds(table->agenda, &table->ticker);
}

/* In a large cup, relays hear of a new second at different ticks for different tables. */
static bool is_its_turn(const CupTable *table)
{
    const Cup *cup = table->cup;
    int ticks = min_int(1 + cup->tables.count / LARGE_CUP, cup_ticks_per_second(cup));
    return (table->table.run.head.tick + table->number) % ticks == 0;
}

/* Every change asks for the notice before it shows anything, so this is where results are kept. */
static cJSON *on_notice(Table *own)
{
    CupTable *table = cup_table_of(own);
    note_play(table);
    if (!ticks_soon(own) || is_its_turn(table)) {
        int seconds = seconds_left(table);
        own->has_news |= table->told_seconds != seconds;
        table->told_seconds = seconds;
    }
    return table->cup->listener->notice(table);
}

static void on_amend(const Table *own, FrameInfo *info)
{
    const CupTable *table = cup_table_of(own);
    const Entrant *entrant = table->entrants[0];
    info->seconds_left = seconds_left(table);
    if (is_final(table))
        return;
    memcpy(info->showing, entrant->person->id, PERSON_ID_SIZE);
    memcpy(info->showing_name, entrant->person->name, strlen(entrant->person->name));
    memcpy(info->standing, table->standing, STANDING_SIZE);
    info->place = entrant->round_place;
    memcpy(info->commentary, table->cup->remark.text, COMMENTARY_SIZE);
}

void cup_table_amend_screen(const Cup *cup, FrameInfo *info)
{
    info->phase = cup->stage == CUP_WAITING ? PHASE_READY : PHASE_OVER;
    info->status = STATUS_READY;
    info->mode = MODE_LIVE;
    info->seconds_left = cup_awaits_start(cup) ? 0 : whole_seconds(cup->break_left);
}

/* A turn-based game on a timer has no last tick, since thinking takes its time. */
static void begin_try(CupTable *table, Time delay, Time length)
{
    Table *own = &table->table;
    bool counts_ticks = takes_turns(table) || !table_is_turn_based(own);
    int ticks = (int)((length * cup_ticks_per_second(table->cup) + SECOND / 2) / SECOND);
    for (int seat = 0; seat < table_seat_count(own); seat++) {
        run_add_contributor(&own->run, table->entrants[seat]->person, seat);
        const Player *player = table->entrants[seat]->player;
        run_mark(&own->run, player && player->bot ? MARK_BOT : 0);
    }
    table->noted_tick = -1;
    table->merit = INT64_MIN;
    play_start_in(own, delay, counts_ticks ? max_int(1, ticks) : 0);
}

CupTable *cup_table_open(Cup *cup, Entrant *const entrants[], Time delay)
{
    static const TableListener listener = {.notice = on_notice, .amend = on_amend};
    CupTable *table = must_alloc(sizeof *table);
    *table = (CupTable){
        .cup = cup, .number = cup->tables.count, .runs_out_at = cup->plan.seconds * SECOND};
    list_append(&cup->tables, &table->link);
    for (int seat = 0; seat < cup->setup.seats; seat++) {
        table->entrants[seat] = entrants[seat];
        table->results[seat] = entrants[seat]->result;
        entrants[seat]->table = table;
    }
    Run run;
    run_begin(&run, &cup->setup, true);
    table_open(&table->table, cup->screen->shared, &listener, cup_settings(cup), &run);
    table->table.stage.feed.tiles = cup->screen->stage.feed.tiles;
    timeline_set_meter(&table->table.run.timeline, cup->screen->run.timeline.log.meter);
    const Person *person = entrants[0]->person;
    ticker_charge_to(&table->table, &(Payer){person->user, person->origin});
    play_begin(&table->table, true);
    begin_try(table, delay, table->runs_out_at - (takes_turns(table) ? 0 : cup_now(cup) + delay));
    table_changed(&table->table, CHANGED_PLAY);
    cup_table_report(table);
    return table;
}

void cup_table_report(const CupTable *table)
{
    for (int seat = 0; seat < table_seat_count(&table->table); seat++)
        table->entrants[seat]->result = table->results[seat];
}

void cup_table_close(CupTable *table)
{
    if (list_holds(&table->cup->stale_tables, &table->in_stale))
        list_remove(&table->cup->stale_tables, &table->in_stale);
    director_forget(&table->cup->director, &table->table);
    timeline_free(&table->best_try);
    table_close(&table->table);
    free(table);
}

void cup_table_seat(Entrant *entrant)
{
    CupTable *table = entrant->table;
    int seat = 0;
    while (table->entrants[seat] != entrant)
        seat++;
    viewer_move(entrant->player->viewer, &table->table.stage);
    seats_sit_down(&table->table, entrant->player, seat);
}

static bool is_best_try(const CupTable *table)
{
    return !table->best_try.setup.game || table->merit > table->best_merit;
}

bool cup_table_has_best_run(const CupTable *table)
{
    return table->table.run.timeline.length > 0 &&
           (is_final(table) || table->merit >= table->results[0].merit);
}

void cup_table_try_again(CupTable *table)
{
    Table *own = &table->table;
    Time left = cup_table_time_left(table);
    if (is_best_try(table)) {
        timeline_free(&table->best_try);
        timeline_copy(&table->best_try, &own->run.timeline, own->run.timeline.length);
        table->best_merit = table->merit;
        table->best_played_ms = run_played_ms(&own->run);
    }
    table_change_game(own, &table->cup->setup, true, true);
    begin_try(table, 0, left);
    table_changed(own, CHANGED_PLAY);
}

void cup_table_step(CupTable *table)
{
    if (!table_is_turn_based(&table->table))
        play_advance(&table->table);
    note_play(table);
}

void cup_table_refresh(CupTable *table, bool has_news)
{
    Table *own = &table->table;
    if (!own->phase.time_is_up && cup_table_time_left(table) == 0)
        play_end_time(own);
    char standing[STANDING_SIZE];
    merit_say_standing(table->cup, table->entrants[0], standing);
    bool is_new = has_news || table->told_seconds != seconds_left(table) ||
                  own->moved_to != own->run.head.tick || strcmp(standing, table->standing) != 0;
    memcpy(table->standing, standing, STANDING_SIZE);
    own->has_news |= is_new;
    if (is_new && !ticks_soon(own))
        table_changed(own, CHANGED_PLAY);
}

void cup_table_finish(CupTable *table)
{
    Table *own = &table->table;
    play_end_time(own);
    if (is_best_try(table))
        return;
    FrameInfo end = {table->best_try.length, .marks = own->run.marks,
                     .played_ms = table->best_played_ms};
    own->last_tick = 0;
    table->merit = table->best_merit;
    table_restore(own, &table->best_try, &end);
    play_end_time(own);
}
