#include "server/rooms/excursions.h"

#include "server/cups/entrants.h"
#include "server/rooms/lifecycle.h"

void excursion_begin(Member *member, Room *from, Entrant *entrant)
{
    member->away_from = from;
    from->excursions++;
    if (entrant)
        entrant->on_excursion = true;
}

bool excursion_is_to_round(const Member *member)
{
    return member->room && member->room->settings.kind == ROOM_GAME && member->knows_rounds &&
           !member->away_from;
}

void excursion_note_departure(Member *member, const Room *destination)
{
    bool shows_run = destination->settings.kind == ROOM_REPLAY || destination->table.run.ghost;
    bool shows_round = destination->settings.kind == ROOM_REPLAY && excursion_is_to_round(member);
    if (shows_round || (member->room && member->room->cup && shows_run))
        excursion_begin(member, member->room, member->entrant);
}

bool excursion_has_moved_on(const Member *member)
{
    const Room *room = member->room;
    bool is_of_run = room && (room->settings.kind == ROOM_REPLAY || room->table.run.lineage.forked);
    return member->away_from && !member->away_from->cup && !is_of_run;
}

void excursion_note_arrival(Member *member)
{
    const Room *room = member->room;
    if (room->cup || room == member->away_from || excursion_has_moved_on(member))
        excursion_end(member);
}

void excursion_end(Member *member)
{
    Room *room = member->away_from;
    if (!room)
        return;
    member->away_from = NULL;
    room->excursions--;
    if (room_is_deserted(room)) {
        room_close(room);
    } else if (room->cup) {
        entrants_end_excursion(room->cup, member->person);
        room->context->listener->changed(room, CHANGED_DETAILS);
    }
}
