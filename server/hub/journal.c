#include "server/hub/journal.h"

#include "server/history/packing.h"
#include "server/hub/hub.h"

#include <stdlib.h>

#define BATCH_GAP (700 * MILLISECOND)
#define RETRY_GAP (2 * SECOND)

enum {
    TICKS_PER_TURN = 4000,       /* to pack before other work gets a turn */
    TICKS_PER_UPDATE = 100,      /* what a page costs beside its ticks */
    MAX_ENTRIES = 40000,         /* in one room; then it is written afresh */
    SPARE_DROPPED_TICKS = 20000, /* likewise, beyond as many as it keeps */
    FEWEST_WORTH_SWEEPING = 4000 /* dead entries */
};

struct Batch {
    Job job;
    List updates;
    int rooms_left; /* to gather */
    bool sweep, sent;
};

static void write_batch(Job *job, Database *database)
{
    const Batch *batch = (Batch *)job;
    journal_rows_write(database, &batch->updates);
    if (batch->sweep)
        journal_rows_sweep(database);
}

static void free_batch(Job *job)
{
    LIST_FOR_EACH (link, &((Batch *)job)->updates)
        journal_update_free(CONTAINER_OF(link, JournalUpdate, link));
    free(job);
}

static JournalPerson *add_person(JournalUpdate *update, Part part, const Digest *person,
                                 const char *name)
{
    JournalPerson *one = &update->people[update->people_count++];
    *one = (JournalPerson){.part = part, .person = *person};
    snprintf(one->name, sizeof one->name, "%s", name);
    return one;
}

static void add_member(JournalUpdate *update, const Member *member)
{
    Part part = member == member->room->owner ? PART_OWNER : PART_PLAYER;
    JournalPerson *one = add_person(update, part, &member->person, member->name);
    one->ticket = member->ticket;
    one->seat = member->seat;
    one->bot = member->bot;
    one->view = member->view;
}

static void describe_people(const Room *room, JournalUpdate *update)
{
    int most = room->players.count + 1 + room->run.contributor_count + room->exclusion_count;
    update->people = must_alloc(most * sizeof *update->people);
    LIST_FOR_EACH (link, &room->players)
        add_member(update, CONTAINER_OF(link, Member, in_players));
    if (room->owner && room->owner->seat == NO_SEAT)
        add_member(update, room->owner);
    for (int i = 0; i < room->run.contributor_count; i++) {
        const Contributor *contributor = &room->run.contributors[i];
        add_person(update, PART_CONTRIBUTOR, &contributor->person, contributor->name)->seat =
            contributor->seat;
    }
    for (int i = 0; i < room->exclusion_count; i++)
        add_person(update, PART_EXCLUDED, &room->exclusions[i].person,
                   room->exclusions[i].origin.text);
}

static void describe_room(const Room *room, JournalUpdate *update)
{
    cJSON *about = cJSON_CreateObject();
    run_to_json(&room->run, about);
    json_add_text(about, "room", room->name);
    json_add_text(about, "control", control_names[room->control]);
    json_add_text(about, "clock", pace_names[room->pace]);
    cJSON_AddBoolToObject(about, "private", room->private);
    cJSON_AddBoolToObject(about, "replay", room->kind == ROOM_REPLAY);
    json_print(&update->about, about);
    cJSON_Delete(about);
    describe_people(room, update);
}

static JournalUpdate *update_replacing(Journal *journal, JournalPosition *position)
{
    JournalUpdate *update = must_alloc(sizeof *update);
    update->replaces = position->id;
    journal->live_entries -= position->entries;
    journal->dead_entries += position->entries;
    return update;
}

/* A restart plays every entry through, the rewound ones too. */
static bool is_cluttered(const JournalPosition *position)
{
    return position->entries >= MAX_ENTRIES ||
           position->dropped > position->length + SPARE_DROPPED_TICKS;
}

static JournalUpdate *update_for(Journal *journal, Room *room)
{
    JournalPosition *position = &hub_room_of(room)->position;
    JournalUpdate *update;
    if (!position->id || position->setup_stale || is_cluttered(position)) {
        update = update_replacing(journal, position);
        *position = (JournalPosition){.id = ++journal->last_id, .people_stale = true};
    } else {
        update = must_alloc(sizeof *update);
    }
    update->room = position->id;
    if (position->people_stale)
        describe_room(room, update);
    packing_add(&update->inputs, &room->run.timeline, position->length);
    update->entry = (JournalEntry){position->length, room->run.head.tick, room->run.marks,
                                   update->inputs.bytes, update->inputs.size};
    *position = (JournalPosition){position->id, .length = room->run.timeline.length,
                                  .entries = position->entries + 1, .dropped = position->dropped};
    journal->live_entries++;
    return update;
}

