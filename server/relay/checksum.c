#include "server/relay/checksum.h"

#include <zlib.h>

uint32_t checksum_of_tick(const Timeline *timeline, const Playhead *head, Canvas *scratch)
{
    GameOutcome outcome = timeline_outcome(timeline, head);
    timeline->setup.game->draw(head->state, scratch);
    unsigned long sum =
        crc32_z(outcome.status, (const uint8_t *)outcome.scores, sizeof outcome.scores);
    return (uint32_t)crc32_z(sum, (const uint8_t *)scratch->cells,
                             sizeof(Cell) * scratch->width * scratch->height);
}
