#include "server/hub/cup_results.h"

#include "server/cups/cup_table.h"
#include "server/cups/stages.h"
#include "server/hub/results.h"

/* A larger cup would push everyone else's runs out of the store. */
enum { MOST_RUNS_PER_ROUND = 256 };

typedef struct {
    Job job;
    Hub *hub;
    char room[ROOM_NAME_SIZE];
} Confirmation;

static void on_stored(Job *job)
{
    const Confirmation *confirmation = (Confirmation *)job;
    Room *room = hub_find_room(confirmation->hub, confirmation->room);
    if (room && room->cup)
        stages_note_stored(room->cup);
}

/* Finalists share one. */
static void store_run(Room *room, Entrant *entrant, CupRunPlace place)
{
    Table *table = &entrant->table->table;
    if (!table->run.id[0] && cup_table_has_best_run(entrant->table))
        results_store_cup_run(room, table, entrant->person, place);
    memcpy(entrant->run, table->run.id, RUN_ID_SIZE);
}

void cup_results_store(Room *room)
{
    Hub *hub = hub_of(room->context);
    const Standings *standings = &room->cup->standings;
    int ended_before = room->rounds_ended;
    bool is_tied = room->cup->stage == CUP_ROUND && standings_is_tied(standings);
    for (int i = 0; i < standings->count; i++) {
        Entrant *entrant = standings->by_result[i];
        if (room->cup->stage == CUP_ROUND)
            entrant->run[0] = '\0';
        if (entrant->table && i < MOST_RUNS_PER_ROUND && hub->journal.open)
            store_run(room, entrant,
                      room->rounds_ended > ended_before ? CUP_RUN_OTHER
                      : i == 0 && !is_tied              ? CUP_RUN_WINNER
                                                        : CUP_RUN_BEST);
    }
    Confirmation *confirmation = must_alloc(sizeof *confirmation);
    *confirmation = (Confirmation){{.done = on_stored}, .hub = hub};
    memcpy(confirmation->room, room->name, ROOM_NAME_SIZE);
    journal_note_change(room, CHANGED_DETAILS);
    journal_write_with_rooms(hub, &confirmation->job);
}
