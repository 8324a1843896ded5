/* Going from a cup to watch or race one of its runs, or from any room to watch one of its rounds.
 * Whoever is on such an excursion still belongs to that room, which stays open for them. A cup
 * keeps their row and their seat in the final, and in other rooms a placeholder keeps their place.
 */
#pragma once

#include "server/rooms/room.h"

/* Whether opening a run now would begin one that needs a placeholder: they have asked for the
 * rounds. */
bool excursion_is_to_round(const Member *member);
/* `entrant` is their row in that cup, or NULL if they only watched. */
void excursion_begin(Member *member, Room *from, Entrant *entrant);
/* Call it before they leave their room for that one. */
void excursion_note_departure(Member *member, const Room *destination);
/* Whether they left a room that is no cup, and are now neither at a run nor at a fork. */
bool excursion_has_moved_on(const Member *member);
/* Call it once they are there. Taking a run over doesn't end it, nor after a cup does any room but
 * a cup. */
void excursion_note_arrival(Member *member);
/* If they are on one. It closes a room that was open for them alone. */
void excursion_end(Member *member);
