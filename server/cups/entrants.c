#include "server/cups/entrants.h"

#include "server/cups/cup_table.h"
#include "server/cups/stages.h"
#include "server/tables/seats.h"

#define LEAST_TIME_TO_PLAY SECOND

/* They join the countdown, or have one of their own. A bot gets its ticks only once. */
void entrants_seat_latecomer(Cup *cup, Entrant *entrant)
{
    const Settings *settings = cup_settings(cup);
    if (entrant->table || !entrant_is_present(entrant) || cup->stage != CUP_ROUND || cup->counting)
        return;
    Time now = cup_now(cup);
    Time delay = now < 0 ? -now : settings->clock == CLOCK_TIMER ? settings->countdown * SECOND : 0;
    if (settings->clock == CLOCK_TURNS
            ? entrant->result.played
            : now + delay + LEAST_TIME_TO_PLAY > cup->plan.seconds * SECOND)
        return;
    cup_table_refresh(cup_table_open(cup, &entrant, delay), false);
    cup_table_seat(entrant);
    cup->has_latecomer = true;
}

Entrant *entrants_enter(Cup *cup, Player *player)
{
    Entrant *entrant = standings_add(&cup->standings, player->person);
    entrant->player = player;
    entrant->on_excursion = false;
    list_append(&cup->standings.entered, &entrant->in_entered);
    if (entrant->table)
        cup_table_seat(entrant);
    entrants_seat_latecomer(cup, entrant);
    if (!entrant->table)
        viewer_move(player->viewer, &cup->screen->stage);
    stages_note_people(cup);
    return entrant;
}

void entrants_withdraw(Cup *cup, Entrant *entrant)
{
    Player *player = entrant->player;
    seats_stand_up(player);
    viewer_move(player->viewer, &cup->screen->stage);
    player->table = NULL;
    entrant->player = NULL;
    list_remove(&cup->standings.entered, &entrant->in_entered);
    standings_forget_if_idle(&cup->standings, entrant);
    stages_note_people(cup);
}

void entrants_end_excursion(Cup *cup, const Person *person)
{
    Entrant *entrant = standings_find(&cup->standings, person->id);
    if (!entrant)
        return;
    entrant->on_excursion = false;
    stages_note_people(cup);
}

void entrants_strike_off(Cup *cup, const Digest *user)
{
    Standings *standings = &cup->standings;
    for (int i = standings->count - 1; i >= 0; i--)
        if (digest_equal(&standings->by_points[i]->person->user, user))
            standings_unlist(standings, standings->by_points[i]);
    standings_sort(standings);
    stages_note_people(cup);
}
