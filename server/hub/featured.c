#include "server/hub/featured.h"

#include "server/hub/sightings.h"
#include "server/rooms/door.h"

/* For how long a room that stands still is worth looking at. */
#define PARTY_BREAK (300 * SECOND)
#define CUP_WAIT (1800 * SECOND)
#define PAUSE (120 * SECOND)
#define BETWEEN_GAMES (20 * SECOND)
#define MOMENT (2 * SECOND)

/* The later in this list, the more there is to see. */
typedef enum { DESERTED, ATTENDED, DEMO, LIVELY, MIDWAY, MOVING, CUP } Interest;

/* A big screen that is the only one left at a podium goes back to other games. */
static Interest interest_of_cup(const Room *room)
{
    const Cup *cup = room->cup;
    Time age = room->context->agenda->now - cup->staged_at;
    bool has_host = room->owner && !room->owner->player.cut_off;
    bool is_attended = cup_count_present(cup, 1) || (cup->stage == CUP_WAITING && has_host);
    Time patience = cup->stage == CUP_PODIUM ? PARTY_BREAK : CUP_WAIT;
    return is_attended && (age < patience || cup_is_playing(cup)) ? CUP : ATTENDED;
}

/* A daily challenge is left out, or the whole hall would be shown what it has yet to play. */
static Interest interest_of(const Room *room)
{
    const Table *table = &room->table;
    Time still = table->agenda->now - table->moved_at;
    bool midway = table->phase.now != PHASE_READY && table->phase.now != PHASE_OVER;
    Time patience = settings_is_party(&room->settings) ? PARTY_BREAK
                    : midway                           ? PAUSE
                                                       : BETWEEN_GAMES;
    if (room->settings.kind == ROOM_DEMO)
        return DEMO;
    if (room->cup && room_only_waits(room))
        return DESERTED;
    if (room->cup)
        return interest_of_cup(room);
    if (daily_is_open_seed(hub_of(room->context), &table->run.timeline.setup))
        return DESERTED;
    if (table_present_players(table) == 0 || still >= patience)
        return room_only_waits(room) ? DESERTED : ATTENDED;
    return !midway ? LIVELY : still < MOMENT ? MOVING : MIDWAY;
}

/* By name, since being watched changes their order in the list. */
static Room *demo_after(Room *const rooms[], int count, const char *name)
{
    Room *next = NULL;
    for (int i = 0; i < count; i++)
        if (rooms[i]->settings.kind == ROOM_DEMO && strcmp(rooms[i]->name, name) > 0 &&
            (!next || strcmp(rooms[i]->name, next->name) < 0))
            next = rooms[i];
    return next;
}

bool featured_suits(Room *room, const Member *viewer)
{
    Problem problem;
    return !viewer || room == viewer->room ||
           (door_admits(room, viewer, &problem) && sightings_room_is_free(room, viewer, &problem));
}

static Room *choose(Room *const rooms[], int count, Room *here, const Member *viewer)
{
    Room *best = here;
    Interest most = here ? interest_of(here) : DESERTED;
    if (most == MIDWAY || (most == LIVELY && settings_is_party(&here->settings)))
        most = MOVING; /* only a cup takes the screen from it */
    for (int i = 0; i < count; i++) {
        Interest interest = interest_of(rooms[i]);
        if (interest > most && featured_suits(rooms[i], viewer)) {
            best = rooms[i];
            most = interest;
        }
    }
    return most == DESERTED ? NULL : best;
}

Room *featured_choose(Hub *hub, Room *const rooms[], int count, const Member *viewer)
{
    Room *best = choose(rooms, count, hub->featured, NULL);
    if (best && best == hub->featured && hub->featured_ended_at &&
        hub->agenda.now - hub->featured_ended_at >= MOMENT) {
        Room *next = demo_after(rooms, count, best->name);
        best = next ? next : demo_after(rooms, count, "");
        hub->featured_ended_at = 0;
    }
    if (best != hub->featured)
        hub->featured_ended_at = 0;
    hub->featured = best;
    if (!best || featured_suits(best, viewer))
        return best;
    return choose(rooms, count,
                  viewer->room && !viewer->room->settings.private ? viewer->room : NULL, viewer);
}
