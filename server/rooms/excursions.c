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

void excursion_note_departure(Member *member, const Room *destination)
{
    bool shows_run = destination->settings.kind == ROOM_REPLAY || destination->table.run.ghost;
    if (member->room && member->room->cup && shows_run)
        excursion_begin(member, member->room, member->entrant);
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
    if (room_is_deserted(room)) {
        room_close(room);
    } else if (room->cup) {
        entrants_end_excursion(room->cup, member->person);
        room->context->listener->changed(room, CHANGED_DETAILS);
    }
}
