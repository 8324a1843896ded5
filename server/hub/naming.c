#include "server/hub/naming.h"

#include "server/cups/stages.h"
#include "server/hub/results.h"
#include "server/rooms/events.h"
#include "server/rooms/room.h"
#include "server/store/people_rows.h"

#define SAVING_GAP (SECOND / 2)

enum { ROWS_PER_JOB = 256 };

typedef struct {
    Job job;
    Hub *hub;
    Buffer released, forgotten;
    int count;
    PersonRow rows[];
} Saving;

static void write_rows(Job *job, Database *database)
{
    Saving *saving = (Saving *)job;
    buffer_free(&saving->released);
    people_rows_forget(database, &saving->forgotten);
    people_rows_write(database, saving->rows, saving->count, &saving->released);
}

static void on_written(Job *job)
{
    Saving *saving = (Saving *)job;
    Hub *hub = saving->hub;
    for (PersonRow *row = saving->rows; !job->failed && row < saving->rows + saving->count; row++)
        names_hold(&hub->people.names, row->name, &row->user, row->holds);
    if (!job->failed)
        results_release_names(hub, &saving->released);
    buffer_free(&saving->released);
    buffer_free(&saving->forgotten);
    hub->people_jobs--;
    naming_note_change(&hub->people);
}

static bool has_news(const Hub *hub)
{
    return hub->journal.open && (hub->people.unsaved.first || hub->people.forgotten.size);
}

static void save_some(Hub *hub)
{
    int count = min_int(hub->people.unsaved.count, ROWS_PER_JOB);
    Saving *saving = must_alloc(sizeof *saving + count * sizeof(PersonRow));
    *saving = (Saving){
        {write_rows, on_written, .must_be_kept = true, .weight = count * sizeof(PersonRow)},
        hub,
        .forgotten = hub->people.forgotten,
        .count = count};
    hub->people.forgotten = (Buffer){0};
    for (PersonRow *row = saving->rows; row < saving->rows + count; row++) {
        const Person *person = people_take_unsaved(&hub->people, &row->renamed);
        memcpy(row->id, person->id, sizeof row->id);
        snprintf(row->name, sizeof row->name, "%s", person->name);
        row->user = person->user;
        row->asked = person->asked;
    }
    hub->people_jobs++;
    journal_write(hub, &saving->job);
}

void naming_save(Hub *hub)
{
    while (has_news(hub))
        save_some(hub);
}

static void on_saving_due(Task *task)
{
    Hub *hub = CONTAINER_OF(task, Hub, people_saving);
    if (has_news(hub))
        save_some(hub);
}

/* One job waits at a time, so that on a full disk people can't crowd out runs. */
void naming_note_change(People *people)
{
    Hub *hub = CONTAINER_OF(people, Hub, people);
    Task *task = &hub->people_saving;
    task->run = on_saving_due;
    if (has_news(hub) && !hub->people_jobs && !agenda_holds(&hub->agenda, task))
        agenda_at(&hub->agenda, task,
                  hub->agenda.now + (people->unsaved.count < ROWS_PER_JOB ? SAVING_GAP : 0));
}

/* A large cup's people all pick names at once, so it tells of them a few at a time. */
static void show_new_name(Room *room)
{
    if (room->cup)
        stages_note_people(room->cup);
    if (room->cup && room->members.count > NAMES_IN_EVENT)
        events_room_changed(room);
    else
        events_announce_now(room);
    room_changed(room, CHANGED_PLAY | CHANGED_DETAILS);
}

void naming_rename(Hub *hub, Person *person, const char *wanted)
{
    if (!person_rename(person, wanted))
        return;
    LIST_FOR_EACH (link, &person->connections) {
        cJSON *event = protocol_message("renamed");
        json_add_text(event, "name", person->name);
        events_send(CONTAINER_OF(link, Member, in_person), event);
    }
    LIST_FOR_EACH (link, &hub->rooms) {
        Room *room = hub_room_at(link);
        if (hub_room_of(room)->sleep || !room_shows(room, person))
            continue;
        show_new_name(room);
    }
}

static void on_loaded(void *people, const PersonRow *row)
{
    people_remember(people, &row->user, row->id, row->name, row->asked);
}

void naming_load(Hub *hub, Database *database)
{
    people_rows_load(database, on_loaded, &hub->people);
}
