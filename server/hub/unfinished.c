#include "server/hub/unfinished.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/hub/results.h"
#include "server/rooms/changes.h"
#include "server/store/shelf.h"

/* Sitting down, moving and leaving again is quick, so a room's games are stored only so often. */
enum { SHELVINGS_PER_SECOND = 1, SHELVINGS_BURST = 20 };

bool unfinished_depends_on(const Member *member)
{
    Room *room = member->room;
    bool is_last = member->seat == NO_SEAT ? room->members.count == 1
                                           : room->players.count == 1 && room->queue.count == 0;
    return is_last && hub_of(room->context)->journal.open && !hub_room_of(room)->sleep &&
           !room->run.shelved && room_is_unfinished(room);
}

/* A game that has an id is stored already, so it costs nothing to let it wait. */
static bool is_wanted(const Member *member)
{
    const Room *room = member->room;
    bool was_played = member->seat != NO_SEAT || room->run.contributor_count > 0;
    return (member->keeps && was_played) || (room->run.id[0] && room->members.count == 1);
}

void unfinished_shelve(Member *member)
{
    Room *room = member->room;
    Hub *hub = hub_of(room->context);
    if (!is_wanted(member) || !unfinished_depends_on(member))
        return;
    if (hub->settings.rate_limits && !room->run.id[0] &&
        !rate_take(&hub_room_of(room)->shelvings, hub->agenda.now, SHELVINGS_PER_SECOND,
                   SHELVINGS_BURST))
        return;
    results_shelve(member);
    run_note_shelved(&room->run);
    run_mark(&room->run, MARK_REWOUND);
    room_changed(room, CHANGED_PLAY | CHANGED_DETAILS);
}

static Claim *claim_at(Link *link)
{
    return CONTAINER_OF(link, Claim, link);
}

void unfinished_claim(Hub *hub, Claim *claim, const char *run)
{
    *claim = (Claim){0};
    snprintf(claim->run, sizeof claim->run, "%s", run);
    LIST_FOR_EACH (link, &hub->claims)
        claim->taken |= claim_at(link)->taken && strcmp(claim_at(link)->run, claim->run) == 0;
    list_append(&hub->claims, &claim->link);
}

void unfinished_drop_claim(Hub *hub, Claim *claim)
{
    list_remove(&hub->claims, &claim->link);
}

/* Its claim warns off others until the disk can. */
typedef struct {
    Job job;
    Hub *hub;
    Claim claim;
} Taking;

static void take(Job *job, Database *database)
{
    shelf_take(database, ((Taking *)job)->claim.run);
}

static void release(Job *job)
{
    unfinished_drop_claim(((Taking *)job)->hub, &((Taking *)job)->claim);
    free(job);
}

bool unfinished_take(Hub *hub, const Claim *claim)
{
    if (claim->taken)
        return false;
    Taking *taking = must_alloc(sizeof *taking);
    *taking = (Taking){{.work = take, .release = release, .must_be_kept = true}, .hub = hub};
    unfinished_claim(hub, &taking->claim, claim->run);
    LIST_FOR_EACH (link, &hub->claims)
        claim_at(link)->taken |= strcmp(claim_at(link)->run, claim->run) == 0;
    journal_write_with_rooms(hub, &taking->job);
    return true;
}
