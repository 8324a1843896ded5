/* A game has one autopilot, which plays as well as it can. A weaker one is the same, but it looks
 * away now and then, and so makes the mistakes that a person would. */
#include "server/tables/autopilot.h"

#include "common/rng.h"

enum { SPELLS_PER_SECOND = 2, USUAL_EASY_PERCENT = 10 };
/* Each spell has a draw for each seat, and for at least this many. Changing it would change what
 * the autopilots do with a known seed. */
enum { LEAST_DRAWS = 4 };

static int percent_away(const Game *game, Skill skill)
{
    static const int fifths[] = {[SKILL_HARD] = 0, [SKILL_NORMAL] = 2, [SKILL_EASY] = 5};
    return (game->easy_looks_away ? game->easy_looks_away : USUAL_EASY_PERCENT) * fifths[skill] / 5;
}

/* It follows from the seed and the tick, so that it is the same when ahead.c asks early. */
static bool looks_away(const Table *table, int tick, int seat)
{
    const Timeline *timeline = &table->run.timeline;
    if (table->settings->autopilot == SKILL_HARD || table_is_turn_based(table))
        return false;
    uint64_t spell = tick / max_int(1, timeline_hz(timeline) / SPELLS_PER_SECOND);
    int draws = max_int(LEAST_DRAWS, timeline->setup.seats);
    Rng rng = {rng_seed_from_text(timeline->setup.seed) + spell * draws + seat};
    return rng_below(&rng, 100) < percent_away(table_game(table), table->settings->autopilot);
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
