#include "server/tables/play.h"

#include "server/tables/ahead.h"
#include "server/tables/autopilot.h"
#include "server/tables/phase.h"
#include "server/tables/ticker.h"
#include "server/tables/warming.h"

static PlayResult record(Table *table, const SeatInput inputs[], unsigned marks)
{
    bool had_id = table->run.id[0];
    bool strayed = table->run.strays;
    if (!run_record(&table->run, inputs, marks))
        return PLAY_STILL;
    run_keep_time(&table->run, table->agenda->now, !table->run.ended_here);
    phase_note_tick(table);
    bool begins = table->run.timeline.length == 1 || table->run.strays != strayed;
    if (begins && table->listener->began)
        table->listener->began(table);
    if (had_id || begins)
        table_changed(table, CHANGED_DETAILS);
    if (table->run.ended_here && table->listener->run_ended)
        table->listener->run_ended(table);
    return PLAY_MOVED;
}

/* It presses nothing when it is not that seat's turn. */
static PlayResult move_by_autopilot(Table *table, int seat, unsigned mark)
{
    SeatInput inputs[MAX_SEATS] = {0};
    if (!autopilot_choose(table, &table->run.head, seat, &inputs[seat]))
        return PLAY_THINKING;
    return inputs[seat].tap_count > 0 ? record(table, inputs, mark) : PLAY_STILL;
}

PlayResult play_move(Table *table, int seat, int action)
{
    if (table_game(table)->actions[action].kind == ACTION_HINT)
        return move_by_autopilot(table, seat, MARK_HINTED);
    SeatInput inputs[MAX_SEATS] = {0};
    input_tap(&inputs[seat], action);
    return record(table, inputs, 0);
}

static PlayResult take_turn(Table *table, int number)
{
    Seat *seat = &table->seats[number];
    if (seat->elected == NO_ACTION)
        return table_autopilot_plays(table, number) ? move_by_autopilot(table, number, MARK_BOT)
                                                    : PLAY_STILL;
    PlayResult result = play_move(table, number, seat->elected);
    if (result != PLAY_THINKING)
        seat->elected = NO_ACTION;
    return result;
}

static SeatInput take_input(Table *table, int number)
{
    Seat *seat = &table->seats[number];
    SeatInput input = controls_take(&seat->controls);
    if (seat->elected != NO_ACTION &&
        table_game(table)->actions[seat->elected].kind == ACTION_HOLD) {
        input_hold(&input, seat->elected);
    } else if (seat->elected != NO_ACTION) {
        input_tap(&input, seat->elected);
        seat->elected = NO_ACTION;
    }
    return input;
}

/* A real-time game doesn't wait: an autopilot that is still thinking presses nothing. */
static PlayResult tick(Table *table)
{
    SeatInput inputs[MAX_SEATS];
    unsigned marks = 0;
    ahead_pass_keys(table);
    for (int seat = 0; seat < table_seat_count(table); seat++) {
        inputs[seat] = take_input(table, seat);
        if (table_autopilot_plays(table, seat)) {
            autopilot_choose(table, &table->run.head, seat, &inputs[seat]);
            marks = MARK_BOT;
        }
    }
    return record(table, inputs, marks);
}

/* A run that was saved in mid-game has no ending to show, so it stops as if frozen. */
static PlayResult play_back(Table *table)
{
    int rate = speed_step_rate(&table->run.timeline, table->speed);
    table->tick_credit += timeline_pace_hz(&table->run.timeline) * table->speed;
    run_seek(&table->run, table->run.head.tick + table->tick_credit / rate);
    table->tick_credit %= rate;
    phase_note_tick(table);
    if (table->run.head.tick == table->run.timeline.length && table->phase.now != PHASE_OVER)
        phase_pause(table);
    return PLAY_MOVED;
}

PlayResult play_advance(Table *table)
{
    if (table->phase.now != PHASE_RUNNING)
        return PLAY_STILL;
    if (table->settings->kind == ROOM_REPLAY)
        return play_back(table);
    if (!table_is_turn_based(table))
        return tick(table);
    PlayResult result = PLAY_STILL;
    for (int seat = 0; seat < table_seat_count(table) && result == PLAY_STILL; seat++)
        result = take_turn(table, seat);
    return result;
}

