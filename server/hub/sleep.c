#include "server/hub/sleep.h"

#include "server/base/log.h"
#include "server/hub/rebuild.h"
#include "server/rooms/room.h"
#include "server/store/journal_rows.h"
#include "server/tables/lifecycle.h"

#include <stdlib.h>

typedef struct {
    Job job;
    Hub *hub;
    int64_t id;
    Rebuild rebuild;
} Waking;

typedef struct Sleep {
    Room *room;
    FrameInfo shown;
    Waking *waking; /* while it is waking */
    Task work;
    List waiters;
    Problem failure;
} Sleep;

static void load(Job *job, Database *database)
{
    Waking *waking = (Waking *)job;
    Timeline *timeline = &waking->rebuild.timeline;
    waking->rebuild.damaged =
        !journal_rows_load_history(database, waking->id, timeline->setup.game, &timeline->log);
}

static void free_waking(Job *job)
{
    rebuild_free(((Waking *)job)->hub, &((Waking *)job)->rebuild);
    free(job);
}

void sleep_cancel(Room *room)
{
    Sleep *sleep = hub_room_of(room)->sleep;
    if (!sleep)
        return;
    agenda_cancel(room->context->agenda, &sleep->work);
    agenda_wake(room->context->agenda, &sleep->waiters);
    if (sleep->waking)
        job_abandon(&sleep->waking->job);
    free(sleep);
    hub_room_of(room)->sleep = NULL;
}

static void awaken(Room *room, Rebuild *rebuild, const FrameInfo *shown)
{
    table_restore(&room->table, &rebuild->timeline, shown);
    if (rebuild->damaged) {
        log_line("%s is back only as far as tick %d", room_name_for_log(room),
                 room->table.run.timeline.length);
        run_forget_id(&room->table.run);
    }
    sleep_cancel(room);
    room_changed(room, CHANGED_PLAY | CHANGED_DETAILS);
}

static void on_work(Task *task)
{
    Sleep *sleep = CONTAINER_OF(task, Sleep, work);
    Waking *waking = sleep->waking;
    if (waking->job.failed) {
        sleep->failure = waking->job.problem;
        sleep->waking = NULL;
        agenda_wake(&waking->hub->agenda, &sleep->waiters);
        job_abandon(&waking->job);
        return;
    }
    if (!waking->rebuild.account)
        rebuild_begin(waking->hub, &waking->rebuild, &hub_room_of(sleep->room)->account->payer);
    if (rebuild_advance(waking->hub, &waking->rebuild))
        awaken(sleep->room, &waking->rebuild, &sleep->shown);
    else
        agenda_soon(&waking->hub->agenda, task);
}

bool sleep_wake(Room *room, const char **failure)
{
    Sleep *sleep = hub_room_of(room)->sleep;
    *failure = sleep && !sleep->waking && sleep->failure.text[0] ? sleep->failure.text : NULL;
    if (!sleep || sleep->waking)
        return !sleep;
    Hub *hub = hub_of(room->context);
    Waking *waking = sleep->waking = must_alloc(sizeof *waking);
    *waking = (Waking){{.work = load, .release = free_waking, .payer = room->table.payer},
                       hub,
                       .id = hub_room_of(room)->position.id};
    timeline_init(&waking->rebuild.timeline, &room->table.run.timeline.setup);
    job_await(&waking->job, &hub->agenda, &sleep->work);
    store_read_long(hub->store, &waking->job);
    return false;
}

List *sleep_waiters(Room *room)
{
    return &hub_room_of(room)->sleep->waiters;
}

void sleep_begin(Room *room, const FrameInfo *shown)
{
    Sleep *sleep = hub_room_of(room)->sleep = must_alloc(sizeof *sleep);
    *sleep = (Sleep){room, *shown, .work = {.run = on_work, .payer = &room->table.payer}};
    /* A version 1 database has no scores to list it with. */
    if (shown->seats == 0)
        sleep_wake(room, &(const char *){NULL});
}

void sleep_describe(Room *room, cJSON *fields)
{
    const Sleep *sleep = hub_room_of(room)->sleep;
    room_describe(room, fields);
    if (!sleep || sleep->shown.seats == 0 || room->cup)
        return;
    cJSON_ReplaceItemInObject(fields, "status",
                              cJSON_CreateString(status_names[sleep->shown.status]));
    cJSON_ReplaceItemInObject(fields, "scores",
                              json_new_ints(sleep->shown.scores, sleep->shown.seats));
}

bool sleep_is_unfinished(Room *room)
{
    const Sleep *sleep = hub_room_of(room)->sleep;
    return sleep ? room->settings.kind == ROOM_GAME && sleep->shown.status == STATUS_PLAYING &&
                       sleep->shown.tick > 0
                 : table_is_unfinished(&room->table);
}
