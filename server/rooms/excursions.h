/* Going from a cup to watch or race one of its runs. Whoever is on such an excursion still belongs
 * to the cup: it stays open for them, and keeps their row and their seat in the final. */
#pragma once

#include "server/rooms/room.h"

/* `entrant` is their row in that cup, or NULL if they only watched. */
void excursion_begin(Member *member, Room *from, Entrant *entrant);
/* Call it before they leave their room for that one. */
void excursion_note_departure(Member *member, const Room *destination);
/* Call it once they are there. Going on from a run to any room but a cup doesn't end it. */
void excursion_note_arrival(Member *member);
/* If they are on one. It closes a room that was open for them alone. */
void excursion_end(Member *member);
