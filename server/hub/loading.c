#include "server/hub/loading.h"

#include "server/store/branches.h"
#include "server/store/runs.h"
#include "server/store/unfinished_runs.h"

#include <ctype.h>
#include <stdlib.h>

void loading_work(Job *job, Database *database)
{
    Loading *loading = (Loading *)job;
    Replay replay = {0};
    loading->found = runs_load(database, loading->id, &replay);
    loading->rebuild.timeline = replay.timeline;
    loading->label = replay.label;
    loading->about = unfinished_runs_read_about(database, loading->id);
    loading->private =
        branches_read_origin(database, loading->id, &job->payer.user, &loading->origin);
}

/* Here rather than in a handler, which a connection that doesn't read may never reach. */
static void on_loaded(Job *job)
{
    Loading *loading = (Loading *)job;
    if (loading->found && accounts_admit(loading->hub, &job->payer, &loading->refusal))
        rebuild_begin(loading->hub, &loading->rebuild, &job->payer);
    else
        rebuild_free(loading->hub, &loading->rebuild);
}

void loading_release(Job *job)
{
    rebuild_free(((Loading *)job)->hub, &((Loading *)job)->rebuild);
    cJSON_Delete(((Loading *)job)->about);
    free(job);
}

Loading *loading_new(size_t size, Hub *hub, const Payer *payer, const char *id)
{
    Loading *loading = must_alloc(size);
    *loading = (Loading){{loading_work, on_loaded, loading_release, .payer = *payer}, .hub = hub};
    for (size_t i = 0; id[i] && i < sizeof loading->id - 1; i++)
        loading->id[i] = (char)tolower((uint8_t)id[i]);
    return loading;
}
