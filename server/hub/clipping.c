#include "server/hub/clipping.h"

#include "server/clips/font.h"

#include <stdlib.h>

struct Clipping {
    Hub *hub;
    Payer payer;
    ClipShare *share; /* NULL once it has given its place back */
    Task work;
    Job *fonts;
    Loading *loading; /* NULL for a card */
    ClipRange range;
    const char *title, *line;
    Clip *clip;
    Buffer file;
    Account *account; /* counts the file */
    List waiters;
};

static void give_place_back(Clipping *clipping)
{
    clip_free(clipping->clip);
    clipping->clip = NULL;
    if (!clipping->share)
        return;
    clipping->share->under_way--;
    clipping->hub->clips_under_way--;
    clipping->share = NULL;
}

/* True once there is nothing more to do. */
static bool advance(Clipping *clipping)
{
    Loading *loading = clipping->loading;
    if (clipping->clip)
        return clip_advance(clipping->clip, &clipping->file);
    if (!loading)
        clipping->clip = clip_new_card(clipping->title, clipping->line);
    else if (loading->rebuild.timeline.length >= clipping->range.last)
        clipping->clip = clip_new(&loading->rebuild.timeline, &loading->label, clipping->range);
    else if (loading->rebuild.damaged)
        return true;
    else
        rebuild_advance(clipping->hub, &loading->rebuild);
    return false;
}

static void on_turn(Task *task)
{
    Clipping *clipping = CONTAINER_OF(task, Clipping, work);
    Hub *hub = clipping->hub;
    if (!advance(clipping)) {
        agenda_soon(&hub->agenda, task);
        return;
    }
    give_place_back(clipping);
    clipping->account = accounts_open(hub, &clipping->payer, NULL);
    clipping->account->meter.bytes = (int64_t)clipping->file.size;
    agenda_wake(&hub->agenda, &clipping->waiters);
}

static bool has_place(Hub *hub, ClipShare *share, Problem *refusal)
{
    if (hub->clips_under_way >= CLIPS_AT_ONCE)
        return problem_set(refusal, "the server is drawing too many clips; try again in a moment");
    if (share->under_way >= CLIPS_AT_ONCE / ORIGIN_SHARES)
        return problem_set(refusal, "an address may have %d clips drawn at once; try again soon",
                           CLIPS_AT_ONCE / ORIGIN_SHARES);
    return !hub->settings.rate_limits ||
           rate_take(&share->rate, hub->agenda.now, CLIPS_PER_SECOND, CLIPS_IN_A_BURST) ||
           problem_set(refusal, "an address may have one clip a second; try again in a moment");
}

Clipping *clipping_new(Hub *hub, const Payer *payer, Problem *refusal)
{
    ClipShare *share = &hub->clip_shares[map_hash(&hub->origins, payer->origin.text) % CLIP_SLOTS];
    if (!has_place(hub, share, refusal))
        return NULL;
    share->under_way++;
    hub->clips_under_way++;
    Clipping *clipping = must_alloc(sizeof *clipping);
    *clipping = (Clipping){hub, *payer, share, .work = {on_turn, .payer = &clipping->payer}};
    return clipping;
}

static void load_fonts(Job *job, Database *database)
{
    (void)job;
    (void)database;
    font_load();
}

/* A thread of the store's waits for the disk, so that the loop needn't. */
static void start(Clipping *clipping)
{
    clipping->fonts = must_copy(&(Job){load_fonts, .payer = clipping->payer}, sizeof(Job));
    job_await(clipping->fonts, &clipping->hub->agenda, &clipping->work);
    store_read_long(clipping->hub->store, clipping->fonts);
}

void clipping_start(Clipping *clipping, Loading *loading, ClipRange range)
{
    clipping->loading = loading;
    clipping->range = range;
    start(clipping);
}

void clipping_start_card(Clipping *clipping, const char *title, const char *line)
{
    clipping->title = title;
    clipping->line = line;
    start(clipping);
}

List *clipping_waiters(Clipping *clipping)
{
    return &clipping->waiters;
}

const Buffer *clipping_file(const Clipping *clipping)
{
    return clipping->share ? NULL : &clipping->file;
}

void clipping_free(Clipping *clipping)
{
    if (!clipping)
        return;
    LIST_FOR_EACH (link, &clipping->waiters)
        waiter_cancel(CONTAINER_OF(link, Waiter, link));
    agenda_cancel(&clipping->hub->agenda, &clipping->work);
    job_abandon(clipping->fonts);
    give_place_back(clipping);
    if (clipping->account)
        clipping->account->meter.bytes = 0;
    accounts_close(clipping->hub, clipping->account);
    buffer_free(&clipping->file);
    free(clipping);
}
