/* The events that keep members informed, beside frames. */
#pragma once

#include "server/rooms/room.h"

/* For a new member. */
void events_init_member(Member *member);
/* Sends and deletes an event, if there is a connection. */
void events_send(Member *member, cJSON *event);
/* Everything that a newcomer needs: `room`, `you` and a full frame. */
void events_welcome(Member *member);
/* The same, as far as it was held back from a reader that was behind. */
void events_catch_up(Member *member);
/* Sends `you` if it has changed. `member` may be NULL. */
void events_role(Member *member);
/* The same and any frames, for a change that hits many at once. In a crowd each member is told in
 * spare time, or before their next reply, so that it delays no tick. */
void events_update_soon(Member *member);
/* To a member who has been put out of a room. */
void events_left(Member *member, const char *reason);

/* Sends everyone `room` now, or later if the last one was too recent. */
void events_room_changed(Room *room);
/* Sends it at once, for news that the next frame needs. */
void events_announce_now(Room *room);
/* Sends everyone an event, in order with the frames, and deletes it. */
void events_broadcast(Room *room, cJSON *event);

/* Keeps an event for a member who can't take it now: one who is behind, or waited for. Only the
 * latest is kept. They go out in spare time, so telling a crowd delays no tick. */
void events_post(Member *member, const Buffer *line);
/* Sends any such event, after the frames that came before it, if the member can take it. */
void events_deliver_post(Member *member);
void events_discard_post(Member *member);
/* Asks someone who is elsewhere to come back to that room. */
void events_recall(Member *member, const Room *room);
