#include "server/tables/par.h"

#include "server/rooms/changes.h"

#include <stdlib.h>

enum { MOST_TRIES = 100000, NO_PAR = -1 };

typedef struct ParSearch {
    Timeline timeline;
    Playhead head;
    void *notes;
    int tries;
} ParSearch;

void par_close(Room *room)
{
    ParSearch *search = room->par_search;
    if (!search)
        return;
    playhead_free(&search->head);
    timeline_free(&search->timeline);
    free(search->notes);
    free(search);
    room->par_search = NULL;
}

/* The room may have begun another game since the last slice. */
static ParSearch *find_search(Room *room)
{
    const Setup *setup = &room->run.timeline.setup;
    if (room->par_search && setup_equal(&room->par_search->timeline.setup, setup))
        return room->par_search;
    par_close(room);
    ParSearch *search = room->par_search = must_alloc(sizeof *search);
    timeline_init(&search->timeline, setup);
    playhead_init(&search->head, &search->timeline);
    search->notes = must_alloc(setup->game->pilot_size + 1);
    return search;
}

static void on_work(Task *task)
{
    Room *room = CONTAINER_OF(task, Room, par_work);
    ParSearch *search = find_search(room);
    GameOutcome outcome = timeline_outcome(&search->timeline, &search->head);
    if (outcome.status == GAME_PLAYING && search->tries++ < MOST_TRIES) {
        SeatInput inputs[MAX_SEATS] = {0};
        if (room_game(room)->autopilot(search->head.state, 0, search->notes, inputs))
            timeline_try(&search->timeline, &search->head, inputs);
        agenda_at(room->context->agenda, task, room->context->agenda->now);
        return;
    }
    bool found = outcome.status == GAME_WON && outcome.scores[0] > 0;
    run_set_par(&room->run, found ? outcome.scores[0] : NO_PAR);
    par_close(room);
    room_changed(room, CHANGED_PLAY);
}

void par_init(Room *room)
{
    room->par_work = (Task){.run = on_work, .priority = PRIORITY_LOW};
}
