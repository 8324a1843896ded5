#include "server/tables/ahead.h"

#include "server/tables/autopilot.h"
#include "server/tables/phase.h"

#include <stdlib.h>
#include <string.h>

/* A lead covers the round trip, and an eighth more for jitter. */
enum { NEARBY_MS = 15, LONGEST_LEAD_MS = 300 };

/* A seat's controls, as they will be at some tick of a forecast. */
typedef struct {
    Controls controls;
    PressedActions pressed_actions;
    int keys_passed;
} FutureSeat;

/* The inputs of the latest forecast. An autopilot's choices in it stand for as long as the people
 * press what they did then, so it thinks once about each tick, however many forecasts have it. */
typedef struct Foreseen {
    int from, count; /* it is of so many ticks after that one */
    unsigned autopilots;
    Playhead head; /* for the autopilots to look at */
    TickInputs inputs[MAX_LEAD_TICKS];
} Foreseen;

static int lead_wanted(const Player *player)
{
    const Table *table = player->table;
    if (player->round_trip_ms < NEARBY_MS)
        return 0;
    int ms = min_int(player->round_trip_ms * 9 / 8, LONGEST_LEAD_MS);
    return min_int((ms * timeline_hz(&table->run.timeline) + 999) / 1000, MAX_LEAD_TICKS);
}

static void pass_key(const EarlyKey *key, Controls *controls, PressedActions *pressed_actions)
{
    controls_key(controls, pressed_actions, key->action, key->event);
}

static void pass_oldest_key(Ahead *ahead)
{
    Player *player = ahead->player;
    pass_key(&ahead->keys[0], &player->table->seats[player->seat].controls,
             &player->pressed_actions);
    memmove(ahead->keys, ahead->keys + 1, --ahead->key_count * sizeof(EarlyKey));
}

static SeatInput future_input(const Ahead *ahead, int tick, FutureSeat *future)
{
    while (ahead && future->keys_passed < ahead->key_count &&
           ahead->keys[future->keys_passed].tick <= tick)
        pass_key(&ahead->keys[future->keys_passed++], &future->controls, &future->pressed_actions);
    return controls_take(&future->controls);
}

static bool is_same_input(SeatInput a, SeatInput b)
{
    return input_pack(&a) == input_pack(&b);
}

static bool has_come_true(const Foreseen *foreseen, const Timeline *timeline, int ticks)
{
    for (int i = 0; i < ticks; i++)
        for (int seat = 0; seat < timeline->setup.seats; seat++)
            if (!is_same_input(foreseen->inputs[i][seat],
                               timeline_input(timeline, foreseen->from + i + 1, seat)))
                return false;
    return true;
}

/* Keeps what is still to come, unless the game has gone another way. */
static void catch_up(Table *table)
{
    if (!table->foreseen) {
        table->foreseen = must_alloc(sizeof(Foreseen));
        playhead_init(&table->foreseen->head, &table->run.timeline);
    }
    Foreseen *foreseen = table->foreseen;
    unsigned autopilots = 0;
    for (int seat = 0; seat < table_seat_count(table); seat++)
        autopilots |= (unsigned)table_autopilot_plays(table, seat) << seat;
    int passed = table->run.head.tick - foreseen->from;
    bool stands = passed >= 0 && passed < foreseen->count && autopilots == foreseen->autopilots &&
                  has_come_true(foreseen, &table->run.timeline, passed);
    foreseen->count = stands ? foreseen->count - passed : 0;
    if (stands)
        memmove(foreseen->inputs, foreseen->inputs + passed, foreseen->count * sizeof(TickInputs));
    foreseen->from = table->run.head.tick;
    foreseen->autopilots = autopilots;
}

/* The inputs for the tick after that one. Only an autopilot needs `head`, which is then there. */
static const SeatInput *foresee(Table *table, int tick, const Playhead *head, FutureSeat futures[])
{
    Foreseen *foreseen = table->foreseen;
    int at = tick - foreseen->from;
    SeatInput *inputs = foreseen->inputs[at];
    bool is_new = at == foreseen->count;
    for (int seat = 0; seat < table_seat_count(table); seat++) {
        SeatInput input = future_input(table->seats[seat].ahead, tick + 1, &futures[seat]);
        if (!(foreseen->autopilots >> seat & 1)) {
            if (!is_same_input(inputs[seat], input))
                foreseen->count = at + 1;
            inputs[seat] = input;
        } else if (is_new) {
            autopilot_choose(table, head, seat, &inputs[seat]);
        }
    }
    foreseen->count = max_int(foreseen->count, at + 1);
    return inputs;
}

/* Works out the inputs of up to that many ticks, and returns how many. People's follow from their
 * keys alone, so the game is played on here only if an autopilot has to see it. */
