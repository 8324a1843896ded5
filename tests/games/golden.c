/* Plays replay files, and prints each one's name with a digest of the state that it ends in.
 * The tests build this with each compiler and optimisation level. */
#include "common/rng.h"
#include "server/history/replay.h"

#include <inttypes.h>
#include <stdlib.h>

static uint64_t digest_end(const Timeline *timeline)
{
    Playhead head;
    playhead_init(&head, timeline);
    while (head.tick < timeline->length)
        timeline_advance(timeline, &head);
    cJSON *fields = cJSON_CreateObject();
    timeline->setup.game->describe(head.state, fields);
    Buffer text = {0};
    json_finish_line(&text, fields);
    uint64_t digest = rng_seed_from_text(text.bytes);
    buffer_free(&text);
    playhead_free(&head);
    return digest;
}

int main(int count, char *paths[])
{
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(paths[i], "rb");
        Replay replay;
        Problem problem = {"can't be opened"};
        bool good = file && replay_read(file, &replay, NULL, NULL, &problem);
        if (file)
            fclose(file);
        if (!good) {
            fprintf(stderr, "%s: %s\n", paths[i], problem.text);
            return EXIT_FAILURE;
        }
        printf("%s %016" PRIx64 "\n", paths[i], digest_end(&replay.timeline));
        timeline_free(&replay.timeline);
    }
    return EXIT_SUCCESS;
}
