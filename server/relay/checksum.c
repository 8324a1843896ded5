#include "server/relay/checksum.h"

#include "common/rng.h"

/* Fletcher's sums, a word at a time. Nobody is trying to fool them, and a CRC takes five times as
 * long. */
typedef struct {
    uint64_t plain, running;
} Sums;

static void add(Sums *sums, uint64_t word)
{
    sums->running += sums->plain += word;
}

static void add_outcome(Sums *sums, const GameOutcome *outcome, int seats)
{
    add(sums, outcome->status);
    add(sums, outcome->winner);
    add(sums, outcome->lives);
    add(sums, outcome->level);
    for (int seat = 0; seat < seats; seat++)
        add(sums, (uint64_t)outcome->scores[seat] << 1 | outcome->out[seat]);
}

static void add_picture(Sums *sums, const Canvas *canvas)
{
    for (const Cell *cell = canvas->cells; cell < canvas->cells + canvas->width * canvas->height;
         cell++)
        add(sums, cell->glyph + ((uint64_t)(uint16_t)cell->style.fg << 32) +
                      ((uint64_t)(uint16_t)cell->style.bg << 48));
}

uint32_t checksum_of_tick(const Timeline *timeline, const Playhead *head, Canvas *scratch)
{
    const LatestCues *cues = &head->story.recent;
    GameOutcome outcome = timeline_outcome(timeline, head);
    Sums sums = {0};
    add_outcome(&sums, &outcome, timeline->setup.seats);
    if (cues->count > 0) {
        add(&sums, cues->list[cues->count - 1].tick);
        add(&sums, cues->list[cues->count - 1].kind);
    }
    if (scratch) {
        timeline->setup.game->draw(head->state, scratch);
        add_picture(&sums, scratch);
    }
    Rng mixer = {sums.plain};
    mixer = (Rng){rng_next(&mixer) ^ sums.running};
    return (uint32_t)rng_next(&mixer);
}
