#include "server/hub/demos.h"

#include "server/games/list.h"
#include "server/tables/play.h"
#include "server/tables/time_machine.h"

#include <stdio.h>

#define REST (3 * SECOND)

/* A new run would take the history from under its reviewers, so someone else must want it. */
static bool wants_new_run(const Room *room)
{
    const Stage *stage = &room->table.stage;
    return room->table.phase.now == PHASE_OVER &&
           stage->viewers > stage->reviews.count + stage->relayed_reviews;
}

static void on_restart(Task *task)
{
    Room *room = &CONTAINER_OF(task, HubRoom, demo_restart)->room;
    if (wants_new_run(room))
        time_machine_restart(&room->table, room->context->secrets);
}

void demos_note_ending(Room *room)
{
    Agenda *agenda = room->context->agenda;
    agenda_at(agenda, &hub_room_of(room)->demo_restart, agenda->now + REST);
    if (hub_of(room->context)->director.shown == &room->table)
        hub_of(room->context)->featured_ended_at = agenda->now;
}

void demos_note_change(Room *room)
{
    Agenda *agenda = room->context->agenda;
    Task *restart = &hub_room_of(room)->demo_restart;
    if (wants_new_run(room) && !agenda_holds(agenda, restart))
        agenda_at(agenda, restart, agenda->now);
}

static void open_demo(Hub *hub, const Game *game, const char *name)
{
    Setup setup = {.game = game, .seats = max_int(1, max_int(game->min_seats, game->demo_seats))};
    options_from_json(game, NULL, setup.seats, &setup.options, &(Problem){0});
    setup_random_seed(&setup, &hub->secrets);
    Run run;
    run_begin(&run, &setup, false);
    Room *room = hub_open_room(hub, name, &(Settings){.kind = ROOM_DEMO}, &run, &(Payer){0});
    hub_room_of(room)->demo_restart.run = on_restart;
    play_begin(&room->table, false);
}

void demos_open(Hub *hub)
{
    for (int i = 0; i < games_count(); i++) {
        char name[ROOM_NAME_SIZE];
        snprintf(name, sizeof name, "demo-%s", games_at(i)->id);
        if (games_at(i)->autopilot && !hub_find_room(hub, name))
            open_demo(hub, games_at(i), name);
    }
}
