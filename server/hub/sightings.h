/* The one rule that keeps ranks honest: a run ranks only if its player has not been shown more of
 * its seed than they played. Whatever shows a game passes through here, be it a fork, a replay, a
 * file, a ghost, a chosen seed or someone else's daily attempt. Nobody pays for a sight that they
 * didn't ask for: they are kept from it instead. */
#pragma once

#include "server/hub/hub.h"

/* False, with a question to put to them, if being shown more of that seed would cost the user a
 * rank or a daily attempt; and the same for being in that room. */
bool sightings_seed_is_free(Hub *hub, const Setup *setup, const Digest *user, Problem *question);
bool sightings_room_is_free(Room *room, const Member *member, Problem *question);
/* Whether a game may be shown to a stranger, who could be anyone and can't be made to pay.
 * `shows_more` is what run.h says of it for nobody in particular. */
bool sightings_is_free_to_all(const Hub *hub, const Setup *setup, bool shows_more);

/* They have been shown more of it. */
void sightings_note(Hub *hub, const Setup *setup, const Payer *who);
/* The member has come into their room of their own will. */
void sightings_note_arrival(Member *member);
/* The room's run has begun to show something new. */
void sightings_note_play(Room *room);
