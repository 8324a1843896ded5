#include "server/tables/phase.h"

/* Whatever it was going to do, a game that has ended is over. */
static void enter(Table *table, Phase phase)
{
    PhaseState *state = &table->phase;
    bool goes_on = run_outcome(&table->run).status == GAME_PLAYING && !state->time_is_up;
    state->now = goes_on ? phase : PHASE_OVER;
    state->under_way &= state->now == PHASE_RUNNING;
    state->lead_in = false;
}

static bool is_timed(const Table *table)
{
    return table->settings->clock == CLOCK_TIMER && !table_is_turn_based(table);
}

void phase_begin(Table *table, bool has_players)
{
    const Settings *settings = table->settings;
    bool gathers_bots = settings->clock == CLOCK_TURNS && settings->countdown;
    bool waits =
        table->run.timeline.length == 0 && (gathers_bots || (has_players && is_timed(table)));
    table->phase = (PhaseState){.started_at = table->phase.started_at};
    enter(table, waits ? PHASE_READY : PHASE_RUNNING);
}

void phase_start(Table *table, int countdown)
{
    table->phase.countdown = countdown;
    enter(table, table->phase.countdown ? PHASE_COUNTDOWN : PHASE_RUNNING);
}

bool phase_count_down(Table *table)
{
    table->phase.lead_in = false;
    if (table->phase.now == PHASE_COUNTDOWN && --table->phase.countdown == 0)
        enter(table, PHASE_RUNNING);
    return table->phase.now == PHASE_COUNTDOWN;
}

void phase_note_tick(Table *table)
{
    if (!table->phase.under_way)
        table->phase.started_at = table->agenda->now;
    table->phase.under_way = true;
    table->phase.time_is_up = table->last_tick && table->run.head.tick >= table->last_tick;
    enter(table, PHASE_RUNNING);
}

void phase_end_time(Table *table)
{
    table->phase.time_is_up = true;
    enter(table, PHASE_OVER);
}

void phase_pause(Table *table)
{
    PhaseState *state = &table->phase;
    if (!state->frozen)
        state->interrupted = state->now == PHASE_OVER ? PHASE_RUNNING : state->now;
    state->frozen = true;
    enter(table, PHASE_PAUSED);
}

/* A game that was ready for players who have gone is left to the autopilot. */
bool phase_resume(Table *table)
{
    PhaseState *state = &table->phase;
    Phase next = state->frozen ? state->interrupted : state->now;
    state->frozen = false;
    bool is_left =
        next == PHASE_READY && table->players.count == 0 && table->settings->clock != CLOCK_TURNS;
    enter(table, is_left ? PHASE_RUNNING : next);
    state->lead_in =
        state->now == PHASE_RUNNING && is_timed(table) && table->settings->kind == ROOM_GAME;
    return state->lead_in || state->now == PHASE_COUNTDOWN;
}
