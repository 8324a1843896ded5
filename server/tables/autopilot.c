/* A game has one autopilot, which plays as well as it can. A weaker one is the same, but it looks
 * away now and then, and so makes the mistakes that a person would. */
#include "server/tables/autopilot.h"

#include "common/rng.h"

enum { SPELLS_PER_SECOND = 2 };

/* It follows from the seed and the tick, so that it is the same when ahead.c asks early. */
static bool looks_away(const Table *table, int tick, int seat)
{
    static const int percents[] = {[SKILL_HARD] = 0, [SKILL_NORMAL] = 4, [SKILL_EASY] = 10};
    const Timeline *timeline = &table->run.timeline;
    if (table->settings->autopilot == SKILL_HARD || table_is_turn_based(table))
        return false;
    uint64_t spell = tick / max_int(1, timeline_hz(timeline) / SPELLS_PER_SECOND);
    Rng rng = {rng_seed_from_text(timeline->setup.seed) + spell * MAX_SEATS + seat};
    return rng_below(&rng, 100) < percents[table->settings->autopilot];
}

bool autopilot_choose(Table *table, const Playhead *head, int seat, SeatInput *input)
{
    const Game *game = table_game(table);
    void **notes = &table->seats[seat].pilot_notes;
    if (game->pilot_size && !*notes)
        *notes = must_alloc(game->pilot_size);
    *input = (SeatInput){0};
    return looks_away(table, head->tick, seat) || game->autopilot(head->state, seat, *notes, input);
}
