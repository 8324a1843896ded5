#include "server/hub/unfinished.h"

#include "server/hub/results.h"
#include "server/rooms/room.h"
#include "server/store/unfinished_runs.h"
#include "server/tables/time_machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Sitting down, moving and leaving again is quick, so a room's games are stored only so often. */
enum { KEEPINGS_PER_SECOND = 1, KEEPINGS_BURST = 20 };

static bool is_sole_player(const Member *member)
{
    const Person *player = table_sole_player(&member->room->table);
    return player && digest_equal(&player->user, &member->person->user);
}

/* Whether that table's sole player has a seat, beside any that `except` has. */
static bool sole_player_sits(const Room *room, const Member *except)
{
    LIST_FOR_EACH (link, &room->table.players)
        if (room_player_at(link) != except && is_sole_player(room_player_at(link)))
            return true;
    return false;
}

static bool is_last(const Member *member)
{
    const Room *room = member->room;
    if (is_sole_player(member))
        return !sole_player_sits(room, member);
    /* In a party the next in line plays on. Elsewhere they have only asked to join in. */
    bool has_heir = room->queue.count > 0 && settings_is_party(&room->settings);
    return member_plays(member) ? room->table.players.count == 1 && !has_heir
                                : room->members.count == 1;
}

static bool can_be_kept(Room *room)
{
    return hub_of(room->context)->journal.open && !hub_room_of(room)->sleep &&
           !room->table.run.kept && table_is_unfinished(&room->table);
}

bool unfinished_depends_on(const Member *member)
{
    return can_be_kept(member->room) && is_last(member);
}

static void keep(Room *room, const Member *leaver)
{
    results_keep_unfinished(room, leaver);
    run_note_kept(&room->table.run);
    room_changed(room, CHANGED_PLAY | CHANGED_DETAILS);
}

void unfinished_keep_from(const Member *member)
{
    if (can_be_kept(member->room) && table_sole_player(&member->room->table) &&
        !is_sole_player(member))
        keep(member->room, NULL);
}

/* They get a new game, since their playing on would show its player more of the old one. */
void unfinished_guard(Room *room)
{
    if (!room->table.players.first || !table_sole_player(&room->table) ||
        sole_player_sits(room, NULL) || !can_be_kept(room))
        return;
    keep(room, NULL);
    time_machine_restart(&room->table, room->context->secrets);
}

/* A game that has an id is stored already, so it costs nothing to let it wait. */
static bool is_wanted(const Member *member, bool asked)
{
    const Room *room = member->room;
    bool was_played = member_plays(member) || room->table.run.contributor_count > 0;
    return (asked && was_played) || (room->table.run.id[0] && room->members.count == 1);
}

void unfinished_keep(Member *member, bool asked)
{
    Room *room = member->room;
    Hub *hub = hub_of(room->context);
    if (!is_wanted(member, asked) || !unfinished_depends_on(member))
        return;
    if (hub->settings.rate_limits && !room->table.run.id[0] && !table_sole_player(&room->table) &&
        !rate_take(&hub_room_of(room)->keepings, hub->agenda.now, KEEPINGS_PER_SECOND,
                   KEEPINGS_BURST))
        return;
    keep(room, member);
}

static Continuation *continuation_at(Link *link)
{
    return CONTAINER_OF(link, Continuation, link);
}

void unfinished_begin_continuing(Hub *hub, Continuation *continuation, const char *run)
{
    *continuation = (Continuation){0};
    snprintf(continuation->run, sizeof continuation->run, "%s", run);
    LIST_FOR_EACH (link, &hub->continuations)
        continuation->taken |= continuation_at(link)->taken &&
                               strcmp(continuation_at(link)->run, continuation->run) == 0;
    list_append(&hub->continuations, &continuation->link);
}

void unfinished_end_continuing(Hub *hub, Continuation *continuation)
{
    list_remove(&hub->continuations, &continuation->link);
}

/* Its continuation warns off others until the disk can. */
typedef struct {
    Job job;
    Hub *hub;
    Continuation continuation;
} Taking;

static void take(Job *job, Database *database)
{
    unfinished_runs_take(database, ((Taking *)job)->continuation.run);
}

static void release(Job *job)
{
    unfinished_end_continuing(((Taking *)job)->hub, &((Taking *)job)->continuation);
    free(job);
}

bool unfinished_take(Hub *hub, const Continuation *continuation)
{
    if (continuation->taken)
        return false;
    Taking *taking = must_alloc(sizeof *taking);
    *taking = (Taking){{.work = take, .release = release, .must_be_kept = true}, .hub = hub};
    unfinished_begin_continuing(hub, &taking->continuation, continuation->run);
    LIST_FOR_EACH (link, &hub->continuations)
        continuation_at(link)->taken |= strcmp(continuation_at(link)->run, continuation->run) == 0;
    journal_write_with_rooms(hub, &taking->job);
    return true;
}
