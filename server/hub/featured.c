#include "server/hub/featured.h"

#include "server/hub/sightings.h"
#include "server/rooms/door.h"
#include "server/tables/ranking.h"

#include <stdlib.h>

/* For how long a room that stands still is worth looking at. */
#define PARTY_BREAK (300 * SECOND)
#define CUP_WAIT (1800 * SECOND)
#define PAUSE (120 * SECOND)
#define BETWEEN_GAMES (20 * SECOND)
#define DEMO_ENDING (2 * SECOND)
/* For how long a cup that isn't being played comes before a game that is. */
#define CUP_INVITATION (300 * SECOND)
#define CUP_CEREMONY (16 * SECOND)

#define TIME_BETWEEN_CHOICES (SECOND / 4)

static Room *room_of(Table *table)
{
    return table ? CONTAINER_OF(table, Room, table) : NULL;
}

static Interest interest_of_cup(const Room *room)
{
    const Cup *cup = room->cup;
    Time age = room->context->agenda->now - cup->staged_at;
    bool is_over = cup->stage == CUP_PODIUM;
    bool has_host = room->owner && !room->owner->player.cut_off;
    if (!cup_count_present(cup, 1) && !(cup->stage == CUP_WAITING && has_host))
        return INTEREST_IDLE;
    if (cup_is_playing(cup) || age < (is_over ? CUP_CEREMONY : CUP_INVITATION))
        return INTEREST_CUP;
    return age < (is_over ? PARTY_BREAK : CUP_WAIT) ? INTEREST_RESTING : INTEREST_IDLE;
}

static int record_to_beat(Hub *hub, const Table *table)
{
    const Game *game = table_game(table);
    if (game->low_score_wins || ranking_of(&table->run, table->settings).board != BOARD_SOLO)
        return 0;
    const TopScores *top = records_of(&hub->records, hub->store, &hub->agenda, game);
    return top->count > 0 && !top->is_earlier ? (int)top->rows[0].score : 0;
}

/* A daily challenge is left out, or the whole hall would be shown what it has yet to play. */
static Appeal appeal_of_room(Hub *hub, const Room *room)
{
    const Table *table = &room->table;
    if (room->settings.kind == ROOM_DEMO)
        return (Appeal){.interest = INTEREST_DEMO};
    if (room_only_waits(room))
        return (Appeal){.interest = INTEREST_NOTHING};
    if (room->cup)
        return (Appeal){interest_of_cup(room), NEVER, .worth = cup_is_playing(room->cup)};
    if (daily_is_open_seed(hub, &table->run.timeline.setup))
        return (Appeal){.interest = INTEREST_NOTHING};
    if (table_present_players(table) == 0)
        return (Appeal){.interest = INTEREST_IDLE};
    Race race = {.record = record_to_beat(hub, table)};
    Appeal appeal = appeal_of(table, &race);
    bool midway = table->phase.now != PHASE_READY && table->phase.now != PHASE_OVER;
    Time patience = settings_is_party(&room->settings) ? PARTY_BREAK
                    : midway                           ? PAUSE
                                                       : BETWEEN_GAMES;
    return appeal.interest == INTEREST_LIVE || appeal.still < patience
               ? appeal
               : (Appeal){.interest = INTEREST_IDLE};
}

bool featured_suits(Room *room, const Member *viewer)
{
    Problem problem;
    return !viewer || room == viewer->room ||
           (door_admits(room, viewer, &problem) && sightings_room_is_free(room, viewer, &problem));
}

bool featured_is_open_to_all(const Room *room)
{
    const Run *run = &room->table.run;
    if (room->settings.private || room->settings.locked)
        return false;
    return room->cup ? cup_is_playing(room->cup)
                     : !run_may_show_more(run, &(Digest){0}) &&
                           !daily_is_open_seed(hub_of(room->context), &run->timeline.setup);
}

/* The public rooms that suit that viewer, or without one those that let anyone in; the oldest
 * first. The caller frees them. */
