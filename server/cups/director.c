#include "server/cups/director.h"

#include "server/tables/lifecycle.h"

#define SHORTEST_SHOT (6 * SECOND)
#define TIME_TO_SEE_AN_ENDING (3 * SECOND / 2)

static bool is_live(const Entrant *entrant)
{
    return entrant->table->table.phase.now != PHASE_OVER && entrant_is_present(entrant);
}

/* NULL if there are no tables. */
static CupTable *best_table(const Cup *cup)
{
    const Standings *standings = &cup->standings;
    CupTable *best = NULL;
    for (int i = 0; i < standings->played; i++) {
        const Entrant *entrant = standings->by_result[i];
        if (entrant->table && is_live(entrant))
            return entrant->table;
        best = best ? best : entrant->table;
    }
    return best || !cup->tables.first ? best : cup_table_at(cup->tables.first);
}

static bool holds_shot(const Cup *cup, const CupTable *shown, const CupTable *best)
{
    Time age = cup->screen->agenda->now - cup->shown_at;
    if (!cup_is_playing(cup) || !shown->entrants[0]->listed)
        return false;
    if (!is_live(shown->entrants[0]))
        return cup_now(cup) - shown->moved_at < TIME_TO_SEE_AN_ENDING &&
               age < SHORTEST_SHOT + TIME_TO_SEE_AN_ENDING;
    return age < SHORTEST_SHOT || shown->entrants[0]->round_place == best->entrants[0]->round_place;
}

void director_choose(Cup *cup)
{
    Table *screen = cup->screen;
    CupTable *shown = screen->shows ? CONTAINER_OF(screen->shows, CupTable, table) : NULL;
    CupTable *best = best_table(cup);
    bool is_old = shown && shown->entrants[0]->table != shown;
    if (best == shown || (shown && best && !is_old && holds_shot(cup, shown, best)))
        return;
    cup->shown_at = screen->agenda->now;
    table_show(screen, best ? &best->table : NULL);
    stage_publish(&screen->stage);
}
