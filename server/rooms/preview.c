#include "server/rooms/preview.h"

#include "server/rooms/events.h"

void preview_begin(Member *member, Room *room, View view)
{
    preview_end(member);
    member->previewed = room;
    list_append(&room->previewers, &member->in_room);
    member->viewer.view = view;
    viewer_set_prompt(&member->viewer, false);
    viewer_attach(&member->viewer, &room->table.stage);
    events_catch_up(member);
    room_changed(room, CHANGED_AUDIENCE);
}

static void detach(Member *member)
{
    viewer_detach(&member->viewer);
    list_remove(&member->previewed->previewers, &member->in_room);
    member->previewed = NULL;
}

static void on_eviction(Task *task)
{
    events_left(CONTAINER_OF(task, Member, eviction), "the room has closed");
}

void preview_end(Member *member)
{
    Agenda *agenda = member->context->agenda;
    if (agenda_holds(agenda, &member->eviction)) {
        agenda_cancel(agenda, &member->eviction);
        on_eviction(&member->eviction);
    }
    Room *room = member->previewed;
    if (!room)
        return;
    detach(member);
    room_changed(room, CHANGED_AUDIENCE);
}

void previews_close(Room *room)
{
    LIST_FOR_EACH (link, &room->previewers) {
        Member *member = room_member_at(link);
        detach(member);
        member->eviction.run = on_eviction;
        agenda_soon(room->context->agenda, &member->eviction);
    }
}
