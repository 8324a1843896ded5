#include "server/tables/ahead.h"

#include "server/tables/autopilot.h"
#include "server/tables/phase.h"

#include <stdlib.h>
#include <string.h>

/* A lead covers the round trip, and an eighth more for jitter. */
enum { NEARBY_MS = 15, LONGEST_LEAD_MS = 300, MAX_LEAD_TICKS = 32 };

typedef SeatInput TickInputs[MAX_SEATS];

/* A seat's controls, as they will be at some tick of a forecast. */
typedef struct {
    Controls controls;
    PressedActions pressed_actions;
    int keys_passed;
} FutureSeat;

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

static SeatInput future_input(Table *table, const Playhead *head, int seat, FutureSeat *future)
{
    const Ahead *ahead = table->seats[seat].ahead;
    while (ahead && future->keys_passed < ahead->key_count &&
           ahead->keys[future->keys_passed].tick <= head->tick + 1)
        pass_key(&ahead->keys[future->keys_passed++], &future->controls, &future->pressed_actions);
    SeatInput input = controls_take(&future->controls);
    if (table_autopilot_plays(table, seat))
        autopilot_choose(table, head, seat, &input);
    return input;
}

/* Plays `head` on, and notes the inputs. Returns how many of those ticks leave the game going. */
static int play_on(Table *table, Playhead *head, int ticks, TickInputs inputs[])
{
    FutureSeat futures[MAX_SEATS] = {0};
    for (int seat = 0; seat < table_seat_count(table); seat++) {
        const Ahead *ahead = table->seats[seat].ahead;
        futures[seat] = (FutureSeat){table->seats[seat].controls,
                                     .pressed_actions = ahead ? ahead->player->pressed_actions : 0};
    }
    for (int i = 0; i < ticks; i++) {
        for (int seat = 0; seat < table_seat_count(table); seat++)
            inputs[i][seat] = future_input(table, head, seat, &futures[seat]);
        timeline_try(&table->run.timeline, head, inputs[i]);
        if (timeline_outcome(&table->run.timeline, head).status != GAME_PLAYING)
            return i;
    }
    return ticks;
}

static void publish(Ahead *ahead)
{
    Table *table = ahead->player->table;
    Aside *forecast = ahead->player->viewer->forecast;
    TickInputs inputs[MAX_LEAD_TICKS];
    playhead_copy(&forecast->head, &table->run.head, &table->run.timeline);
    int lead = table->last_tick ? min_int(ahead->lead, table->last_tick - table->run.head.tick)
                                : ahead->lead;
    int ticks = play_on(table, &forecast->head, lead, inputs);
    if (ticks < lead) {
        playhead_copy(&forecast->head, &table->run.head, &table->run.timeline);
        for (int i = 0; i < ticks; i++)
            timeline_try(&table->run.timeline, &forecast->head, inputs[i]);
    }
    feed_publish(&forecast->feed);
}

static void begin(Seat *seat, Player *player)
{
    seat->ahead = player->ahead = must_alloc(sizeof(Ahead));
    seat->ahead->player = player;
    viewer_begin_forecast(player->viewer);
}

void ahead_end(Seat *seat)
{
    Ahead *ahead = seat->ahead;
    seat->ahead = ahead->player->ahead = NULL;
    viewer_end_forecast(ahead->player->viewer);
    free(ahead);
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

void ahead_update(Table *table, bool play_changed)
{
    for (Seat *seat = table->seats; seat < table->seats + table_seat_count(table); seat++) {
        Player *player = who_is_ahead(table, seat);
        if (seat->ahead && seat->ahead->player != player)
            ahead_end(seat);
        if (player && !seat->ahead)
            begin(seat, player);
        if (seat->ahead && !phase_is_moving(table))
            seat->ahead->lead = 0;
    }
    for (int seat = 0; play_changed && seat < table_seat_count(table); seat++)
        if (table->seats[seat].ahead)
            publish(table->seats[seat].ahead);
}

void ahead_keep_key(Player *player, int action, KeyEvent event, int seen)
{
    Ahead *ahead = player->ahead;
    if (ahead->key_count == MAX_EARLY_KEYS)
        pass_oldest_key(ahead);
    int tick = min_int(seen, player->table->run.head.tick + ahead->lead) + 1;
    ahead->keys[ahead->key_count++] = (EarlyKey){tick, action, event};
    if (ahead->lead > 0)
        publish(ahead);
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
