#include "server/rooms/excursions.h"

#include "server/cups/entrants.h"
#include "server/rooms/lifecycle.h"

void excursion_note_departure(Member *member, const Room *destination)
{
    Room *room = member->room;
    bool shows_run = destination->settings.kind == ROOM_REPLAY || destination->table.run.ghost;
    if (!room || !room->cup || !shows_run)
        return;
    member->away_from = room;
    room->excursions++;
    if (member->entrant)
        member->entrant->on_excursion = true;
}

void excursion_note_arrival(Member *member)
{
    if (member->room->cup || member->room == member->away_from)
        excursion_end(member);
}

void excursion_end(Member *member)
{
    Room *room = member->away_from;
    if (!room)
        return;
    member->away_from = NULL;
    room->excursions--;
    if (room_is_deserted(room))
        room_close(room);
    else if (room->cup)
        entrants_end_excursion(room->cup, member->person);
}