static Candidate *list_candidates(Hub *hub, const Member *viewer, int *count)
{
    Candidate *candidates = must_alloc((hub->rooms.count + 1) * sizeof *candidates);
    *count = 0;
    LIST_FOR_EACH (link, &hub->rooms) {
        Room *room = hub_room_at(link);
        if (room->settings.private || (!viewer && room->settings.locked) ||
            !featured_suits(room, viewer))
            continue;
        Appeal appeal = appeal_of_room(hub, room);
        bool fits_wall = appeal.interest >= INTEREST_RESTING && featured_is_open_to_all(room);
        int followers = room->tiles.readers[VIEW_SHOW] + room->tiles.readers[VIEW_WALL];
        candidates[(*count)++] = (Candidate){&room->table, appeal, fits_wall, followers};
    }
    return candidates;
}

static void decide(Hub *hub, Director *director, const Member *viewer)
{
    int count;
    Candidate *candidates = list_candidates(hub, viewer, &count);
    director_decide(director, candidates, count, hub->agenda.now);
    free(candidates);
}

static Room *demo_after(Hub *hub, Room *demo)
{
    Link *link = &hub_room_of(demo)->in_hub;
    do
        link = link->next ? link->next : hub->rooms.first;
    while (hub_room_at(link)->settings.kind != ROOM_DEMO);
    return hub_room_at(link);
}

static Room *choose_for_all(Hub *hub)
{
    Director *director = &hub->director;
    Room *before = room_of(director->shown);
    decide(hub, director, NULL);
    hub->featured_at = hub->agenda.now;
    if (before && &before->table == director->shown && hub->featured_ended_at &&
        hub->agenda.now - hub->featured_ended_at >= DEMO_ENDING) {
        director_cut(director, &demo_after(hub, before)->table, hub->agenda.now);
        hub->featured_ended_at = 0;
    }
    if (room_of(director->shown) != before)
        hub->featured_ended_at = 0;
    return room_of(director->shown);
}

/* A locked room is no part of the choice for all, but may be better for those whom it lets in. */
static bool is_locked_and_as_good(Hub *hub, const Room *room, const Room *best)
{
    return room->settings.locked && !room->settings.private &&
           appeal_of_room(hub, room).interest >=
               (best ? appeal_of_room(hub, best).interest : INTEREST_IDLE);
}

Room *featured_choose(Hub *hub, const Member *viewer)
{
    Room *best = choose_for_all(hub);
    LIST_FOR_EACH (link, &hub->rooms)
        if (viewer && is_locked_and_as_good(hub, hub_room_at(link), best) &&
            featured_suits(hub_room_at(link), viewer))
            return hub_room_at(link);
    if (!best || featured_suits(best, viewer))
        return best;
    Director own = {viewer->room ? &viewer->room->table : NULL, .cut_at = hub->agenda.now};
    decide(hub, &own, viewer);
    return room_of(own.shown);
}

const Room *featured_from(const Room *room)
{
    Hub *hub = hub_of(room->context);
    const Room *best = room_of(hub->director.shown);
    if (!best || best->settings.locked ||
        hub->agenda.now - hub->featured_at >= TIME_BETWEEN_CHOICES)
        best = choose_for_all(hub);
    return is_locked_and_as_good(hub, room, best) ? room : best;
}

/* In the wall's order, and then the rest as they were. */
static void sort_as_wall(const Director *director, Candidate candidates[], int count)
{
    for (int slot = 0, placed = 0; slot < WALL_SLOTS; slot++) {
        int at = placed;
        while (at < count && candidates[at].table != director->wall[slot])
            at++;
        if (at == count)
            continue;
        Candidate found = candidates[at];
        memmove(candidates + placed + 1, candidates + placed, (at - placed) * sizeof found);
        candidates[placed++] = found;
    }
}

/* The demos count only while people's games are too few to step between. */
Room *featured_neighbour(Hub *hub, const Member *viewer, int step)
{
    int count;
    Candidate *candidates = list_candidates(hub, viewer, &count);
    sort_as_wall(&hub->director, candidates, count);
    int here = step > 0 ? count - 1 : 0;
    int games = 0;
    for (int i = 0; i < count; i++) {
        here = room_of(candidates[i].table) == viewer->room ? i : here;
        games += candidates[i].appeal.interest >= INTEREST_RESTING;
    }
    Room *found = NULL;
    for (int i = 1; i <= count && !found; i++) {
        const Candidate *next = &candidates[wrap_int(here + i * step, count)];
        if (next->appeal.interest >= (games > 1 ? INTEREST_RESTING : INTEREST_DEMO) &&
            room_of(next->table) != viewer->room)
            found = room_of(next->table);
    }
    free(candidates);
    return found;
}
