/* The events that keep members informed, beside frames. */
#pragma once

#include "server/rooms/room.h"

void events_init(Room *room);
/* The `room` event. */
cJSON *events_describe_room(const Room *room);

/* Everything that a newcomer needs: `room`, `you` and a full frame. */
void events_welcome(Member *member);
/* The same, as far as it was held back from a reader that was behind. */
void events_catch_up(Member *member);
/* A full frame, after the member's view or review has changed. */
void events_new_view(Member *member);
/* Sends `you` if it has changed. `member` may be NULL. */
void events_role(Member *member);
/* The same two, for a change that hits many at once. In a crowd each member is told in spare time,
 * or before their next reply, so that it delays no tick. */
void events_new_view_soon(Member *member);
void events_role_soon(Member *member);
/* Sends everyone `room` now, or later if the last one was too recent. */
void events_room_changed(Room *room);
/* To a member who has been put out of a room. */
void events_left(Member *member, const char *reason);
/* Sends `room` at once, for news that the next frame needs. */
void events_announce_now(Room *room);
/* Sends everyone an event, in order with the frames, and deletes it. */
void events_broadcast(Room *room, cJSON *event);
void events_renamed(Member *member);
