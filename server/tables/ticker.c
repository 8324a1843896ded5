#include "server/tables/ticker.h"

#include "server/base/log.h"
#include "server/tables/ahead.h"
#include "server/tables/calls.h"
#include "server/tables/phase.h"

#define TIME_TO_SEE_A_CRASH (3 * SECOND / 2)
#define LONGEST_STALL (SECOND / 2)
#define MOST_TIME_LOST SECOND

/* A table further behind than this, after a suspend say, slips rather than races to catch up. */
enum { MAX_TICKS_BEHIND = 5 };
/* A run may lose one part in this many of its time, and not count as slowed. */
enum { FORGIVEN_ONE_IN = 20 };
/* The usual rates all divide it, so the grid makes none of them uneven. */
enum { GRID_HZ = 240 };
/* A table is costly if it takes more than one part in this many of the loop. */
enum { FAIR_SHARES = 100, TICKS_IN_MEAN = 8 };

/* In a turn-based game: whether a vote or the autopilot has a move to make. */
static bool has_turn_to_make(const Table *table)
{
    for (int seat = 0; seat < table_seat_count(table); seat++)
        if (table->seats[seat].elected != NO_ACTION || table_autopilot_plays(table, seat))
            return true;
    return false;
}

static bool should_tick(const Table *table)
{
    if (table->phase.now == PHASE_COUNTDOWN)
        return true;
    if (table->settings->clock != CLOCK_TIMER || !phase_is_moving(table))
        return false;
    if (table->settings->kind == ROOM_DEMO)
        return table->stage.viewers > 0;
    return table->settings->kind == ROOM_REPLAY || !table_is_turn_based(table) ||
           has_turn_to_make(table);
}

static void start_at(Table *table, Time first_tick)
{
    table->tick_origin = first_tick;
    table->ticks_since_origin = 0;
    agenda_at(table->agenda, &table->ticker, first_tick);
}

/* Everyone is told when the autopilot takes a deserted seat, and a turn-based game then moves. */
static void await_stand_in(Table *table)
{
    Agenda *agenda = table->agenda;
    Time first = NEVER;
    for (int seat = 0; seat < table_seat_count(table) && table_present_players(table) > 0; seat++) {
        Time from = table_autopilot_from(table, seat);
        if (from > agenda->now && from < first)
            first = from;
    }
    bool is_due = agenda_holds(agenda, &table->stand_in) && table->stand_in.due <= agenda->now;
    if (is_due)
        return;
    if (first == NEVER)
        agenda_cancel(agenda, &table->stand_in);
    else
        agenda_at(agenda, &table->stand_in, first);
}

/* Keeps a timer set for as long as it is wanted. */
static void keep_timer(Table *table, Task *task, bool wanted, Time delay)
{
    Agenda *agenda = table->agenda;
    if (!wanted)
        agenda_cancel(agenda, task);
    else if (!agenda_holds(agenda, task))
        agenda_at(agenda, task, agenda->now + delay);
}

static void set_timers(Table *table)
{
    Agenda *agenda = table->agenda;
    if (!should_tick(table))
        agenda_cancel(agenda, &table->ticker);
    else if (!agenda_holds(agenda, &table->ticker))
        start_at(table, agenda->now);
    await_stand_in(table);
    keep_timer(table, &table->fast_forward, table_is_left_to_autopilots(table),
               table->settings->clock == CLOCK_TIMER ? TIME_TO_SEE_A_CRASH : 0);
    keep_timer(table, &table->par_work,
               table->wants_par && !table->run.par && game_has_par(table_game(table)), 0);
}

/* A real-time game's clock starts with its next tick, but thinking about a move counts. */
static void keep_time(Table *table)
{
    Run *run = &table->run;
    bool thinking = !run->clock_runs && table->phase.now == PHASE_RUNNING &&
                    run->timeline.length > 0 && table->settings->kind != ROOM_DEMO &&
                    table->settings->kind != ROOM_REPLAY && table_is_turn_based(table);
    if (thinking || ((table->phase.frozen || table->phase.time_is_up) && run->clock_runs))
        run_keep_time(run, table->agenda->now, thinking);
}

static void note_move(Table *table)
{
    if (table->moved_to != table->run.head.tick)
        table->moved_at = table->agenda->now;
    table->moved_to = table->run.head.tick;
}

/* Returns whether it says something else now. */
static bool renew_notice(Table *table)
{
    cJSON *before = table->notice;
    table->notice = table->listener->notice(table);
    if (!before && !table->notice)
        return false;
    bool differs = !json_equal(before, table->notice);
    cJSON_Delete(before);
    return differs;
}

