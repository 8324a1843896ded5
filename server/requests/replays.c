/* Opening a stored run to watch it. */
#include "server/hub/tickets.h"
#include "server/requests/entering.h"
#include "server/requests/handlers.h"
#include "server/requests/stored_runs.h"
#include "server/rooms/excursions.h"
#include "server/tables/time_machine.h"

#include <limits.h>
#include <string.h>

/* The run that --open makes of a file. */
#define FILE_RUN "file"

void handle_open(Request *request)
{
    Hub *hub = request->hub;
    View view = request_word(request, "view", view_names, VIEW_SCREEN);
    int at_ms = request_int(request, "at_ms", 0, INT_MAX, 0);
    int tick = request_int(request, "tick", 0, MAX_RUN_TICKS, 0);
    bool still = request_flag(request, "still");
    const Replay *file = strcmp(request_text(request, "run", ""), FILE_RUN) == 0 ? hub->file : NULL;
    Loading *loading = file ? NULL : stored_runs_find(request, "run", NULL);
    Settings settings = {.kind = ROOM_REPLAY, .private = true};
    if (!file && !(loading && entering_check_stored_sight(request, loading) &&
                   stored_runs_play_through(request, loading)))
        return;
    if (request->refused || !entering_make_space(request, NULL, &settings))
        return;
    Run run;
    if (file) {
        Timeline copy;
        timeline_copy(&copy, &file->timeline, file->timeline.length);
        run_from_replay(&run, &copy, &file->label, "");
        run_set_origin(&run, &(Lineage){0}, true, NULL);
    } else {
        run_from_replay(&run, &loading->rebuild.timeline, &loading->label, loading->id);
        run_set_origin(&run, &loading->origin, loading->private, loading->about);
    }
    run_seek(&run, max_int(tick, timeline_tick_at(&run.timeline, at_ms)));
    Room *room = entering_open(request, NULL, &settings, &run);
    if (!still)
        time_machine_resume(&room->table);
    if (excursion_is_to_round(request->session->member))
        tickets_leave_placeholder(request->session->member);
    entering_finish(request, room, NO_SEAT, view);
}
