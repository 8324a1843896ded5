/* Leaving a game, and coming back to it. hub/unfinished.h has the rule that they keep. */
#include "server/hub/results.h"
#include "server/hub/stakes.h"
#include "server/hub/unfinished.h"
#include "server/requests/entering.h"
#include "server/requests/handlers.h"
#include "server/requests/stored_runs.h"
#include "server/rooms/lifecycle.h"
#include "server/rooms/seating.h"
#include "server/store/unfinished_runs.h"
#include "server/tables/time_machine.h"

#include <stdio.h>

/* The game is stored before the caller leaves, so that after a refusal they still have it. It is
 * kept from then on, so that nothing can take its place before it is marked as waiting. */
static void leave_stored_game(Request *request)
{
    Member *member = request->session->member;
    if (results_refusal(request->job))
        request_refuse(request, ERROR_LIMIT, "%s", results_refusal(request->job));
    if (request->refused)
        return;
    json_add_text(request->reply, "run", results_id_of(request->job));
    if (member->room)
        unfinished_keep(member, true);
    seating_leave(member);
    request_await_disk(request);
}

/* Opening the room was counted already, so only a room that stays open could be used to flood. */
static bool may_store(Request *request)
{
    return request->session->member->room->members.count == 1 || request_allow_creation(request);
}

void handle_leave(Request *request)
{
    Member *member = request->session->member;
    bool keep = request_flag(request, "keep");
    if (request->refused)
        return;
    if (!keep || !unfinished_depends_on(member)) {
        seating_leave(member);
    } else if (request_defer_if_needed(request) && may_store(request)) {
        time_machine_freeze(&member->room->table);
        request_await(request, results_store(member, KEPT_TO_CONTINUE), leave_stored_game);
        journal_write(request->hub, request->job);
    }
}

typedef struct {
    Loading loading;
    Continuation continuation;
    UnfinishedRun unfinished;
} Continuing;

static void load(Job *job, Database *database)
{
    Continuing *continuing = (Continuing *)job;
    loading_work(job, database);
    continuing->unfinished =
        unfinished_runs_find(database, continuing->loading.id, &job->payer.user);
}

static void free_continuing(Job *job)
{
    Continuing *continuing = (Continuing *)job;
    unfinished_end_continuing(continuing->loading.hub, &continuing->continuation);
    cJSON_Delete(continuing->unfinished.about);
    loading_release(job);
}

static Loading *make_continuing(Hub *hub, const Payer *payer, const char *id)
{
    Loading *loading = loading_new(sizeof(Continuing), hub, payer, id);
    loading->job.work = load;
    loading->job.release = free_continuing;
    unfinished_begin_continuing(hub, &((Continuing *)loading)->continuation, loading->id);
    return loading;
}

static bool may_continue(Request *request, const Continuing *continuing)
{
    if (timeline_final_outcome(&continuing->loading.rebuild.timeline).status != GAME_PLAYING)
        return request_refuse(request, ERROR_CONFLICT,
                              "that game is over; open it, and fork it to play on from earlier");
    return continuing->unfinished.seat != NO_SEAT ||
           request_refuse(request, ERROR_DENIED,
                          "only its player may continue that game; open it, and fork it");
}

static void take_history(Hub *hub, Run *run, Continuing *continuing, Person *player)
{
    Timeline *timeline = &continuing->loading.rebuild.timeline;
    run_take_history(run, timeline, timeline->length, continuing->loading.label.marks);
    run_progress_from_json(run, continuing->unfinished.about, player);
    if (continuing->unfinished.waits && unfinished_take(hub, &continuing->continuation)) {
        run_note_continued(run);
        stakes_take_up(hub, run);
        return;
    }
    run_forget_id(run);
    run_mark_rewound(run, REWOUND_BY_COPYING);
}

void handle_continue(Request *request)
{
    View view = request_word(request, "view", view_names, VIEW_SCREEN);
    Continuing *continuing = (Continuing *)stored_runs_find(request, "run", make_continuing);
    if (!continuing || !stored_runs_play_through(request, &continuing->loading) ||
        !may_continue(request, continuing))
        return;
    Settings settings = settings_from_json(continuing->unfinished.about);
    const char *name = json_text(continuing->unfinished.about, "room", NULL);
    settings.private |= continuing->loading.private;
    if (name && hub_find_room(request->hub, name))
        name = NULL;
    Run run;
    Problem problem;
    if (!run_from_json(&run, continuing->unfinished.about, &problem)) {
        request_refuse(request, ERROR_STORAGE, "%s", problem.text);
    } else if (!entering_make_space(request, name, &settings)) {
        run_free(&run);
    } else {
        take_history(request->hub, &run, continuing, request->session->member->person);
        int seat = clamp_int(continuing->unfinished.seat, 0, run.timeline.setup.seats - 1);
        Room *room = entering_open(request, name, &settings, &run);
        room_restore(room, continuing->unfinished.about);
        entering_finish(request, room, seat, view);
    }
}

typedef struct {
    Job job;
    char run[RUN_ID_SIZE + 1];
    Digest user;
} Dismissal;

static void dismiss(Job *job, Database *database)
{
    unfinished_runs_dismiss(database, ((Dismissal *)job)->run, &((Dismissal *)job)->user);
}

void handle_dismiss(Request *request)
{
    request_require(request, "run");
    const char *run = request_text(request, "run", "");
    if (!request->refused && request_allow_creation(request)) {
        Dismissal *dismissal = must_alloc(sizeof *dismissal);
        *dismissal = (Dismissal){{.work = dismiss}, .user = request->session->member->person->user};
        snprintf(dismissal->run, sizeof dismissal->run, "%s", run);
        request_await(request, &dismissal->job, NULL);
        journal_write(request->hub, request->job);
    }
}
