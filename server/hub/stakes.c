#include "server/hub/stakes.h"

#include "server/hub/sleep.h"
#include "server/tables/ranking.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    char run[RUN_ID_SIZE];
    bool informed; /* a continuation may have read the run before the disk knew */
} Waiting;

static StakeKey key_of(const char *stake, const Digest *user)
{
    StakeKey key;
    snprintf(key.text, sizeof key.text, "%s %s", stake, user->text);
    return key;
}

static StakeKey key_in(const Setup *setup, const Digest *user)
{
    char stake[STAKE_SIZE];
    stakes_name(setup, stake);
    return key_of(stake, user);
}

void stakes_name(const Setup *setup, char stake[STAKE_SIZE])
{
    snprintf(stake, STAKE_SIZE, "%.20s %.40s", setup->game->id, setup->seed);
}

static bool has_stake(const Room *room)
{
    const Run *run = &room->table.run;
    return ranking_is_at_stake(run, &room->settings) && !run->ended_here &&
           (!run->day[0] || run->attempted);
}

void stakes_forget_room(Room *room)
{
    Map *rooms = &hub_of(room->context)->rooms_by_stake;
    StakeKey *key = &hub_room_of(room)->stake;
    Room **listed = map_find(rooms, key->text);
    if (listed && *listed == room)
        map_remove(rooms, key->text);
    *key = (StakeKey){0};
}

/* A drawn seed has no challenger, so its room is anybody's. */
void stakes_note_room(Room *room)
{
    const Run *run = &room->table.run;
    StakeKey *key = &hub_room_of(room)->stake;
    stakes_forget_room(room);
    if (!has_stake(room))
        return;
    *key = key_in(&run->timeline.setup, &run->challenger);
    *(Room **)map_ensure(&hub_of(room->context)->rooms_by_stake, key->text, sizeof(Room *)) = room;
}

Room *stakes_find_room(const Hub *hub, const Setup *setup, const Digest *user)
{
    StakeKey key = key_in(setup, daily_day_of(setup) ? user : &(Digest){0});
    Room **room = map_find(&hub->rooms_by_stake, key.text);
    return room && has_stake(*room) ? *room : NULL;
}

void stakes_add_waiting(Hub *hub, const StakeRow *row)
{
    StakeKey key = key_of(row->stake, &row->user);
    if (!map_find(&hub->waiting_stakes, key.text))
        ++*(int *)map_ensure(&hub->waiting_seeds, row->stake, sizeof(int));
    Waiting *waiting = map_ensure(&hub->waiting_stakes, key.text, sizeof *waiting);
    *waiting = (Waiting){0};
    memcpy(waiting->run, row->run, RUN_ID_SIZE);
}

static void forget_waiting(Hub *hub, const char *stake, const Digest *user)
{
    StakeKey key = key_of(stake, user);
    if (!map_find(&hub->waiting_stakes, key.text))
        return;
    map_remove(&hub->waiting_stakes, key.text);
    if (--*(int *)map_find(&hub->waiting_seeds, stake) == 0)
        map_remove(&hub->waiting_seeds, stake);
}

void stakes_forget_waiting(Hub *hub, const StakeRow *row)
{
    forget_waiting(hub, row->stake, &row->user);
}

bool stakes_exist(const Hub *hub, const Setup *setup)
{
    char stake[STAKE_SIZE];
    stakes_name(setup, stake);
    LIST_FOR_EACH (link, &hub->rooms) {
        const Room *room = hub_room_at(link);
        const Setup *played = &room->table.run.timeline.setup;
        if (strcmp(played->seed, setup->seed) == 0 &&
            strcmp(played->game->id, setup->game->id) == 0 && has_stake(room))
            return true;
    }
    return map_find(&hub->waiting_seeds, stake);
}

static Waiting *find_waiting(const Hub *hub, const Setup *setup, const Digest *user)
{
    StakeKey key = key_in(setup, user);
    return map_find(&hub->waiting_stakes, key.text);
}

const char *stakes_find_waiting(const Hub *hub, const Setup *setup, const Digest *user)
{
    const Waiting *waiting = find_waiting(hub, setup, user);
    return waiting && !waiting->informed ? waiting->run : NULL;
}

void stakes_take_up(Hub *hub, Run *run)
{
    char stake[STAKE_SIZE];
    stakes_name(&run->timeline.setup, stake);
    for (int i = 0; i < run->contributor_count; i++) {
        const Digest *user = &run->contributors[i].person->user;
        const Waiting *waiting = find_waiting(hub, &run->timeline.setup, user);
        if (!waiting || strcmp(waiting->run, run->id) != 0)
            continue;
        if (waiting->informed)
            run_inform(run, user);
        forget_waiting(hub, stake, user);
    }
}

typedef struct {
    Job job;
    StakeRow row;
} Informing;

static void write_informing(Job *job, Database *database)
{
    unfinished_runs_inform(database, &((Informing *)job)->row);
}

static void inform_waiting(Hub *hub, Waiting *waiting, const Payer *who)
{
    Informing *informing = must_alloc(sizeof *informing);
    *informing =
        (Informing){{write_informing, .payer = *who, .must_be_kept = true}, .row.user = who->user};
    memcpy(informing->row.run, waiting->run, RUN_ID_SIZE);
    waiting->informed = true;
    journal_write(hub, &informing->job);
}

/* A room is written only while it is awake, so one that sleeps is woken. */
static void inform_room(Room *room, const Digest *user)
{
    unsigned marks = room->table.run.marks;
    run_inform(&room->table.run, user);
    if (!sleep_wake(room, &(const char *){NULL}))
        return;
    if (marks != room->table.run.marks)
        room_changed(room, CHANGED_PLAY | CHANGED_DETAILS);
    else
        journal_note_change(room, CHANGED_DETAILS);
}

void stakes_inform(Hub *hub, const Setup *setup, const Payer *who)
{
    Waiting *waiting = find_waiting(hub, setup, &who->user);
    Room *room = stakes_find_room(hub, setup, &who->user);
    if (waiting && !waiting->informed)
        inform_waiting(hub, waiting, who);
    if (room)
        inform_room(room, &who->user);
}

static void on_loaded(void *hub, const StakeRow *row)
{
    stakes_add_waiting(hub, row);
}

void stakes_load(Hub *hub, Database *database)
{
    unfinished_runs_read_stakes(database, 0, on_loaded, hub);
}
