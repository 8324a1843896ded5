#include "tests/sim/ranks.h"

#include "common/rng.h"
#include "server/history/packing.h"
#include "server/tables/ranking.h"
#include "tests/sim/disk.h"
#include "tests/support/require.h"

enum { MAX_SIGHTS = 16 };

typedef struct {
    int tick;
    uint64_t sum; /* of the inputs up to it */
} Sight;

/* None of them is the beginning of another. */
typedef struct {
    Sight each[MAX_SIGHTS];
    int count;
} Sights;

typedef struct {
    char text[DIGEST_SIZE + ROOM_NAME_SIZE + SEED_SIZE];
} SeedKey;

static SeedKey key_of(const Digest *user, const Run *run)
{
    SeedKey key;
    snprintf(key.text, sizeof key.text, "%s %s %s", user->text, run->timeline.setup.game->id,
             run->timeline.setup.seed);
    return key;
}

static Sight sight_of(const Run *run, int tick)
{
    Buffer inputs = {0};
    packing_add(&inputs, &run->timeline.log, 0, tick);
    Rng sum = {0};
    for (size_t i = 0; i < inputs.size; i++)
        sum.state = rng_next(&sum) ^ (uint8_t)inputs.bytes[i];
    buffer_free(&inputs);
    return (Sight){tick, sum.state};
}

static bool is_part_of(const Run *run, Sight sight)
{
    return sight.tick <= run->timeline.length && sight_of(run, sight.tick).sum == sight.sum;
}

static void note_sight(Ranks *ranks, const Member *member, const Run *run)
{
    SeedKey key = key_of(&member->person->user, run);
    Sights *sights = map_ensure(&ranks->sights, key.text, sizeof *sights);
    int tick = viewer_tick(&member->viewer);
    int at = 0;
    while (at < sights->count && !is_part_of(run, sights->each[at]))
        at++;
    if (at == MAX_SIGHTS || (at < sights->count && sights->each[at].tick >= tick))
        return;
    sights->each[at] = sight_of(run, tick);
    sights->count = max_int(sights->count, at + 1);
}

static void judge(Ranks *ranks, const Room *room)
{
    const Run *run = &room->table.run;
    int board = ranking_of(run, &room->settings).board;
    if (!run->ended_here || !run->id[0] || map_find(&ranks->judged, run->id))
        return;
    map_ensure(&ranks->judged, run->id, 1);
    if ((board != BOARD_SOLO && board != BOARD_DAILY) || run->contributor_count == 0)
        return;
    ranks->endings++;
    SeedKey key = key_of(&run->contributors[0].person->user, run);
    const Sights *sights = map_find(&ranks->sights, key.text);
    for (int i = 0; sights && i < sights->count; i++, ranks->sights_checked++)
        REQUIRE(is_part_of(run, sights->each[i]));
}

static void watch_room(Ranks *ranks, Room *room)
{
    const Run *run = &room->table.run;
    /* Those whom it is about to put out are not counted. */
    bool shows = !agenda_holds(room->context->agenda, &hub_room_of(room)->sparing);
    LIST_FOR_EACH (link, &room->members) {
        const Member *member = room_member_at(link);
        SeedKey key = key_of(&member->person->user, run);
        if (room->settings.kind != ROOM_REPLAY)
            map_ensure(&ranks->presence, key.text, 1);
        if (shows && member->viewer.outlet && viewer_tick(&member->viewer) > 0)
            note_sight(ranks, member, run);
    }
}

void ranks_watch(Ranks *ranks, const Hub *hub)
{
    LIST_FOR_EACH (link, &hub->rooms)
        judge(ranks, hub_room_at(link));
    LIST_FOR_EACH (link, &hub->rooms)
        watch_room(ranks, hub_room_at(link));
}

void ranks_forget_sights(Ranks *ranks)
{
    map_clear(&ranks->sights);
}

#define SEED "game || ' ' || json_extract(setup, '$.seed')"

static void require_presence(const void *ranks, const char *key)
{
    REQUIRE(map_find(&((const Ranks *)ranks)->presence, key));
}

void ranks_require_on_disk(const Ranks *ranks, Hub *hub)
{
    static const char *const faults[] = {
        "SELECT count(*) FROM runs WHERE board = 'solo' GROUP BY " SEED " HAVING count(*) > 1",
        "SELECT count(*) FROM runs WHERE board = 'daily' GROUP BY player, " SEED
        " HAVING count(*) > 1",
        "SELECT count(*) FROM runs WHERE status != 'playing' AND why IS NULL"
        " AND coalesce(board, '') NOT IN ('solo', 'daily', 'team')",
    };
    for (int i = 0; i < COUNT_OF(faults); i++)
        REQUIRE(disk_ask(hub, faults[i], NULL) == 0);
    LIST_FOR_EACH (link, &hub->rooms) {
        const Table *table = &hub_room_at(link)->table;
        REQUIRE(!table_sole_player(table) ||
                !disk_ask(
                    hub,
                    "SELECT 1 FROM runs WHERE board = 'solo' AND json_extract(setup, '$.seed') = ?",
                    table->run.timeline.setup.seed));
    }
    disk_visit(hub,
               "SELECT person || ' ' || runs." SEED " FROM run_people JOIN runs ON number = run"
               " WHERE parent_tick IS NULL",
               require_presence, ranks);
    disk_visit(hub,
               "SELECT payer || ' ' || " SEED
               " FROM runs WHERE board IS NOT NULL AND parent_tick IS NULL",
               require_presence, ranks);
}

void ranks_free(Ranks *ranks)
{
    map_clear(&ranks->sights);
    map_clear(&ranks->presence);
    map_clear(&ranks->judged);
}
