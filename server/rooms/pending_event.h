/* An event that is kept for a member who can't take it now: one who is behind, or waited for.
 * Only the latest is kept. They go out in spare time, so telling a crowd delays no tick. */
#pragma once

#include "server/rooms/member.h"

void pending_event_post(Member *member, const Buffer *line);
/* Sends any such event, after the frames that came before it, if the member can take it. */
void pending_event_deliver(Member *member);
void pending_event_discard(Member *member);