/* Tables that were told to start together then keep the order in which they did. */
static void count_tick(Table *table, int hz)
{
    Time late_by = hz ? table->agenda->now - table->ticker.due - SECOND / hz / 2 : 0;
    table->shared->ticks++;
    table->shared->late_ticks += late_by > 0;
    if (table->ticker.priority == PRIORITY_HIGH)
        load_count_tick(&table->shared->feeds.load, table->agenda->now, late_by);
    if (table->phase.under_way || table->ticks_since_origin > 0)
        return;
    table->tick_origin = table->agenda->now;
    load_count_start(&table->shared->feeds.load);
}

static bool is_in_flight(const Table *table)
{
    return table->phase.under_way && !table->phase.lead_in;
}

static void on_tick(Task *task);

static const Table *next_to_tick(const Agenda *agenda)
{
    const Task *task = agenda_peek(agenda, on_tick);
    return task ? CONTAINER_OF(task, Table, ticker) : NULL;
}

/* A second of a countdown that comes late doesn't put off the next. */
static void count_down(Table *table)
{
    Time late = table->agenda->now - table->ticker.due;
    ticker_start_in(table, late < SECOND / 2 ? SECOND - late : SECOND);
    table_changed(table, CHANGED_PLAY);
}

/* `is_plain` if nothing has changed but the tick. */
static void finish_tick(Table *table, bool is_plain)
{
    const Feeds *feeds = &table->shared->feeds;
    int64_t skipped = feeds->skipped_pictures;
    News news = ticker_aim_at_next(table);
    if (is_plain)
        table_ticked(table, news);
    else
        table_changed(table, CHANGED_PLAY);
    ticker_note_cost(table, agenda_time_spent(table->agenda), skipped == feeds->skipped_pictures);
}

static void on_tick(Task *task)
{
    Table *table = CONTAINER_OF(task, Table, ticker);
    warming_fetch_fields(next_to_tick(table->agenda));
    int hz = timeline_hz(&table->run.timeline);
    bool was_in_flight = hz && is_in_flight(table);
    unsigned marks = table->run.marks;
    bool has_no_ticks =
        table->settings->clock != CLOCK_TIMER || (table->phase.now == PHASE_COUNTDOWN && !hz);
    if (phase_count_down(table) || has_no_ticks) {
        count_down(table);
        return;
    }
    count_tick(table, hz);
    if (!ahead_gain_lead(table) && play_advance(table) == PLAY_THINKING) {
        agenda_soon(table->agenda, task);
        return;
    }
    warming_fetch_game(next_to_tick(table->agenda));
    finish_tick(table, was_in_flight && is_in_flight(table) && marks == table->run.marks);
    warming_fetch_outputs(next_to_tick(table->agenda));
}

static void on_stand_in(Task *task)
{
    table_changed(CONTAINER_OF(task, Table, stand_in), CHANGED_PEOPLE);
}

/* A little at a time, so that it holds up no other table. An autopilot's tick can be slow. */
static void on_fast_forward(Task *task)
{
    enum { TICKS_AT_A_TIME = 50 };
    Table *table = CONTAINER_OF(task, Table, fast_forward);
    for (int i = 0; i < TICKS_AT_A_TIME && table_is_left_to_autopilots(table); i++) {
        play_advance(table);
        if (agenda_time_spent(table->agenda) >= MILLISECOND / 4)
            break;
    }
    agenda_soon(table->agenda, task);
    table_changed(table, CHANGED_PLAY);
}

void play_init(Table *table)
{
    table->ticker = (Task){.run = on_tick, .payer = &table->payer};
    table->fast_forward =
        (Task){.run = on_fast_forward, .priority = PRIORITY_CHORE, .payer = &table->payer};
    table->stand_in = (Task){.run = on_stand_in};
}

void play_begin(Table *table, bool has_players)
{
    bool by_bots = !has_players || table->players.first;
    LIST_FOR_EACH (link, &table->players)
        by_bots &= CONTAINER_OF(link, Player, in_table)->bot;
    run_mark(&table->run, by_bots || table->settings->clock != CLOCK_TIMER ? MARK_BOT : 0);
    phase_begin(table, has_players);
}

void play_start_in(Table *table, Time delay, int last_tick)
{
    int seconds = (int)((delay + SECOND - 1) / SECOND);
    table->last_tick = last_tick;
    phase_start(table, seconds);
    ticker_start_in(table, seconds ? delay - (seconds - 1) * SECOND : 0);
}

void play_end_time(Table *table)
{
    phase_end_time(table);
    table_changed(table, CHANGED_PLAY);
}

void play_start(Table *table)
{
    play_start_in(table, table->settings->countdown * SECOND, 0);
    if (table->phase.now == PHASE_COUNTDOWN)
        table_changed(table, CHANGED_PLAY);
    else
        on_tick(&table->ticker);
}
