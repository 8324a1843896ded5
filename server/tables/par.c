#include "server/tables/par.h"

#include "server/tables/ticker.h"

#include <stdlib.h>

enum { MOST_TRIES = 100000, NO_PAR = -1 };

typedef struct ParSearch {
    Timeline timeline;
    Playhead head;
    void *notes;
    int tries;
} ParSearch;

void par_close(Table *table)
{
    ParSearch *search = table->par_search;
    if (!search)
        return;
    playhead_free(&search->head);
    timeline_free(&search->timeline);
    free(search->notes);
    free(search);
    table->par_search = NULL;
}

/* The table may have begun another game since the last slice. */
static ParSearch *find_search(Table *table)
{
    const Setup *setup = &table->run.timeline.setup;
    if (table->par_search && setup_equal(&table->par_search->timeline.setup, setup))
        return table->par_search;
    par_close(table);
    ParSearch *search = table->par_search = must_alloc(sizeof *search);
    timeline_init(&search->timeline, setup);
    playhead_init(&search->head, &search->timeline);
    search->notes = must_alloc(setup->game->pilot_size + 1);
    return search;
}

static void on_work(Task *task)
{
    Table *table = CONTAINER_OF(task, Table, par_work);
    ParSearch *search = find_search(table);
    GameOutcome outcome = timeline_outcome(&search->timeline, &search->head);
    if (outcome.status == GAME_PLAYING && search->tries++ < MOST_TRIES) {
        SeatInput inputs[MAX_SEATS] = {0};
        if (table_game(table)->autopilot(search->head.state, 0, search->notes, inputs))
            timeline_try(&search->timeline, &search->head, inputs);
        agenda_at(table->agenda, task, table->agenda->now);
        return;
    }
    bool found = outcome.status == GAME_WON && outcome.scores[0] > 0;
    table->run.par = found ? outcome.scores[0] : NO_PAR;
    par_close(table);
    table_changed(table, CHANGED_PLAY);
}

void par_init(Table *table)
{
    table->par_work = (Task){.run = on_work, .priority = PRIORITY_LOW, .payer = &table->payer};
}

void par_ask(Table *table)
{
    table->wants_par = table->settings->kind != ROOM_DEMO;
    table_changed(table, CHANGED_AUDIENCE);
}