static void publish(Table *table, News news)
{
    stage_publish(&table->stage, news);
    if (table->shown_on)
        stage_publish(&table->shown_on->stage, news);
    table->has_news = false;
    if (news == NEWS_ANYTHING)
        ahead_update(table);
    ahead_publish(table, news);
}

void table_changed(Table *table, unsigned what)
{
    note_move(table);
    keep_time(table);
    set_timers(table);
    if (renew_notice(table) || what & CHANGED_PLAY || table->has_news)
        publish(table, NEWS_ANYTHING);
    else
        ahead_update(table);
    calls_note_movers(table);
    if (table->listener->changed)
        table->listener->changed(table, what);
}

void table_ticked(Table *table, News news)
{
    note_move(table);
    if (table_seat_count(table) > 1 || settings_is_party(table->settings))
        set_timers(table);
    table->has_news |= table->settings->control == CONTROL_VOTE;
    publish(table, renew_notice(table) ? NEWS_ANYTHING : news);
    if (table->listener->changed)
        table->listener->changed(table, CHANGED_TICK);
}

void ticker_start_in(Table *table, Time delay)
{
    start_at(table, table->agenda->now + delay);
}

/* Tables tick in company, so that the loop wakes seldom and relays get few messages. */
static Time on_grid(Time due)
{
    return due * GRID_HZ / SECOND * SECOND / GRID_HZ;
}

/* A stall or two, however long, is no more help than a pause. Time that keeps being lost is. */
static void slip(Table *table, Time lost, Time period)
{
    const Settings *settings = table->settings;
    table->time_lost += min_time(lost, LONGEST_STALL);
    start_at(table, table->agenda->now + period);
    if (table->ticker.priority == PRIORITY_HIGH)
        load_count_slip(&table->shared->feeds.load);
    bool is_played = (settings->kind == ROOM_GAME || settings->kind == ROOM_CUP) &&
                     !table_is_turn_based(table) && table->phase.now == PHASE_RUNNING;
    if (!is_played || table->time_lost <= MOST_TIME_LOST || !run_mark(&table->run, MARK_SLOWED))
        return;
    table->shared->slowed_runs++;
    const Player *first = table_first_player(table, 0);
    log_line("%s's game of %s has run so slowly that it can't rank",
             first ? first->person->name : "an autopilot", table_game(table)->id);
    table_changed(table, CHANGED_PLAY | CHANGED_DETAILS);
}

/* Each deadline is worked out from the origin, so neither rounding nor lateness adds up. */
News ticker_aim_at_next(Table *table)
{
    int rate = speed_step_rate(&table->run.timeline, table->speed);
    Time period = SECOND * NORMAL_SPEED / rate;
    Time due = table->tick_origin + ++table->ticks_since_origin * SECOND * NORMAL_SPEED / rate;
    Time behind = table->agenda->now - due;
    Time forgiven = table->run.timeline.length > 1 ? period / FORGIVEN_ONE_IN : table->time_lost;
    table->time_lost -= min_time(forgiven, table->time_lost);
    if (behind > MAX_TICKS_BEHIND * period)
        slip(table, behind + period, period);
    else
        agenda_at(table->agenda, &table->ticker, on_grid(due));
    return behind > period ? NEWS_LATE_TICK : NEWS_TICK;
}

static Bucket *load_of(Tables *tables, const char *key)
{
    return key[0] ? &tables->loads[map_hash(&tables->slots, key) % LOAD_SLOTS] : NULL;
}

void ticker_charge_to(Table *table, const Payer *payer)
{
    table->payer = *payer;
    table->user_load = load_of(table->shared, payer->user.text);
    table->origin_load =
        origin_is_loopback(&payer->origin) ? NULL : load_of(table->shared, payer->origin.text);
}

/* One slow tick may be the machine's doing, so each counts for little. */
void ticker_note_cost(Table *table, Time cost, bool is_whole)
{
    Time now = table->agenda->now;
    Time fair = SECOND / FAIR_SHARES / timeline_pace_hz(&table->run.timeline);
    cost = min_time(cost, 2 * fair);
    if (is_whole)
        table->tick_cost += (cost - table->tick_cost) / TICKS_IN_MEAN;
    bool is_fair = table->tick_cost <= fair;
    is_fair &= !table->user_load || rate_spend(table->user_load, now, cost, USER_SHARES);
    is_fair &= !table->origin_load || rate_spend(table->origin_load, now, cost, ORIGIN_SHARES);
    table->ticker.priority = is_fair ? PRIORITY_HIGH : PRIORITY_LOW;
    load_add(&table->shared->feeds.load, now, is_fair ? cost : 0);
}
