/* Inputs as the database keeps them, after a byte for the game and a byte for the seats. As much as
 * is accepted must be a run that can be kept again, and downloaded as a file that verifies. */
#include "server/games/list.h"
#include "server/history/packing.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/random_run.h"
#include "tests/support/round_trip.h"

enum { GAME_BYTE, SEATS_BYTE, HEADER_BYTES };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < HEADER_BYTES)
        return 0;
    const Game *game = games_at(data[GAME_BYTE] % games_count());
    Setup setup = random_run_setup(game, NULL, 1 + data[SEATS_BYTE] % game->max_seats, "fuzz");
    Replay replay = {0};
    Playhead head;
    timeline_init(&replay.timeline, &setup);
    playhead_init(&head, &replay.timeline);
    packing_read(&replay.timeline.log, game, data + HEADER_BYTES, size - HEADER_BYTES);
    timeline_catch_up(&replay.timeline, &head, MAX_RUN_TICKS);
    round_trip_through_packing(&replay.timeline);
    round_trip_through_file(&replay);
    playhead_free(&head);
    timeline_free(&replay.timeline);
    return 0;
}
