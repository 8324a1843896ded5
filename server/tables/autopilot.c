/* A game has one autopilot, which plays as well as it can. A weaker one is the same, but it looks
 * away now and then, and so makes the mistakes that a person would. */
#include "server/tables/autopilot.h"

#include "common/rng.h"

enum { SPELLS_PER_SECOND = 2 };

/* It follows from the seed and the tick, so that it is the same when ahead.c asks early. */
static bool looks_away(const Room *room, int tick, int seat)
{
    static const int percents[] = {[SKILL_HARD] = 0, [SKILL_NORMAL] = 4, [SKILL_EASY] = 10};
    const Timeline *timeline = &room->run.timeline;
    if (room->autopilot_skill == SKILL_HARD || room_is_turn_based(room))
        return false;
    uint64_t spell = tick / max_int(1, timeline_hz(timeline) / SPELLS_PER_SECOND);
    Rng rng = {rng_seed_from_text(timeline->setup.seed) + spell * MAX_SEATS + seat};
    return rng_below(&rng, 100) < percents[room->autopilot_skill];
}

bool autopilot_choose(Room *room, const Playhead *head, int seat, SeatInput *input)
{
    const Game *game = room_game(room);
    void **notes = &room->seats[seat].pilot_notes;
    if (game->pilot_size && !*notes)
        *notes = must_alloc(game->pilot_size);
    *input = (SeatInput){0};
    return looks_away(room, head->tick, seat) || game->autopilot(head->state, seat, *notes, input);
}
