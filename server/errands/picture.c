#include "server/errands/picture.h"

#include "server/errands/subject.h"
#include "server/hub/clipping.h"
#include "server/hub/sightings.h"
#include "server/store/run_lists.h"
#include "server/store/runs.h"

#include <stdlib.h>

#define NO_CLIP                                                                                    \
    "there is no such clip; for a private game, or behind a password, use Share in the arcade"
#define SPOILS_A_SEED                                                                              \
    "this would show a seed that people can still play for a rank; use Share in the arcade"
#define NO_SPOILERS "No spoilers: come and see"

typedef struct {
    Hub *hub;
    Errand *errand;
    Payer payer;
    ClipWish wish;
    bool is_cover; /* a link's picture, which is a card where the game may not be shown */
    Task next;
    Waiter waiter;
    Clipping *clipping;
    Loading *loading;
} Picture;

static void stop(Errand *errand)
{
    Picture *picture = errand->work;
    agenda_cancel(&picture->hub->agenda, &picture->next);
    clipping_free(picture->clipping);
    job_abandon(picture->loading ? &picture->loading->job : NULL);
    free(picture);
}

static void refuse(Errand *errand, int status, const char *cause)
{
    buffer_add_text(&errand->body, cause);
    errand_answer(errand, status);
}

static void on_drawn(Task *task)
{
    const Picture *picture = CONTAINER_OF(task, Picture, next);
    Errand *errand = picture->errand;
    const Buffer *file = clipping_file(picture->clipping);
    if (file->size) {
        buffer_add(&errand->body, file->bytes, file->size);
        errand_answer(errand, STATUS_OK);
    } else {
        refuse(errand, STATUS_FAILED, RUN_IS_DAMAGED);
    }
    errand->answered(errand);
}

static void await_drawing(Picture *picture)
{
    picture->next.run = on_drawn;
    waiter_begin(&picture->waiter, clipping_waiters(picture->clipping), &picture->next);
}

static void draw_card(Picture *picture, const char *title, const char *line)
{
    clipping_start_card(picture->clipping, title, line);
    await_drawing(picture);
}

/* A link to one moment shows that moment, standing still. */
static void draw_clip(Picture *picture)
{
    ClipRange range;
    Problem problem;
    if (!clip_find_range(&picture->loading->rebuild.timeline, picture->wish, &range, &problem)) {
        refuse(picture->errand, STATUS_BAD, problem.text);
        return;
    }
    if (picture->is_cover && picture->wish.tick != NOT_GIVEN)
        range.first = range.last;
    clipping_start(picture->clipping, picture->loading, range);
    await_drawing(picture);
}

static void draw_run(Picture *picture)
{
    const Loading *loading = picture->loading;
    const Setup *setup = &loading->rebuild.timeline.setup;
    if (loading->job.failed)
        refuse(picture->errand, STATUS_UNAVAILABLE, loading->job.problem.text);
    else if (!loading->found)
        refuse(picture->errand, STATUS_NOT_FOUND, NO_CLIP);
    else if (loading->refusal.text[0])
        refuse(picture->errand, STATUS_UNAVAILABLE, loading->refusal.text);
    else if (subject_spoils_nothing(picture->hub, loading))
        draw_clip(picture);
    else if (picture->is_cover)
        draw_card(picture, setup->game->title, NO_SPOILERS);
    else
        refuse(picture->errand, STATUS_FORBIDDEN, SPOILS_A_SEED);
}

static void on_loaded(Task *task)
{
    Picture *picture = CONTAINER_OF(task, Picture, next);
    Errand *errand = picture->errand; /* a refusal frees the picture */
    draw_run(picture);
    if (errand->status)
        errand->answered(errand);
}

/* A private run is not even read, so it takes no longer than a missing one. */
static void load_if_public(Job *job, Database *database)
{
    cJSON *rows = cJSON_CreateArray();
    run_lists_public(database, ((Loading *)job)->id, rows);
    if (rows->child)
        loading_work(job, database);
    cJSON_Delete(rows);
}

static void load_run(Picture *picture)
{
    Hub *hub = picture->hub;
    picture->loading =
        loading_new(sizeof(Loading), hub, &picture->payer, picture->errand->order.name);
    picture->loading->job.work = load_if_public;
    picture->next.run = on_loaded;
    job_await(&picture->loading->job, &hub->agenda, &picture->next);
    store_read_long(hub->store, &picture->loading->job);
}

/* It draws from a copy, since the game goes on meanwhile. */
static void draw_table(Picture *picture, const Table *table)
{
    Loading *copy = picture->loading =
        loading_new(sizeof(Loading), picture->hub, &picture->payer, "");
    copy->job.finished = true;
    table_credits(table, &copy->label);
    timeline_copy(&copy->rebuild.timeline, &table->run.timeline, table->run.head.tick);
    rebuild_begin(picture->hub, &copy->rebuild, &picture->payer);
    draw_clip(picture);
}

static void draw_room(Picture *picture, Room *room)
{
    const Table *table = table_shown(&room->table);
    const Run *run = &table->run;
    const Cup *cup = room->cup;
    if (cup && (cup_is_playing(cup) || !room->table.shows))
        draw_card(picture, "The cup", "Everyone plays at once");
    else if (hub_room_of(room)->sleep)
        draw_card(picture, table_game(table)->title, "Come and see");
    else if (!sightings_is_free_to_all(picture->hub, &run->timeline.setup,
                                       run_may_show_more(run, &(Digest){0})))
        draw_card(picture, table_game(table)->title, NO_SPOILERS);
    else
        draw_table(picture, table);
}

static bool read_time(const ErrandOrder *order, const char *name, int *ms, Problem *problem)
{
    char value[PARAMETER_SIZE];
    return !subject_parameter(order, name, value) || parse_time(name, value, ms, problem);
}

static bool read_wish(const ErrandOrder *order, ClipWish *wish, Problem *problem)
{
    char value[PARAMETER_SIZE];
    *wish = LAST_SECONDS;
    if (subject_parameter(order, "tick", value) && !parse_int(value, 0, INT32_MAX, &wish->tick))
        return problem_set(problem, "tick must be a whole number");
    return read_time(order, "from", &wish->from_ms, problem) &&
           read_time(order, "to", &wish->to_ms, problem) && clip_check_wish(*wish, problem);
}

void picture_fetch(Hub *hub, Errand *errand)
{
    const ErrandOrder *order = &errand->order;
    Room *room = order->is_room ? subject_find_room(hub, order->name) : NULL;
    Picture *picture = errand->work = must_alloc(sizeof *picture);
    *picture = (Picture){hub, errand, .payer.origin = order->origin, .next.payer = &picture->payer,
                         .is_cover = subject_parameter(order, "cover", (char[PARAMETER_SIZE]){0})};
    errand->stop = stop;
    Problem problem;
    if (!read_wish(order, &picture->wish, &problem)) {
        refuse(errand, STATUS_BAD, problem.text);
        return;
    }
    if (order->is_room ? !room : !hub->store || !subject_is_open(hub)) {
        refuse(errand, STATUS_NOT_FOUND, NO_CLIP);
        return;
    }
    picture->clipping = clipping_new(hub, &picture->payer, &problem);
    if (!picture->clipping)
        refuse(errand, STATUS_TOO_MANY, problem.text);
    else if (room)
        draw_room(picture, room);
    else
        load_run(picture);
}
