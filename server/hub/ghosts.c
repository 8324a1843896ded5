#include "server/hub/ghosts.h"

#include <string.h>

#include "server/hub/loading.h"
#include "server/rooms/changes.h"

void ghosts_cancel(Room *room)
{
    HubRoom *kept = hub_room_of(room);
    agenda_cancel(room->context->agenda, &kept->ghost_work);
    job_abandon(kept->ghost_loading);
    kept->ghost_loading = NULL;
}

/* If the ghost's run is gone, the game goes on without it. */
static void on_work(Task *task)
{
    HubRoom *kept = CONTAINER_OF(task, HubRoom, ghost_work);
    Loading *loading = (Loading *)kept->ghost_loading;
    Run *run = &kept->room.run;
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
    ghosts_cancel(&kept->room);
    room_changed(&kept->room, CHANGED_PLAY);
}

void ghosts_note_change(Room *room)
{
    HubRoom *kept = hub_room_of(room);
    Hub *hub = hub_of(room->context);
    if (!room->run.ghost_id[0] || room->run.ghost || kept->ghost_loading || kept->sleep ||
        !hub->journal.open)
        return;
    kept->ghost_work.run = on_work;
    kept->ghost_loading =
        &loading_new(sizeof(Loading), hub, &kept->account->payer, room->run.ghost_id)->job;
    job_await(kept->ghost_loading, &hub->agenda, &kept->ghost_work);
    store_read_long(hub->store, kept->ghost_loading);
}
