/* Opening a stored run to watch it. */
#include <limits.h>
#include <string.h>

#include "server/requests/handlers.h"
#include "server/requests/room_entry.h"
#include "server/requests/stored_runs.h"

/* The run that --open makes of a file. */
#define FILE_RUN "file"

void handle_open(Request *request)
{
    Hub *hub = request->hub;
    View view = request_word(request, "view", view_names, VIEW_SCREEN);
    int at_ms = request_int(request, "at_ms", 0, INT_MAX, 0);
    int tick = request_int(request, "tick", 0, MAX_RUN_TICKS, 0);
    const Replay *file = strcmp(request_text(request, "run", ""), FILE_RUN) == 0 ? hub->file : NULL;
    Loading *loading = file ? NULL : stored_runs_find(request, "run", NULL);
    RoomPlan plan = {
        .kind = ROOM_REPLAY, .control = hub->settings.default_control, .private = true};
    if (request->refused || (!file && (!loading || !stored_runs_play_through(request, loading))) ||
        !room_entry_make_space(request, &plan))
        return;
    Run run;
    if (file) {
        Timeline copy;
        timeline_copy(&copy, &file->timeline, file->timeline.length);
        run_from_replay(&run, &copy, &file->label, "");
        run_set_origin(&run, &(Lineage){0}, true);
    } else {
        run_from_replay(&run, &loading->rebuild.timeline, &loading->label, loading->id);
        run_set_origin(&run, &loading->origin, loading->private);
    }
    run_seek(&run, max_int(tick, timeline_tick_at(&run.timeline, at_ms)));
    room_entry_finish(request, room_entry_open(request, &plan, &run), ROLE_WATCH, view);
}
