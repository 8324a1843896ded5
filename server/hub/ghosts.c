#include "server/hub/ghosts.h"

#include "server/hub/loading.h"

#include <string.h>

void ghosts_cancel(Room *room)
{
    HubRoom *entry = hub_room_of(room);
    agenda_cancel(room->context->agenda, &entry->ghost_work);
    job_abandon(entry->ghost_loading);
    entry->ghost_loading = NULL;
}

/* If the ghost's run is gone, the game goes on without it. */
static void on_work(Task *task)
{
    HubRoom *entry = CONTAINER_OF(task, HubRoom, ghost_work);
    Loading *loading = (Loading *)entry->ghost_loading;
    Run *run = &entry->room.table.run;
    bool wanted = strcmp(run->ghost_id, loading->id) == 0;
    bool loaded = loading->rebuild.account;
    if (wanted && loaded && !rebuild_advance(loading->hub, &loading->rebuild)) {
        agenda_soon(&loading->hub->agenda, task);
        return;
    }
    if (wanted && loaded)
        run_set_ghost(run, loading->id, ghost_new(&loading->rebuild.timeline, &loading->label));
    else if (wanted)
        run_set_ghost(run, "", NULL);
    ghosts_cancel(&entry->room);
    room_changed(&entry->room, CHANGED_PLAY);
}

void ghosts_note_change(Room *room)
{
    HubRoom *entry = hub_room_of(room);
    Hub *hub = hub_of(room->context);
    if (!room->table.run.ghost_id[0] || room->table.run.ghost || entry->ghost_loading ||
        entry->sleep || !hub->journal.open)
        return;
    entry->ghost_work = (Task){.run = on_work, .payer = &room->table.payer};
    entry->ghost_loading =
        &loading_new(sizeof(Loading), hub, &entry->account->payer, room->table.run.ghost_id)->job;
    job_await(entry->ghost_loading, &hub->agenda, &entry->ghost_work);
    store_read_long(hub->store, entry->ghost_loading);
}
