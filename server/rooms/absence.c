#include "server/rooms/absence.h"

#include "server/rooms/seating.h"

#define CHECK_GAP (10 * SECOND)
#define PATIENCE (105 * SECOND)
#define TIME_TO_GATHER (300 * SECOND)
#define TIME_TO_RECONNECT (10 * SECOND)
#define TIME_TO_FIND_THE_KEYS (30 * SECOND)

static bool is_silent(const Member *member)
{
    return member->context->agenda->now - member->active_at >= PATIENCE;
}

/* A break between rounds is nobody's fault: they must have let some play go by. Those who are cut
 * off give way first. */
static bool has_walked_away(const Member *member)
{
    const Table *table = &member->room->table;
    bool missed_play = table->phase.under_way || table->phase.started_at > member->active_at;
    bool lost = table->phase.now == PHASE_OVER && member->person != member->room->match.winner;
    bool had_time = lost || table->agenda->now - table->phase.started_at >= TIME_TO_FIND_THE_KEYS;
    bool is_idle = table_present_players(table) == table->players.count &&
                   (table_is_turn_based(table) || (missed_play && had_time));
    return is_silent(member) && (member->player.cut_off || is_idle);
}

/* When an owner who is cut off counts as away. A game that is theirs alone gets all our patience.
 */
static Time end_of_waiting(const Room *room)
{
    bool is_shared =
        room->cup || settings_is_party(&room->settings) || table_seat_count(&room->table) > 1;
    bool waits = is_shared && room->owner && room->owner->player.cut_off && !room->owner_away;
    return waits ? room->owner->cut_off_at + TIME_TO_RECONNECT : NEVER;
}

/* A cup's host may take a while to gather everyone. */
static bool owner_is_idle(const Room *room)
{
    Time now = room->context->agenda->now;
    const Cup *cup = room->cup;
    if (!room->owner || !is_silent(room->owner))
        return false;
    if (cup)
        return cup_awaits_start(cup) && now - cup->staged_at >= TIME_TO_GATHER &&
               now - room->owner->active_at >= TIME_TO_GATHER;
    return now - room->table.moved_at >= PATIENCE;
}

static void on_check(Task *task)
{
    Room *room = CONTAINER_OF(task, Room, absence_check);
    Time now = room->context->agenda->now;
    bool news = queue_rotate(room, has_walked_away, "you seemed to be away, and are back in line");
    if (!room->owner_away && (owner_is_idle(room) || now >= end_of_waiting(room)))
        news = room->owner_away = true;
    if (news)
        seating_settle(room);
    else
        absence_watch(room);
}

/* Whether anyone would be held up if the owner or a player walked away. */
static bool depends_on_others(const Room *room)
{
    const Member *owner = room->owner;
    if (room->cup)
        return owner && !room->owner_away && room_count_players(room) > (owner->entrant != NULL);
    bool owner_is_cut_off = owner && owner->player.cut_off;
    int others =
        table_present_players(&room->table) - (owner && member_plays(owner) && !owner_is_cut_off);
    bool is_shared = table_seat_count(&room->table) > 1 || owner_is_cut_off;
    return room->queue.count > 0 || (others > 0 && is_shared && !room->owner_away);
}

void absence_watch(Room *room)
{
    Agenda *agenda = room->context->agenda;
    Task *check = &room->absence_check;
    Time due = end_of_waiting(room) < agenda->now + CHECK_GAP ? end_of_waiting(room)
                                                              : agenda->now + CHECK_GAP;
    check->run = on_check;
    check->priority = PRIORITY_CHORE;
    if (!depends_on_others(room))
        agenda_cancel(agenda, check);
    else if (!agenda_holds(agenda, check) || due < check->due)
        agenda_at(agenda, check, due);
}

void absence_note_activity(Member *member)
{
    Room *room = member->room;
    member->active_at = member->context->agenda->now;
    if (member != room->owner || !room->owner_away || member->player.cut_off)
        return;
    room->owner_away = false;
    seating_settle(room);
}