static int foresee_inputs(Table *table, int ticks)
{
    const Timeline *timeline = &table->run.timeline;
    Playhead *head = &table->foreseen->head;
    FutureSeat futures[MAX_SEATS];
    for (int seat = 0; seat < table_seat_count(table); seat++) {
        const Ahead *ahead = table->seats[seat].ahead;
        futures[seat] = (FutureSeat){table->seats[seat].controls,
                                     .pressed_actions = ahead ? ahead->player->pressed_actions : 0};
    }
    if (table->foreseen->autopilots)
        playhead_copy(head, &table->run.head, timeline);
    for (int i = 0; i < ticks; i++) {
        const SeatInput *inputs = foresee(table, table->run.head.tick + i, head, futures);
        if (!table->foreseen->autopilots)
            continue;
        timeline_try(timeline, head, inputs);
        if (timeline_outcome(timeline, head).status != GAME_PLAYING)
            return i;
    }
    return ticks;
}

static void publish(Table *table, const Ahead *ahead, News news)
{
    int lead = table->last_tick ? min_int(ahead->lead, table->last_tick - table->run.head.tick)
                                : ahead->lead;
    catch_up(table);
    int ticks = foresee_inputs(table, max_int(0, lead));
    viewer_foresee(ahead->player->viewer, (const TickInputs *)table->foreseen->inputs, ticks, news);
}

static void begin(Table *table, Seat *seat, Player *player)
{
    seat->ahead = player->ahead = must_alloc(sizeof(Ahead));
    seat->ahead->player = player;
    publish(table, seat->ahead, NEWS_ANYTHING);
}

void ahead_end(Seat *seat)
{
    Ahead *ahead = seat->ahead;
    seat->ahead = ahead->player->ahead = NULL;
    viewer_end_forecast(ahead->player->viewer);
    free(ahead);
}

void ahead_forget_game(Table *table)
{
    for (Seat *seat = table->seats; seat < table->seats + MAX_SEATS; seat++)
        if (seat->ahead)
            ahead_end(seat);
    if (table->foreseen)
        playhead_free(&table->foreseen->head);
    free(table->foreseen);
    table->foreseen = NULL;
}

/* A lead lasts until the game stops, since a shorter one would make the picture stall. */
static Player *who_is_ahead(const Table *table, const Seat *seat)
{
    if (!seat->players.first || table->settings->clock != CLOCK_TIMER ||
        table->settings->control == CONTROL_VOTE)
        return NULL;
    Player *first = CONTAINER_OF(seat->players.first, Player, in_seat);
    return lead_wanted(first) > 0 || (first->ahead && phase_is_moving(table)) ? first : NULL;
}

void ahead_update(Table *table)
{
    for (Seat *seat = table->seats; seat < table->seats + table_seat_count(table); seat++) {
        Player *player = who_is_ahead(table, seat);
        if (seat->ahead && (!player || seat->ahead->player != player))
            ahead_end(seat);
        if (player && !seat->ahead)
            begin(table, seat, player);
        if (seat->ahead && !phase_is_moving(table))
            seat->ahead->lead = 0;
    }
    if (table->foreseen && !phase_is_moving(table))
        table->foreseen->count = 0;
}

void ahead_publish(Table *table, News news)
{
    for (int seat = 0; seat < table_seat_count(table); seat++)
        if (table->seats[seat].ahead)
            publish(table, table->seats[seat].ahead, news);
}

void ahead_keep_key(Player *player, int action, KeyEvent event, int seen)
{
    Ahead *ahead = player->ahead;
    if (ahead->key_count == MAX_EARLY_KEYS)
        pass_oldest_key(ahead);
    int tick = min_int(seen, player->table->run.head.tick + ahead->lead) + 1;
    ahead->keys[ahead->key_count++] = (EarlyKey){tick, action, event};
    if (ahead->lead > 0)
        publish(player->table, ahead, player->table->phase.under_way ? NEWS_TICK : NEWS_ANYTHING);
}

void ahead_pass_keys(Table *table)
{
    for (int seat = 0; seat < table_seat_count(table); seat++) {
        Ahead *ahead = table->seats[seat].ahead;
        while (ahead && ahead->key_count > 0 && ahead->keys[0].tick <= table->run.head.tick + 1)
            pass_oldest_key(ahead);
    }
}

static int shortfall(const Ahead *ahead)
{
    return ahead ? lead_wanted(ahead->player) - ahead->lead : 0;
}

/* A cup's table waits only for one lead, at its start, or coming and going would slow it down. */
static bool may_stand_still(const Table *table)
{
    int longest_lead = LONGEST_LEAD_MS * timeline_hz(&table->run.timeline) / 1000 + 1;
    if (table->settings->kind == ROOM_CUP)
        return !table->phase.under_way && table->ticks_since_origin < longest_lead;
    return !table->phase.under_way || table->players.count == 1;
}

/* Those who are furthest away set out first, so that at a start everyone's picture runs evenly. */
bool ahead_gain_lead(Table *table)
{
    int most = 0;
    for (int seat = 0; seat < table_seat_count(table); seat++)
        most = max_int(most, shortfall(table->seats[seat].ahead));
    for (int seat = 0; most > 0 && seat < table_seat_count(table); seat++)
        if (shortfall(table->seats[seat].ahead) == most)
            table->seats[seat].ahead->lead++;
    return most > 0 && may_stand_still(table);
}
