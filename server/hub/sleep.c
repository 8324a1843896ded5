#include "server/hub/sleep.h"

#include "server/base/log.h"
#include "server/hub/rebuild.h"
#include "server/rooms/changes.h"
#include "server/rooms/play.h"
#include "server/store/journal_rows.h"

#include <stdlib.h>

typedef struct {
    Job job;
    Hub *hub;
    int64_t id;
    Rebuild rebuild;
} Loading;

typedef struct Sleep {
    Room *room;
    FrameInfo shown;
    Loading *loading; /* while it is waking */
    Task work;
    Problem failure;
} Sleep;

static void load(Job *job, Database *database)
{
    Loading *loading = (Loading *)job;
    Timeline *timeline = &loading->rebuild.timeline;
    loading->rebuild.damaged =
        !journal_rows_load_history(database, loading->id, timeline->setup.game, &timeline->log);
}

static void free_loading(Job *job)
{
    rebuild_free(((Loading *)job)->hub, &((Loading *)job)->rebuild);
    free(job);
}

void sleep_cancel(Room *room)
{
    Sleep *sleep = hub_room_of(room)->sleep;
    if (!sleep)
        return;
    agenda_cancel(room->context->agenda, &sleep->work);
    if (sleep->loading)
        job_abandon(&sleep->loading->job);
    free(sleep);
    hub_room_of(room)->sleep = NULL;
}

static void awaken(Room *room, Rebuild *rebuild, const FrameInfo *shown)
{
    run_take_history(&room->run, &rebuild->timeline, shown->tick, shown->marks);
    if (rebuild->damaged) {
        log_line("%s is back only as far as tick %d", room_name_for_log(room),
                 room->run.timeline.length);
        run_forget_id(&room->run);
    }
    sleep_cancel(room);
    play_await_start(room, room->players.count > 0);
    room_changed(room, CHANGED_PLAY | CHANGED_DETAILS);
}

static void on_work(Task *task)
{
    Sleep *sleep = CONTAINER_OF(task, Sleep, work);
    Loading *loading = sleep->loading;
    if (loading->job.failed) {
        sleep->failure = loading->job.problem;
        sleep->loading = NULL;
        job_abandon(&loading->job);
        return;
    }
    if (!loading->rebuild.account)
        rebuild_begin(loading->hub, &loading->rebuild, &hub_room_of(sleep->room)->account->payer);
    if (rebuild_advance(loading->hub, &loading->rebuild))
        awaken(sleep->room, &loading->rebuild, &sleep->shown);
    else
        agenda_soon(&loading->hub->agenda, task);
}

bool sleep_wake(Room *room, const char **failure)
{
    Sleep *sleep = hub_room_of(room)->sleep;
    *failure = sleep && !sleep->loading && sleep->failure.text[0] ? sleep->failure.text : NULL;
    if (!sleep || sleep->loading)
        return !sleep;
    Hub *hub = hub_of(room->context);
    Loading *loading = sleep->loading = must_alloc(sizeof *loading);
    *loading = (Loading){
        {.work = load, .release = free_loading}, hub, .id = hub_room_of(room)->position.id};
    timeline_init(&loading->rebuild.timeline, &room->run.timeline.setup);
    job_await(&loading->job, &hub->agenda, &sleep->work);
    store_read_long(hub->store, &loading->job);
    return false;
}

void sleep_begin(Room *room, const FrameInfo *shown)
{
    Sleep *sleep = hub_room_of(room)->sleep = must_alloc(sizeof *sleep);
    *sleep = (Sleep){room, *shown, .work = {.run = on_work}};
    /* A version 1 database has no scores to list it with. */
    if (shown->seats == 0)
        sleep_wake(room, &(const char *){NULL});
}

void sleep_describe(Room *room, cJSON *fields)
{
    const Sleep *sleep = hub_room_of(room)->sleep;
    room_describe(room, fields);
    if (!sleep || sleep->shown.seats == 0)
        return;
    cJSON_ReplaceItemInObject(fields, "status",
                              cJSON_CreateString(status_names[sleep->shown.status]));
    cJSON_ReplaceItemInObject(fields, "scores",
                              json_new_ints(sleep->shown.scores, sleep->shown.seats));
}
