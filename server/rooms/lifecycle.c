#include "server/rooms/lifecycle.h"

#include "server/rooms/events.h"
#include "server/rooms/preview.h"
#include "server/rooms/review.h"
#include "server/tables/ahead.h"
#include "server/tables/keys.h"
#include "server/tables/moves.h"
#include "server/tables/par.h"
#include "server/tables/play.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static void paint_present(Feed *feed, Frame *frame, bool screen, bool state)
{
    const Room *room = CONTAINER_OF(feed, Room, feed);
    room_paint(room, &room->run.head, frame, screen, state);
}

void lifecycle_open(Room *room, RoomContext *context, const RoomPlan *plan, const Run *run)
{
    *room = (Room){.context = context,
                   .kind = plan->kind,
                   .control = plan->control,
                   .clock = plan->clock,
                   .autopilot_skill = plan->autopilot_skill,
                   .format = plan->format,
                   .moved_at = context->agenda->now,
                   .private = plan->private,
                   .frozen = plan->frozen,
                   .run = *run};
    snprintf(room->name, sizeof room->name, "%s", plan->name);
    feed_init(&room->feed, &context->feeds, paint_present);
    room->feed.is_rooms_own = true;
    play_init(room);
    keys_init(room);
    moves_init(room);
    events_init(room);
    reviews_init(room);
    par_init(room);
}

void lifecycle_close(Room *room)
{
    assert(room->members.count == 0);
    previews_close(room);
    ahead_close(room);
    par_close(room);
    Task *tasks[] = {&room->ticker,        &room->stand_in,      &room->ballot_timer,
                     &room->reviews_due,   &room->announcement,  &room->fast_forward,
                     &room->turn_deadline, &room->absence_check, &room->par_work};
    for (int i = 0; i < COUNT_OF(tasks); i++)
        agenda_cancel(room->context->agenda, tasks[i]);
    for (int seat = 0; seat < room_seat_count(room); seat++)
        free(room->seats[seat].pilot_notes);
    for (int i = 0; i < room->sanction_count; i++)
        person_release(room->sanctions[i].person);
    free(room->sanctions);
    cJSON_Delete(room->recent_chat);
    match_free(&room->match);
    feed_free(&room->feed);
    run_free(&room->run);
    room->context->listener->closed(room);
}