/* True once the batch is whole. */
static bool gather_some(Journal *journal)
{
    if (!journal->batch) {
        journal->batch = must_alloc(sizeof *journal->batch);
        *journal->batch = (Batch){.job = {.work = write_batch, .release = free_batch},
                                  .rooms_left = journal->stale.count};
    }
    Batch *batch = journal->batch;
    for (int ticks = 0; batch->rooms_left > 0 && journal->stale.first; batch->rooms_left--) {
        if (ticks >= TICKS_PER_TURN)
            return false;
        Room *room = &CONTAINER_OF(journal->stale.first, HubRoom, position.in_stale)->room;
        list_remove(&journal->stale, &hub_room_of(room)->position.in_stale);
        JournalUpdate *update = update_for(journal, room);
        list_append(&batch->updates, &update->link);
        ticks += TICKS_PER_UPDATE + room->run.timeline.length - update->entry.after_tick;
    }
    /* Some may have closed, and no later one may join a batch that has gone. */
    batch->rooms_left = 0;
    return true;
}

static void send_batch(Hub *hub)
{
    Journal *journal = &hub->journal;
    Batch *batch = journal->batch;
    LIST_FOR_EACH (link, &journal->closed) {
        list_remove(&journal->closed, link);
        list_append(&batch->updates, link);
    }
    if (journal->dead_entries > journal->live_entries + FEWEST_WORTH_SWEEPING) {
        batch->sweep = true;
        journal->dead_entries = 0;
    }
    batch->sent = true;
    job_await(&batch->job, &hub->agenda, &journal->written);
    store_write(hub->store, &batch->job);
}

static void schedule(Hub *hub)
{
    Journal *journal = &hub->journal;
    Agenda *agenda = &hub->agenda;
    if (!journal->batch && !agenda_holds(agenda, &journal->gathering) &&
        (journal->stale.first || journal->closed.first))
        agenda_at(agenda, &journal->gathering,
                  journal->next_batch > agenda->now ? journal->next_batch : agenda->now);
}

static void on_gathering(Task *task)
{
    Hub *hub = CONTAINER_OF(task, Hub, journal.gathering);
    if (!hub->journal.batch)
        hub->journal.next_batch = hub->agenda.now + BATCH_GAP;
    if (gather_some(&hub->journal))
        send_batch(hub);
    else
        agenda_soon(&hub->agenda, task);
}

/* Later batches build on this one, so it is tried until it works. */
static void on_written(Task *task)
{
    Hub *hub = CONTAINER_OF(task, Hub, journal.written);
    Journal *journal = &hub->journal;
    journal->trouble = journal->batch->job.failed ? journal->batch->job.problem : (Problem){0};
    if (journal->batch->job.failed) {
        agenda_at(&hub->agenda, &journal->retry, hub->agenda.now + RETRY_GAP);
        return;
    }
    job_abandon(&journal->batch->job);
    journal->batch = NULL;
    schedule(hub);
}

static void on_retry(Task *task)
{
    send_batch(CONTAINER_OF(task, Hub, journal.retry));
}

void journal_open(Hub *hub)
{
    Journal *journal = &hub->journal;
    journal->open = true;
    journal->gathering.run = on_gathering;
    journal->written.run = on_written;
    journal->retry.run = on_retry;
}

static void see_batch_off(Hub *hub)
{
    Journal *journal = &hub->journal;
    while (!gather_some(journal))
        continue;
    const Job *job = &journal->batch->job;
    if (!journal->batch->sent || (job->finished && job->failed))
        send_batch(hub);
    job_abandon(&journal->batch->job);
    journal->batch = NULL;
}

void journal_close(Hub *hub)
{
    Journal *journal = &hub->journal;
    while (journal->batch || journal->stale.first || journal->closed.first)
        see_batch_off(hub);
    agenda_cancel(&hub->agenda, &journal->gathering);
    agenda_cancel(&hub->agenda, &journal->written);
    agenda_cancel(&hub->agenda, &journal->retry);
    journal->open = false;
}

const char *journal_trouble(const Hub *hub)
{
    return hub->journal.trouble.text[0] ? hub->journal.trouble.text : NULL;
}

void journal_note_change(Room *room, unsigned what)
{
    Hub *hub = hub_of(room->context);
    JournalPosition *position = &hub_room_of(room)->position;
    int dropped = max_int(0, position->length - room->run.timeline.length);
    if (!hub->journal.open || what == CHANGED_AUDIENCE)
        return;
    position->length -= dropped;
    position->dropped += dropped;
    position->people_stale |= what & (CHANGED_PEOPLE | CHANGED_DETAILS);
    position->setup_stale |= what & CHANGED_RUN;
    if (list_holds(&hub->journal.stale, &position->in_stale))
        return;
    list_append(&hub->journal.stale, &position->in_stale);
    schedule(hub);
}

void journal_note_closed(Room *room)
{
    Journal *journal = &hub_of(room->context)->journal;
    if (list_holds(&journal->stale, &hub_room_of(room)->position.in_stale))
        list_remove(&journal->stale, &hub_room_of(room)->position.in_stale);
    if (!journal->open || !hub_room_of(room)->position.id)
        return;
    JournalUpdate *update = update_replacing(journal, &hub_room_of(room)->position);
    update->closed = true;
    list_append(&journal->closed, &update->link);
    schedule(hub_of(room->context));
}
